"""llvmpipe shares no code with the reference. The two may differ at edges, which it snaps to a grid."""

import numpy as np
import pytest

from reference import render
from reference.scenes import load

mesa = pytest.importorskip("benchmarks.mesa", exc_type=ModuleNotFoundError)

SIZE = (500, 350)


@pytest.fixture(scope="module")
def context():
    try:
        opened = mesa.open_context()
    except Exception as missing:  # glcontext raises nothing more exact.
        pytest.skip(f"no OpenGL through EGL: {missing}")
    yield opened
    opened.release()


@pytest.mark.parametrize(
    ("name", "spin", "dist", "cull"),
    [
        ("solid-cube", 0, 6, True),
        ("solid-cube", 2, 6, False),
        ("solid-cube", 1, 0.9, False),  # From inside, cut by the near plane.
        ("torus", 0.5, 1.6, True),
        ("ring", 0.3, 5, True),
        ("landscape", 0, 12, True),
        ("landscape", 0, 30, True),
    ],
)
def test_mesa_draws_the_same_picture(context, name, spin, dist, cull):
    stage = load(name)
    scene, camera = stage.scene(spin), stage.camera(dist=dist)
    ours = render(scene, camera, SIZE, cull=cull, fog=stage.fog)
    theirs = mesa.MesaRenderer(context, scene, SIZE, stage.fog).render(camera, cull)
    differing = (np.abs(ours.color.astype(int) - theirs) > 1).any(axis=2).sum()
    assert ours.filled > 5000
    # Half a pixel's shift would change thousands.
    assert differing <= (60 if name == "landscape" else 15)
