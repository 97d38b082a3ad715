"""Slack: what else a right renderer may show at each pixel.

A right renderer may move corners by up to 1/32 px on each axis, shared corners together, and round depths
to float32. `footprint` says where a triangle may then lie, `ranks` how well it may do there, `sheets` what
is covered for sure, and `contest` what is left to show. So a crack along a shared edge is never admitted.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from reference.camera import Camera
from reference.contest import centres, rivals
from reference.footprint import END, START, Footprints
from reference.frame import CLEAR_DEPTH
from reference.jit import kernel
from reference.pipeline import Projected, project
from reference.ranks import EPSILON, ROUNDINGS, by_depth, by_list_order, by_mean_depth
from reference.raster import draw
from reference.scene import Scene
from reference.sheets import first_equal, same_edges
from reference.spans import centres_between, row_span, top_down
from reference.triangle import has_area
from reference.vectors import triple

# Triangles are told apart by drawing their numbers as colours, and black is the background.
MOST_TRIANGLES = 2**24 - 1


@dataclass(frozen=True, eq=False)
class Evidence:
    """What the reference shows at each pixel, and a slack row for each other surface that may show."""

    winner: np.ndarray  # (H,W) int32: the triangle shown, -1 for background
    depth_margin: np.ndarray  # (H,W) float32: how far a right depth may be from the reference's
    slack_pixel: np.ndarray  # (K,) int32: y * width + x, sorted
    slack_triangle: np.ndarray  # (K,) int32, -1 for background
    slack_depth: np.ndarray  # (K,) that surface's depth there,
    slack_margin: np.ndarray  # (K,) give or take this much
    spans: np.ndarray  # (S,4) int32: triangle, y, first x and last x of each run that a triangle covers
    planes: np.ndarray  # (N,4,3): planes[t] @ (x + 0.5, y + 0.5, 1) is the three weights and the depth


def evidence(screen_triangles: ArrayLike, size: tuple[int, int], method: str = "zbuffer") -> Evidence:
    """The evidence for `raster.draw` of (N,3,3) screen triangles at `size`, (width, height)."""
    triangles = np.asarray(screen_triangles, np.float64)
    count = len(triangles)
    return _evidence(triangles, count, np.arange(count), np.zeros(count), size, method)


def scene_evidence(
    scene: Scene, camera: Camera, size: tuple[int, int], method: str = "zbuffer", cull: bool = True
) -> tuple[Projected, Evidence]:
    """The evidence for `render`, and the screen triangles that its numbers refer to.

    They are `project`'s, followed by the culled ones so nearly edge-on that moving their corners could turn
    them to the front. Those never win and have no spans.
    """
    screen = project(scene, camera, size, cull)
    drawn = len(screen.triangles)
    if cull:
        both = project(scene, camera, size, cull=False)
        doubtful = ~np.isin(both.source, screen.source, kind="table") & Footprints.of(both.triangles).may_flip
        rows = {
            name: np.concatenate([getattr(screen, name), getattr(both, name)[doubtful]])
            for name in ("triangles", "colors", "w", "source")
        }
        screen = replace(screen, **rows)

    # View depth is rounded at the scale of the world, and NDC z magnifies that near the eye.
    w_noise = EPSILON * ROUNDINGS * (np.linalg.norm(camera.eye) + screen.w.max(axis=1))
    noise = w_noise * 2 * camera.near / screen.w.min(axis=1) ** 2
    return screen, _evidence(screen.triangles, drawn, screen.source, noise, size, method)


def _evidence(
    triangles: np.ndarray,
    drawn: int,
    source: np.ndarray,
    noise: np.ndarray,
    size: tuple[int, int],
    method: str,
) -> Evidence:
    """The reference draws the first `drawn` triangles. `noise` (N,) is error already in their depths."""
    if not np.isfinite(triangles).all():
        raise ValueError("slack needs triangles whose corners are all finite")
    winner = _winners(triangles[:drawn], size, method)
    triangles = np.require(triangles.reshape(-1, 3, 3), requirements="CW")
    footprints, z = Footprints.of(triangles), triangles[..., 2]
    weights = footprints.weight_planes()
    planes = np.concatenate([weights, z[:, None] @ weights], axis=1)
    noise = noise + EPSILON * ROUNDINGS * np.abs(z).max(axis=1)
    depths = by_depth(footprints, z, planes[:, 3], noise)

    sure = (np.arange(len(triangles)) < drawn) & ~footprints.edge_on
    if method == "zbuffer":
        pixel, triangle = rivals(footprints, depths, sure, winner, CLEAR_DEPTH)
        keep = ~_later_copies(triangles, triangle, winner.ravel()[pixel])
        pixel, triangle = pixel[keep], triangle[keep]
    else:
        order = by_mean_depth(z, source, noise) if method == "painter" else by_list_order(source)
        pixel, triangle = rivals(footprints, order, sure, winner, np.inf)

    nearest, farthest = np.where(triangle < 0, CLEAR_DEPTH, depths.at(triangle, centres(pixel, size[0])))
    return Evidence(
        winner=winner,
        depth_margin=np.append(depths.margin, 0).astype(np.float32)[winner],
        slack_pixel=pixel.astype(np.int32),
        slack_triangle=triangle.astype(np.int32),
        slack_depth=(nearest + farthest) / 2,
        slack_margin=(farthest - nearest) / 2,
        spans=_spans(triangles[:drawn], *winner.shape),
        planes=planes,
    )


def _winners(triangles: np.ndarray, size: tuple[int, int], method: str) -> np.ndarray:
    """(H,W) int32: which triangle the reference itself shows at each pixel, or -1."""
    if len(triangles) > MOST_TRIANGLES:
        raise ValueError(
            f"slack can be found for {MOST_TRIANGLES:,} triangles at most, not {len(triangles):,}"
        )
    numbers = np.arange(1, len(triangles) + 1, dtype="<i4")
    color = draw(
        triangles, numbers.view(np.uint8).reshape(-1, 4)[:, :3], size, method, background=(0, 0, 0)
    ).color
    return (color[..., 0] | color[..., 1].astype(np.int32) << 8 | color[..., 2].astype(np.int32) << 16) - 1


def _later_copies(triangles: np.ndarray, rival: np.ndarray, winner: np.ndarray) -> np.ndarray:
    """Which rivals repeat an earlier triangle exactly. Both get one depth, so the first always wins."""
    involved = np.setdiff1d(np.append(rival, winner), -1)
    original = involved[first_equal(triangles[involved].reshape(-1, 9).T)]
    return np.isin(rival, involved[original != involved])


@kernel
def _spans(triangles: np.ndarray, height: int, width: int) -> np.ndarray:
    """(S,4) rows of triangle, y, first x and last x."""
    runs = []
    for t in range(len(triangles)):
        corners = triangles[t]
        top, middle, bottom = top_down(triple(corners, 0), triple(corners, 1), triple(corners, 2))
        if has_area(top, middle, bottom):
            first_row, end_row = centres_between(top[1], bottom[1], height, False)
            for y in range(first_row, end_row):
                start, stop = row_span(top, middle, bottom, y, width, False)
                if start < stop:
                    runs.append((t, y, start, stop - 1))
    spans = np.empty((len(runs), 4), np.int32)
    for i in range(len(runs)):
        spans[i, 0], spans[i, 1], spans[i, 2], spans[i, 3] = runs[i]
    return spans


def clearance(screen_triangles: ArrayLike, size: tuple[int, int]) -> float:
    """The least distance in pixels from a pixel's centre to an edge that two triangles share; inf if none.

    Where this is tiny, a float32 fill that walks the edge both ways can leave the pixel to neither side.
    """
    width, height = size
    corners = np.asarray(screen_triangles, np.float64).reshape(-1, 3, 3)[..., :2]
    start, end = corners[:, START].reshape(-1, 2), corners[:, END].reshape(-1, 2)
    first, _ = same_edges(start, end)
    shared = np.unique(first[first // 3 != np.arange(len(first)) // 3])
    # With x + iy, less half a pixel each way, the centres are the whole numbers.
    start, end = start[shared] @ (1, 1j) - (0.5 + 0.5j), end[shared] @ (1, 1j) - (0.5 + 0.5j)

    # In each column that an edge reaches, the nearest centre is the one just above it or just below.
    left = np.floor(np.minimum(start.real, end.real)).clip(0, width - 1)
    right = np.ceil(np.maximum(start.real, end.real)).clip(0, width - 1)
    columns = (right - left + 1).astype(int)
    x = np.arange(columns.sum()) + np.repeat(left + columns - columns.cumsum(), columns)
    start, step = np.repeat(start, columns), np.repeat(end - start, columns)
    y = start.imag + _fraction(x - start.real, step.real) * step.imag
    offset = x + 1j * np.clip([np.floor(y), np.ceil(y)], 0, height - 1) - start
    along = _fraction((offset * step.conj()).real, np.abs(step) ** 2)
    return float(np.abs(offset - along * step).min(initial=np.inf))


def _fraction(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """part / whole, kept from 0 to 1; 0 where whole is 0."""
    return (part / np.where(whole == 0, np.inf, whole)).clip(0, 1)
