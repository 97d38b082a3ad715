"""The usual mistakes of a whole renderer, each as a change to what the reference would fill."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from reference import Camera, Scene
from reference.pipeline import Projected, project

MESSAGES = {
    "corner-sampling": "The picture is half a pixel off on both axes, as when each pixel is tested at its corner."
    " Test its centre, (x + 0.5, y + 0.5).",
    "half-pixel-offset": "The picture is right but half a pixel off. Look for a 0.5 that is missing on one axis, or is"
    " added both in the viewport and in the fill.",
    "size-minus-one": "The picture is one pixel too small: the viewport scales by width - 1 and height - 1."
    " NDC -1 and 1 are the outer edges of the picture, so scale by the whole width and height.",
    "corners-rounded": "Corners are rounded to whole pixels before the fill. Keep their fractions.",
    "corners-truncated": "Corners are cut down to whole pixels before the fill. Keep their fractions.",
    "blends-view-depth": "Surfaces cross in the wrong place, because view depth is blended across the picture."
    " It does not run evenly there; NDC z and 1/w do.",
    "flat-depth": "Each triangle has one depth, as in the painter's method. Blend the depth at every pixel.",
    "no-test": "Triangles cover one another in list order, so the depth test has no effect.",
    "test-inverted": "The farthest surface is shown. Look at which way the depth test runs.",
    "cull-inverted": "The faces that point away are drawn, and the front ones are culled."
    " The viewport flips y, and that reverses the winding.",
    "no-culling": "Faces that point away are drawn too. Cull them, or compare with --no-cull.",
    "aspect-ignored": "The picture is stretched sideways, as when the projection takes the aspect to be 1.",
    "aspect-inverted": "The picture is stretched sideways, as when the aspect is height / width, not width / height.",
    "full-angle": "The scene is at the wrong scale, as when the tangent is taken of the whole field of view, not half.",
}


@dataclass(frozen=True, eq=False)
class Suspect:
    id: str
    screen: Projected
    method: str


def suspects(
    scene: Scene, camera: Camera, size: tuple[int, int], method: str, cull: bool
) -> Iterator[Suspect]:
    screen, both = project(scene, camera, size, cull), project(scene, camera, size, cull=False)
    for id, move in _moves(np.array(size, float), camera.fov):
        moved = np.dstack([move(screen.triangles[..., :2]), screen.triangles[..., 2]])
        yield Suspect(id, replace(screen, triangles=moved), method)
    if method == "zbuffer":
        for id, z in (
            ("blends-view-depth", screen.w / camera.far),
            ("test-inverted", -screen.triangles[..., 2]),
        ):
            yield Suspect(id, replace(screen, triangles=np.dstack([screen.triangles[..., :2], z])), method)
        yield Suspect("flat-depth", screen, "painter")
        yield Suspect("no-test", screen, "none")
    if cull:
        back = ~np.isin(both.source, screen.source)
        yield Suspect(
            "cull-inverted", replace(both, triangles=both.triangles[back], colors=both.colors[back]), method
        )
        yield Suspect("no-culling", both, method)


def _moves(size: np.ndarray, fov: float) -> Iterator[tuple[str, Callable[[np.ndarray], np.ndarray]]]:
    """Changes to the corners' (x, y). Each comes twice where a renderer's y may run up as well as down."""

    def shift(dx: float, dy: float) -> Callable[[np.ndarray], np.ndarray]:
        return lambda xy: xy + np.array([dx, dy])

    def zoom(factor: np.ndarray, about: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        return lambda xy: about + (xy - about) * factor

    def snap(
        to: Callable[[np.ndarray], np.ndarray], dx: float, dy: float
    ) -> Callable[[np.ndarray], np.ndarray]:
        return lambda xy: shift(dx, dy)(to(xy))

    for dx, dy in product((0.5, -0.5, 0), repeat=2):
        if dx or dy:
            yield "corner-sampling" if dx > 0 and dy else "half-pixel-offset", shift(dx, dy)
    # From the top left, from the bottom left, and from the middle when pixels are also tested at their corners.
    for about in (0, 0), (0, 1), (0.5, 0.5):
        yield "size-minus-one", zoom(1 - 1 / size, size * about)
    for dx, dy in (0, 0), (0.5, 0.5), (0.5, -0.5):
        yield "corners-rounded", snap(np.rint, dx, dy)
        if dy >= 0:
            yield "corners-truncated", snap(np.floor, dx, dy)
        if dy <= 0:
            yield "corners-truncated", snap(lambda xy: np.floor(xy) + np.array([0, 1]), dx, dy)
    aspect = size[0] / size[1]
    yield "aspect-ignored", zoom(np.array([aspect, 1]), size / 2)
    yield "aspect-inverted", zoom(np.array([aspect**2, 1]), size / 2)
    yield "full-angle", zoom(np.full(2, math.tan(fov / 2) / math.tan(fov)), size / 2)
