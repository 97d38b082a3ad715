"""The whole pipeline: model → world → clip → screen → pixels."""

from dataclasses import dataclass

import numpy as np

from reference.camera import Camera
from reference.fog import Fog
from reference.frame import BACKGROUND, DEFAULT_SIZE, Frame, Scratch, checked_size, frame_for
from reference.geometry import PIECES, clip_and_shade, cull_and_count, transform_corners
from reference.raster import draw
from reference.scene import Scene
from reference.threads import ITEMS_PER_THREAD, batch_count, share


@dataclass(frozen=True, eq=False)
class Projected:
    """A scene ready to fill, in list order. A clipped triangle may be up to three neighbouring rows."""

    triangles: np.ndarray  # (N, 3, 3): pixel x, pixel y and NDC z
    colors: np.ndarray  # (N, 3) uint8, shaded
    w: np.ndarray  # (N, 3): each corner's view depth
    source: np.ndarray  # (N,): the row of scene.triangles that each came from
    drawn: int
    culled: int


def render(
    scene: Scene,
    camera: Camera,
    size: tuple[int, int] = DEFAULT_SIZE,
    method: str = "zbuffer",
    cull: bool = True,
    top_left: bool = False,
    out: Frame | None = None,
    fog: Fog | None = None,
) -> Frame:
    """Draw a scene at `size`, (width, height). `out` is an earlier frame of that size to draw over.

    `method` and `top_left` are as for `raster.draw`. With `fog`, the background is the fog's colour.
    """
    frame = frame_for(size, out)
    screen = project(scene, camera, size, cull, frame.scratch)
    draw(screen.triangles, screen.colors, size, method, top_left, frame, fog.color if fog else BACKGROUND)
    if fog:
        fog.cover(frame, camera)
    frame.drawn, frame.culled = screen.drawn, screen.culled
    return frame


def project(
    scene: Scene, camera: Camera, size: tuple[int, int], cull: bool = True, scratch: Scratch | None = None
) -> Projected:
    """Everything before the fill: transform, cull, clip to the near and far planes, shade and divide."""
    width, height = checked_size(size)
    array = (scratch or Scratch()).array
    corners, triangles = len(scene.corners), len(scene.triangles)
    threads = triangles // ITEMS_PER_THREAD
    to_clip = camera.world_to_clip(size)

    world, screen = array("world", (corners, 3)), array("screen", (corners, 4))
    reach = array("reach", (corners,), np.uint8)
    share(
        transform_corners,
        scene.corners,
        scene.model,
        to_clip,
        width,
        height,
        world,
        screen,
        reach,
        threads=threads,
    )

    # Counting first tells each batch where its triangles go, so the threads keep the list's order.
    pieces, tally = array("pieces", (triangles,), np.uint8), np.empty((batch_count(triangles), 3), np.int64)
    share(
        cull_and_count,
        scene.triangles,
        world,
        reach,
        to_clip,
        camera.eye,
        bool(cull),
        pieces,
        tally,
        threads=threads,
    )
    starts = tally[:, PIECES].cumsum() - tally[:, PIECES]
    n, drawn, culled = tally.sum(axis=0).tolist()

    out = (
        array("triangles", (n, 3, 3)),
        array("colors", (n, 3), np.uint8),
        array("w", (n, 3)),
        array("source", (n,), np.int32),
    )
    share(
        clip_and_shade,
        scene.triangles,
        scene.colors,
        world,
        screen,
        reach,
        to_clip,
        width,
        height,
        pieces,
        starts,
        *out,
        threads=threads,
    )
    return Projected(*out, drawn, culled)
