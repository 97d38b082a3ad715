"""Mistakes for any `fill(a, b, c, width, height)` that gives a mask, whatever its tie rule."""

from dataclasses import replace
from typing import Any

import numpy as np

from grader.authoring.key import Function, Solution
from grader.authoring.kits.box_mistakes import add_box_mistakes
from grader.authoring.kits.fills import (
    in_any_box,
    raising,
    variant,
    with_no_area,
)
from grader.judge.expectation import UNSURE
from reference.plain.fill import PlainFill
from reference.plain.ties import for_one_winding
from reference.triangle import edge, has_area

Array = np.ndarray


def add_common_mistakes(fill: Function, plain: PlainFill) -> None:
    """`plain` is a right answer to `fill`."""
    _add_sampling_mistakes(fill, plain)
    add_box_mistakes(fill, plain)
    _add_area_mistakes(fill, plain)
    _add_axis_mistakes(fill, plain)
    fill.mistake(
        "one-winding",
        "Triangles of one winding come out empty. Their edge values, and their whole area, have the other"
        " sign, so look for a test that expects one sign only.",
        *(variant(plain, covers=for_one_winding(plain.covers, sign)) for sign in (1, -1)),
    )
    fill.mistake(
        "nothing-filled",
        "No triangle fills any pixel. Print the three edge values at a centre that is inside, and hold them"
        " against your test. If you swap corners to settle the winding, check which sign that leaves.",
        lambda a, b, c, width, height: np.zeros((height, width), bool),
    )


def _add_sampling_mistakes(fill: Function, plain: PlainFill) -> None:
    fill.mistake(
        "corner-sampling",
        "The triangle lands half a pixel too far right, too far down, or both. Pixel (x, y) is to be tested"
        " at its centre, which is half a pixel further on in x and in y.",
        *(
            in_any_box(plain, sample=lambda x, y, by=by: (x + by[0], y + by[1]))
            for by in ((0, 0), (0.5, 0), (0, 0.5))
        ),
    )
    fill.mistake(
        "half-subtracted",
        "The triangle lands a whole pixel too far right and down. Pixel (x, y) starts at x and y, so the half"
        " that reaches its centre is added, not taken away.",
        in_any_box(plain, sample=lambda x, y: (x - 0.5, y - 0.5)),
    )
    fill.mistake(
        "corners-rounded",
        "This is the triangle that you get by rounding the corners to whole pixels. Round only the bounds of"
        " your loops, and work out edge values from the corners as they are given.",
        variant(plain, place=np.rint),
        variant(plain, place=lambda corners: np.floor(corners + 0.5)),
        variant(plain, place=lambda corners: np.trunc(corners + 0.5)),
    )
    fill.mistake(
        "corners-truncated",
        "This is the triangle that you get by dropping the corners' fractions. Look for an int(), a floor or"
        " an integer array: only the bounds of your loops should be whole numbers.",
        variant(plain, place=np.trunc),
        variant(plain, place=np.floor),
    )


def _add_area_mistakes(fill: Function, plain: PlainFill) -> None:
    def unguarded(*given: Any) -> Array:
        """The centres on a flat triangle's line. What else is filled depends on the box and the test."""
        line = PlainFill(skips=lambda _: False, masks_edges=False).mask(*given).data
        return np.ma.masked_array(line, np.logical_not(line))

    def refusing(*given: Any) -> Array:
        raise Exception

    fill.mistake(
        "degenerate-filled",
        "It goes wrong only on a triangle with no area, or next to none, which must cover nothing. Before"
        " anything else, compare the size of the whole triangle's edge value with the lesson's limit.",
        *(
            with_no_area(when, then, plain.mask)
            for when, then in (
                (lambda corners: not np.ptp(corners, axis=0).any(), unguarded),
                (lambda corners: np.ptp(corners[:, 0]) and not np.ptp(corners[:, 1]), unguarded),
                (lambda corners: np.ptp(corners[:, 1]) and not np.ptp(corners[:, 0]), refusing),
                (lambda corners: not np.ptp(corners, axis=0).any(), refusing),
                (
                    lambda corners: edge(*corners) != 0,
                    replace(plain, skips=lambda _: False, masks_edges=False).mask,
                ),
            )
        ),
    )
    fill.mistake(
        "small-triangle-refused",
        "Only very small triangles are missing. One that is smaller than a pixel can still hold a centre, so"
        " compare your limit on the whole triangle's edge value with the lesson's.",
        *(
            variant(plain, skips=lambda whole, least=least: abs(whole) < least, masks_edges=False)
            for least in (0.1, 1, 2)
        ),
    )


def _add_axis_mistakes(fill: Function, plain: PlainFill) -> None:
    mask = variant(plain)

    def by_negative_rows(*given: Any) -> Array:
        flipped = np.roll(mask(*given)[::-1], 1, 0)
        flipped[0] = np.ma.masked  # row 0 again, or the row below the picture
        return flipped

    def sampled_upside_down(*given: Any) -> Array:
        return in_any_box(plain, sample=lambda x, y: (x + 0.5, given[4] - y - 0.5))(*given)

    def by_slices(swapped: Solution) -> Solution:
        """A block of pixels is sure to fit a swapped slice only if the triangle is within one pixel."""
        return lambda *given: (
            swapped(*given) if has_area(*given[:3]) and not np.ptp(np.floor(given[:3]), 0).any() else UNSURE
        )

    def index_swapped(*given: Any) -> Array:
        return _copied(plain.mask(*given).T, (given[4], given[3]))

    def shape_swapped(*given: Any) -> Array:
        return _copied(plain.mask(*given), given[3:])

    fill.mistake(
        "xy-swapped",
        "x and y have changed places. A corner is (x, y), but the mask has shape (height, width) and is indexed"
        " [y, x], row first.",
        lambda *given: mask(*given).T,
        lambda *given: mask(*given).T if has_area(*given[:3]) else mask(*given),
        index_swapped,
        shape_swapped,
        by_slices(index_swapped),
        by_slices(shape_swapped),
        variant(plain, place=lambda corners: corners[:, ::-1]),
        in_any_box(plain, sample=lambda x, y: (y + 0.5, x + 0.5)),
    )
    fill.mistake(
        "y-flipped",
        "The triangle is upside down. Row 0 is the top and the corners' y already runs down, so y needs no"
        " flipping.",
        lambda *given: mask(*given)[::-1],
        by_negative_rows,
        sampled_upside_down,
        lambda *given: mask(*((x, given[4] - 1 - y) for x, y in given[:3]), *given[3:]),
        # Row height - y does not exist for y = 0.
        raising(lambda corners, *size: np.asarray(plain.mask(*corners, *size))[0].any(), by_negative_rows),
    )


def _copied(mask: Any, shape: tuple[int, ...]) -> np.ndarray:
    """A mask's pixels set one by one in a mask of another shape, which some of them may not fit."""
    target: Any = np.ma.masked_array(np.zeros(shape, bool), False)
    target[np.nonzero(mask.data)] = True
    side = min(shape)
    target.mask[:side, :side] = mask.mask[:side, :side]
    return target
