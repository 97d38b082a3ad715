"""Cases and mistakes for any key whose function is `draw(triangles, colors, width, height)`."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from grader.authoring.key import Function, Solution
from grader.authoring.kits.triangles import SCANLINE_TRAPS
from grader.judge.expectation import UNSURE
from reference.plain.fill import PlainFill, clamped_box
from reference.scenes import BLUE, GREEN, ORANGE
from reference.triangle import MIN_AREA, edge

Size = tuple[int, int]
SIZES = ((26, 17), (19, 28), (33, 20), (22, 22))
SIDES = ((-1, 0), (0, -1), (1, 0), (0, 1))
TOP_LEFT = (-1e-9, -1e-12)  # moving a triangle by this settles ties as the top-left rule does

# The lessons' two overlapping triangles, and some awkward ones, all for a picture of size SMALL.
SMALL = (20, 10)
A, B = [(2, 1, 0.2), (14, 1, 0.2), (2, 8, 0.2)], [(6, 2, 0.8), (18, 2, 0.8), (18, 9, 0.8)]
TILTED_B = [(6, 2, -0.4), *B[1:]]
IN_A_LINE = [(0.5, 0.5, -0.5), (4.5, 0.5, -0.5), (8.5, 0.5, -0.9)]
SPECK = [(16.25, 0.25, -0.9), (16.85, 0.55, -0.9), (16.55, 0.85, -0.9)]
SHALLOW_DEPTHS = {"nearly-level-top": 0.3, "nearly-level-bottom": 0.6}
ALL_ROUND = [(-30.3, -14.2, 1), (60.4, -9.1, 0.9), (8.2, 45.3, -1)]
OFF_LEFT, OFF_TOP = (
    [(-9.2, 2.3, 0), (-3.1, 1.2, 0), (-5.3, 8.4, 0)],
    [(2.2, -8.3, -1), (9.1, -7.2, 0), (5.3, -3.4, 0)],
)


def add_examples(function: Function, group: str) -> None:
    """The named cases that try the fill itself."""
    function.example("no-triangles", *listed([], [], (7, 9)), group=group)
    function.example("no-area", *listed([IN_A_LINE, A], [GREEN, BLUE], SMALL), group=group, exact=True)
    function.example("one-pixel", *listed([B, SPECK], [(0, 90, 0), (255, 255, 255)], SMALL), group=group)
    shallow = [[(*corner, z) for corner in SCANLINE_TRAPS[name][:3]] for name, z in SHALLOW_DEPTHS.items()]
    function.example("nearly-level", *listed(shallow, [BLUE, ORANGE], SMALL), group=group)
    everywhere = listed([OFF_LEFT, OFF_TOP, A, ALL_ROUND], [ORANGE, ORANGE, BLUE, GREEN], SMALL)
    function.example("off-every-side", *everywhere, group=group)


def listed(triangles: Any, colors: ArrayLike, size: Size) -> tuple[Any, ...]:
    """The arguments of a case."""
    return np.array(triangles, float).reshape(-1, 3, 3), np.array(colors, np.uint8).reshape(-1, 3), *size


def scattered(rng: Generator, count: int, size: Size) -> np.ndarray:
    """(count, 3, 2): overlapping triangles clear of the picture's border, wound each way in turn."""
    triangles: list[np.ndarray] = []
    while len(triangles) < count:
        # The third decimal keeps a corner off the halves, which ways of rounding disagree on.
        corners = rng.uniform(1.6, np.subtract(size, 1.6), (3, 2)).round(2) + 0.003
        if edge(*corners) * (-1) ** len(triangles) > size[0] * size[1] / 4:
            triangles.append(corners)
    return np.round(triangles, 3)


def overhanging(rng: Generator, count: int, size: Size, side: int) -> np.ndarray:
    """`scattered`, but every second one is pushed halfway off the left (0), top, right or bottom (3)."""
    triangles = scattered(rng, count, size)
    middles = triangles[::2].mean(axis=1, keepdims=True)
    border = np.multiply(size, np.greater(SIDES[side], 0))
    triangles[::2] += (border - middles).round() * np.abs(SIDES[side])
    # Now floor and int, which differ below 0, give boxes that hold the same covered centres.
    triangles += (
        0.5 * (triangles.min(axis=1, keepdims=True) % 1 < 0.5) * (triangles < 0).any(axis=1, keepdims=True)
    )
    return triangles.round(3)


def random_colors(rng: Generator, count: int) -> np.ndarray:
    """(count, 3), unlike each other and the background in every channel."""
    return np.transpose([rng.choice(np.arange(45, 256, 6), count, replace=False) for _ in range(3)])


