"""Judging one decoded frame, with its counts and one pixel's account when it fails."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.timing import Row, best_times, table
from grader.authoring.frames import scene_picture
from grader.judge.frames import Picture
from reference import render
from reference.scenes import load

SECONDS_PER_PIXEL = 0.003 / (1000 * 700)


def judged(expect: Picture, answer: np.ndarray) -> list[str]:
    found = replace(expect).mismatch(answer)  # a copy, so that nothing is remembered from the last round
    return found.frames[0].explain() if found else []


def rows_at(size: tuple[int, int]) -> Iterator[Row]:
    stage = load("solid-cube")
    expect = scene_picture(stage.scene(0.8), stage.camera(), size)
    right = expect.value
    answers = {
        "right": render(stage.scene(0.8), stage.camera(), size).color,
        "right, every colour a level off": right + (right != expect.blank).any(axis=2, keepdims=True),
        "one pixel to the right": np.roll(right, 1, axis=1),
        "wrong everywhere": 255 - right,
    }
    for name, answer in answers.items():
        assert bool(judged(expect, answer)) != name.startswith("right")
        (seconds,) = best_times(partial(judged, expect, answer), rounds=20)
        yield Row(
            "judge {}×{}: {}".format(*size, name), seconds, target=SECONDS_PER_PIXEL * size[0] * size[1]
        )


def measure() -> list[Row]:
    return [row for size in ((1000, 700), (3840, 2160)) for row in rows_at(size)]


if __name__ == "__main__":
    print(table(measure()))
