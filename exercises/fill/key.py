from dataclasses import replace
from typing import Any

import numpy as np

from grader.authoring import fills
from grader.authoring.fills import raising, variant
from grader.authoring.frames import triangle_mask
from grader.authoring.key import Key
from grader.authoring.triangles import through_centres
from grader.judge.expectation import Expectation
from reference.plain import PlainFill, same_sign
from reference.plain_ties import fill_by_dot_products, tie_rule
from reference.raster import coverage
from reference.triangle import edge, has_area

key = Key(
    hints=[
        "Start with a mask of False, and ask one question of each pixel: is its centre inside?",
        "Work out the three edge values at (x + 0.5, y + 0.5). The centre is inside when none is negative, or"
        " when none is positive.",
        "Return early if the whole triangle's edge value is all but 0. Loop y, then x, from the floor of the"
        " smallest coordinate to the ceiling of the largest, held within the picture, and set mask[y, x].",
    ],
    seconds=3,
)


@key.function
def fill(a: np.ndarray, b: np.ndarray, c: np.ndarray, width: int, height: int) -> np.ndarray:
    return coverage(a, b, c, (width, height))


@fill.expect
def with_slack(value: np.ndarray, *arguments: Any) -> Expectation:
    return triangle_mask(*arguments)


fill.also_right(fill_by_dot_products(same_sign))
fill.example("worked-example", (1, 1), (17, 2), (6, 8), 20, 10, group="shapes")
fill.example("pencil", (1, 1), (6, 8), (17, 2), 20, 10, group="shapes")
fills.add_common_cases(fill)

# Few triangles with centres on an upright edge survive a matrix inverse exactly. These two do.
fill.example("centres-on-edges", (0.5, 0.5), (8.5, 0.5), (0.5, 8.5), 12, 10, group="ties", exact=True)
fill.example("centres-on-the-right", (0.5, 0.5), (8.5, 0.5), (8.5, 8.5), 11, 12, group="ties", exact=True)
fill.cases("tie", 6, group="ties", exact=True)(through_centres)
fills.add_cases_with_no_area(fill, "ties")

PLAIN = PlainFill()
TIES_SHOWN = replace(PLAIN, masks_edges=False)
fills.add_common_mistakes(fill, PLAIN)


def strict_for(sign: int) -> Any:
    """Comparing signs with one another counts 0 as one of the two."""
    return lambda parts, _: (parts * sign >= 0).all(axis=0) | (parts * sign < 0).all(axis=0)


fill.mistake(
    "edge-excluded",
    "Some centres that lie exactly on an edge are left out. Here an edge value of 0 goes with either sign, so"
    " look at what each of your comparisons does with 0.",
    *(
        variant(TIES_SHOWN, covers=covers)
        for covers in (
            tie_rule(lambda dx, dy: False),
            tie_rule(),
            strict_for(1),
            strict_for(-1),
            *(tie_rule(lambda dx, dy, kept=kept: kept) for kept in (*np.eye(3), *(1 - np.eye(3)))),  # type: ignore[misc]
        )
    ),
)
fill.mistake(
    "edge-backward",
    "The pixels filled are those that you get when one edge is walked against the other two. Go round one"
    " way: a to b, b to c, and c back to a.",
    *(
        variant(
            TIES_SHOWN, covers=lambda parts, corners, signs=signs: same_sign((parts.T * signs).T, corners)
        )
        for signs in 1 - 2 * np.eye(3)
    ),
)
fill.mistake(
    "box-filled",
    "The triangle's whole box is filled. Look at the inside test: every pixel is passing it.",
    variant(TIES_SHOWN, covers=lambda parts, _: np.ones(parts.shape[1:], bool)),
    variant(TIES_SHOWN, covers=lambda parts, _: np.ones(parts.shape[1:], bool), box=fills.bounded()),
)


def its_line(a: np.ndarray, b: np.ndarray, c: np.ndarray, width: int, height: int) -> np.ndarray:
    """The centres on a flat triangle's line. What else is filled depends on the box and the test."""
    if has_area(a, b, c):
        return fill(a, b, c, width, height)
    line = replace(TIES_SHOWN, skips=lambda _: False).mask(a, b, c, width, height).data
    return np.ma.masked_array(line, np.logical_not(line))


fill.mistake(
    "degenerate-filled",
    "It goes wrong only on a triangle with no area, or next to none, which must cover nothing. Before"
    " anything else, compare the size of the whole triangle's edge value with the lesson's limit.",
    its_line,
    raising(fills.is_flat, variant(PLAIN)),
    # A matrix is sure to be found singular only when the line is level or upright.
    raising(lambda corners, *_: not np.ptp(corners, axis=0).all(), variant(PLAIN)),
    lambda *given: its_line(*given) if edge(*given[:3]) else fill(*given),
)


def copied(mask: Any, shape: tuple[int, ...]) -> np.ndarray:
    """A mask's pixels set one by one in a mask of another shape, which some of them may not fit."""
    target: Any = np.ma.masked_array(np.zeros(shape, bool), False)
    target[np.nonzero(mask.data)] = True
    side = min(shape)
    target.mask[:side, :side] = mask.mask[:side, :side]
    return target


fill.mistake(
    "xy-swapped",
    "x and y have changed places. A corner is (x, y), but the mask has shape (height, width) and is indexed"
    " [y, x], row first.",
    lambda *given: PLAIN.mask(*given).T,
    lambda *given: PLAIN.mask(*given).T if has_area(*given[:3]) else fill(*given),
    lambda *given: copied(PLAIN.mask(*given).T, (given[4], given[3])),
    lambda *given: copied(PLAIN.mask(*given), given[3:]),
    variant(PLAIN, place=lambda corners: corners[:, ::-1]),
    variant(PLAIN, sample=lambda x, y: (y + 0.5, x + 0.5)),
)
fill.mistake(
    "y-flipped",
    "The triangle is upside down. Row 0 is the top and the corners' y already runs down, so y needs no"
    " flipping.",
    lambda *given: PLAIN.mask(*given)[::-1],
    raising(
        lambda corners, *size: fill(*corners, *size)[0].any(),
        lambda *given: np.roll(PLAIN.mask(*given)[::-1], 1, 0),
    ),
)
