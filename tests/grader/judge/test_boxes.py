import numpy as np
import pytest

from grader.judge.boxes import Fault, MisorderedBoxes
from reference import Camera, Scene
from reference.pipeline import project
from reference.raster import winners
from reference.shapes import cube

GIVEN = MisorderedBoxes([-1, -1, -1], [1, 1, 1])
IN_FRONT = {"low": [-1, -1, 2], "high": [1, 1, 3], "eye": [0, 0, 6], "target": [0, 0, 0]}


def fools_the_reference(answer):
    """Whether the z-buffer's middle pixel shows the box that a sort of whole boxes would draw first."""
    box, size = cube(), (3, 3)
    limits = (GIVEN.low, GIVEN.high), (answer["low"], answer["high"])
    corners = np.vstack([np.where(box.corners > 0, high, low) for low, high in limits])
    scene = Scene(corners, np.vstack([box.triangles(), box.triangles() + 8]), np.zeros((24, 3)))
    screen = project(scene, Camera(answer["eye"], answer["target"], (0, 1, 0), 1), size, cull=False)
    z = np.empty(16)
    z[scene.triangles] = screen.triangles[..., 2]
    return winners(screen.triangles, size)[1, 1] // 12 == z.reshape(2, 8).mean(axis=1).argmax()


def test_verdicts_agree_with_a_rendering():
    rng, verdicts = np.random.default_rng(0), []
    for _ in range(400):
        eye = rng.normal(0, 10, 3)
        on_the_line = eye * rng.uniform(-0.3, 0.3)
        low, high = on_the_line - rng.exponential(3, 3), on_the_line + rng.exponential(3, 3)
        answer = {"low": low, "high": high, "eye": eye, "target": [0, 0, 0]}
        fault = GIVEN.mismatch(answer)
        if fault is None or fault.rule == "order":
            verdicts.append(fault is None)
            assert verdicts[-1] == fools_the_reference(answer)
    assert set(verdicts) == {True, False}


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({}, "order"),
        ({"high": [1, 1, 2]}, "size"),
        ({"low": [-1, -1, 1]}, "apart"),
        ({"eye": [0, 0, 3.05]}, "range"),
        ({"eye": [0, 0, 100]}, "range"),
        ({"target": [0, 0, 7]}, "range"),
        ({"low": [0, -1, 2]}, "sight"),
    ],
)
def test_the_broken_rule_is_named(change, rule):
    assert GIVEN.mismatch(IN_FRONT | change).rule == rule
    assert GIVEN.resembles(IN_FRONT | change, IN_FRONT) == (rule == "order")


@pytest.mark.parametrize(
    "junk",
    [None, "text", [1, 2], [1, 2, [3]], [np.nan] * 3, [1e300] * 3, [10**70] * 3, [True] * 3, {}, [0, 0, 0]],
)
def test_junk_fails_and_resembles_no_mistake(junk):
    for answer in junk, IN_FRONT | {"eye": junk}:
        fault = GIVEN.mismatch(answer)
        assert fault is not None
        assert not isinstance(fault, Fault)
        assert not GIVEN.resembles(answer, IN_FRONT)
