from dataclasses import replace
from typing import Any

import numpy as np

from grader.authoring.frames import triangle_mask
from grader.authoring.key import Key
from grader.authoring.kits.fill_cases import add_common_cases, add_exact_cases
from grader.authoring.kits.fill_mistakes import add_common_mistakes
from grader.authoring.kits.fills import bounded, in_any_box, variant
from grader.authoring.kits.triangles import through_centres
from grader.judge.expectation import Expectation
from reference.plain.fill import PlainFill, same_sign
from reference.plain.ties import fill_by_dot_products, tie_rule
from reference.raster import coverage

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
add_common_cases(fill)

# Few triangles with centres on an upright edge survive a matrix inverse exactly. These two do.
fill.example("centres-on-edges", (0.5, 0.5), (8.5, 0.5), (0.5, 8.5), 12, 10, group="ties", exact=True)
fill.example("centres-on-the-right", (0.5, 0.5), (8.5, 0.5), (8.5, 8.5), 11, 12, group="ties", exact=True)
fill.cases("tie", 6, group="ties", exact=True)(through_centres)
add_exact_cases(fill, "ties")

PLAIN = PlainFill()
TIES_SHOWN = replace(PLAIN, masks_edges=False)
add_common_mistakes(fill, PLAIN)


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
            # A scanline fill that leaves out both ends of each row, or only the right one.
            tie_rule(lambda dx, dy: dy == 0),
            tie_rule(lambda dx, dy: dy <= 0),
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
    variant(TIES_SHOWN, covers=lambda parts, _: np.ones(parts.shape[1:], bool), box=bounded()),
)
fill.mistake(
    "box-excludes-max",
    "Centres that lie exactly on the right or bottom of the triangle's box are missing. A range or a slice"
    " stops before its upper bound, so look at how that bound is rounded.",
    *(variant(TIES_SHOWN, box=bounded(stop=stop)) for stop in (np.rint, lambda high: np.ceil(high - 0.5))),
    variant(TIES_SHOWN, box=bounded(stop=lambda high: np.ceil(high - 0.5), axes=(0, 1))),
)
fill.mistake(
    "line-past-the-edge",
    "Centres in line with an edge, but past its end, are filled. When one edge value is 0, the other two must"
    " still agree with each other.",
    in_any_box(PLAIN, covers=lambda parts, corners: same_sign(parts, corners) | ~parts.all(axis=0)),
    *(
        in_any_box(PLAIN, covers=lambda parts, _, at=at: (parts * parts[at] >= 0).all(axis=0))
        for at in range(3)
    ),
)