def add_fill_mistakes(function: Function, plain: PlainFill, answer: Callable[[PlainFill], Solution]) -> None:
    """Give `function` the mistakes of the fill itself. `answer(plain)` is a right solution."""

    def each(step: str, *ways: Any) -> Iterator[Solution]:
        return (answer(replace(plain, **{step: way})) for way in ways)

    function.mistake(
        "corner-sampling",
        "Everything lands half a pixel too far right, too far down, or both. Pixel (x, y) is to be sampled at"
        " its centre, (x + 0.5, y + 0.5).",
        *each("sample", lambda x, y: (x, y), lambda x, y: (x + 0.5, y), lambda x, y: (x, y + 0.5)),
    )
    function.mistake(
        "corners-rounded",
        "The corners have been moved to whole pixels, which shifts every edge a little. Only the bounding box"
        " needs whole numbers: work out the edge values from the corners as they are given.",
        *each("place", *(_snapped(how) for how in (np.round, np.trunc, np.floor, _half_up))),
    )
    function.mistake(
        "fixed-point-truncated",
        "The edges are up to 1/16 of a pixel too far left and up, as when corners become fixed point by int()"
        " or floor. Round them to the nearest step.",
        *(
            # The usual mask along the edges would hide so small a shift.
            answer(replace(plain, place=_in_sixteenths(how, nudge), masks_edges=False))
            for how in (np.trunc, np.floor)
            for nudge in (0, TOP_LEFT)
        ),
    )
    function.mistake(
        "small-skipped",
        "A triangle smaller than a pixel is left out, though it covers a centre. Skip only those whose edge"
        " value is within 1e-6 of 0.",
        *each("skips", lambda whole: abs(whole) < 1),
    )
    function.mistake(
        "one-winding",
        "Only the triangles that wind one way are drawn. Nothing is culled here: a centre is inside when its"
        " three edge values share a sign, whichever sign that is.",
        *each("skips", lambda whole: whole < MIN_AREA, lambda whole: whole > -MIN_AREA),
    )
    function.mistake(
        "box-excludes-max",
        "The last column and row of a bounding box are lost, at least where the picture ends. `range` and"
        " slices stop short of their end, so look at the far sides of the box.",
        *each("box", _short_box(int, 0), _short_box(int, 1), _short_box(math.ceil, 1)),
        *each(
            "box", *(_on_one_axis(_short_box(last, 1), axis) for last in (int, math.ceil) for axis in (0, 1))
        ),
    )
    wrapping = _loose_box(math.inf, 0)
    function.mistake(
        "box-not-clamped",
        "It goes wrong only when a triangle runs off the picture. Past the right or the bottom an index is"
        " out of range, and past the left or the top it is negative, which wraps round. Look at all four"
        " limits of the bounding box.",
        *each("box", _loose_box(math.inf, math.inf), _loose_box(0, math.inf)),
        *map(_unless_far_off, each("box", wrapping, _on_one_axis(wrapping, 0), _on_one_axis(wrapping, 1))),
        *each("box", *(_failing_box(*sides) for sides in ((1, 1), (1, 0), (0, 1)))),
    )
    function.mistake(
        "no-area-check",
        "It fails only on a triangle whose corners are in a line. That one has no inside, and its edge value"
        " of 0 cannot be divided by: skip it before anything else.",
        *each("skips", _refusing_no_area),
    )


def _half_up(xy: np.ndarray) -> np.ndarray:
    return np.trunc(xy + 0.5)


def _snapped(how: Callable[[np.ndarray], np.ndarray]) -> Callable[[np.ndarray], np.ndarray]:
    return lambda corners: np.column_stack([how(corners[:, :2]), corners[:, 2]])


def _in_sixteenths(how: np.ufunc, nudge: Any) -> Callable[[np.ndarray], np.ndarray]:
    return _snapped(lambda xy: how(xy * 16) / 16 + nudge)


def _short_box(last: Callable[[float], int], border: int) -> Callable[..., Any]:
    """Stops before the last pixel of the box, which is `border` short of the picture's own end."""
    return lambda corners, *size: [
        range(max(int(along.min()), 0), min(last(along.max()), length - border))
        for along, length in zip(corners.T, size, strict=False)
    ]


def _loose_box(before: float, after: float) -> Callable[..., Any]:
    """May reach this many pixels before the picture, and after it."""
    return lambda corners, *size: [
        range(int(max(math.floor(along.min()), -before)), int(min(math.ceil(along.max()), length + after)))
        for along, length in zip(corners.T, size, strict=False)
    ]


def _on_one_axis(box: Callable[..., Any], axis: int) -> Callable[..., Any]:
    return lambda *given: [(box if at == axis else clamped_box)(*given)[at] for at in (0, 1)]


def _unless_far_off(solution: Solution) -> Solution:
    """An index below -length raises, unless the solution guards against that or catches it."""
    return lambda triangles, colors, *size: (
        UNSURE if (triangles[..., :2] + size < 0).any() else solution(triangles, colors, *size)
    )


def _failing_box(before: int, after: int) -> Callable[..., Any]:
    """A slice that leaves the picture loses the box's shape, and numpy raises one error or another."""

    def box(corners: np.ndarray, *size: int) -> tuple[range, range]:
        if (before and (corners[:, :2] < 0).any()) or (after and (corners[:, :2] > size).any()):
            raise Exception
        return clamped_box(corners, *size)

    return box


def _refusing_no_area(whole: float) -> bool:
    if abs(whole) < MIN_AREA:
        raise Exception
    return False
