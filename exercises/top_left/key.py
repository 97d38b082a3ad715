from typing import Any

import numpy as np

from grader.authoring.frames import triangle_mask
from grader.authoring.key import Key, Solution
from grader.authoring.kits.fill_cases import add_common_cases, add_exact_cases
from grader.authoring.kits.fill_mistakes import add_common_mistakes
from grader.authoring.kits.fills import in_any_box, variant
from grader.authoring.kits.triangles import through_centres
from grader.judge.expectation import Expectation
from grader.judge.frames import Mask, Slack
from reference.plain.fill import PlainFill, same_sign
from reference.plain.ties import fill_by_dot_products, tie_rule, top_or_left
from reference.raster import coverage
from reference.triangle import edge

key = Key(
    hints=[
        "Only centres with an edge value of exactly 0 change. For each of the three edges, decide once,"
        " before the loops, whether it keeps them.",
        "If the whole triangle's edge value is negative, swap two corners. Now every triangle runs clockwise,"
        " inside means positive, and an edge's direction alone says what kind it is.",
        "Going clockwise with y down, a left edge ends at a smaller y than it starts, and a top edge ends at"
        " the same y and a larger x. A centre passes an edge when its value is positive, or is 0 on such an"
        " edge. It must pass all three.",
    ],
    seconds=3,
)


@key.function
def fill(a: np.ndarray, b: np.ndarray, c: np.ndarray, width: int, height: int) -> np.ndarray:
    return coverage(a, b, c, (width, height), top_left=True)


@fill.expect
def with_slack(value: np.ndarray, *arguments: Any) -> Expectation:
    ties_filled = triangle_mask(*arguments)
    if not ties_filled.slack or np.array_equal(value, ties_filled.value):
        return ties_filled
    # The account would say that the triangle covers the ties which the rule leaves out.
    pixels, mask = ties_filled.slack.pixels, np.array(value)
    return Mask(mask, False, Slack(pixels, ~mask.flat[pixels]))


fill.also_right(fill_by_dot_products(tie_rule()))
# Few triangles with centres on an upright edge survive a matrix inverse exactly. These three do.
fill.example("worked-example", (0.5, 0.5), (8.5, 0.5), (0.5, 8.5), 10, 10, group="ties", exact=True)
fill.example("other-winding", (0.5, 0.5), (0.5, 8.5), (8.5, 0.5), 10, 11, group="ties", exact=True)
fill.example("pencil", (0.5, 0.5), (4.5, 0.5), (4.5, 4.5), 7, 6, group="ties", exact=True)
fill.example("one-pixel", (0, 0), (1, 0), (1, 1), 4, 3, group="ties", exact=True)
fill.example("short-top", (1, 0.5), (0, 0.5), (1, 2.5), 3, 4, group="ties", exact=True)
fill.example("bottom-edge-high-up", (16, 0.5), (16, 4.5), (12, 4.5), 18, 6, group="ties", exact=True)
fill.example("nearly-level", (4, 1.625), (3, 1.375), (4, 1.875), 6, 4, group="ties", exact=True)
fill.example("a-hair-inside", (2.5, 1.4375), (4.5625, 3.625), (1.25, 4.125), 7, 6, group="ties", exact=True)
fill.cases("tie", 16, group="ties", exact=True)(through_centres)
add_exact_cases(fill, "ties")
add_common_cases(fill)

PLAIN = PlainFill(covers=tie_rule())
add_common_mistakes(fill, PLAIN)


def owning(*rules: Any, **options: Any) -> list[Solution]:
    """Fills that keep the centres on the edges for which a rule holds."""
    return [variant(PLAIN, covers=tie_rule(rule, **options), masks_edges=False) for rule in rules]


def between_the_corners(a: np.ndarray, b: np.ndarray, c: np.ndarray, width: int, height: int) -> Any:
    """A scanline fill that counts neither end of an edge, and so loses every row through a corner."""
    through_a_corner = np.isin(np.arange(height) + 0.5, (a[1], b[1], c[1]))
    return owning(top_or_left)[0](a, b, c, width, height) & ~through_a_corner[:, None]


fill.mistake(
    "no-tie-rule",
    "Centres on every edge are filled, as in `fill`, so neighbours would overlap. An edge value of exactly 0"
    " should pass only on a top or a left edge.",
    *owning(lambda dx, dy: True),
)
fill.mistake(
    "edge-excluded",
    "No centre on an edge is filled, so neighbours would leave holes between them. An edge value of exactly 0"
    " should pass on a top or a left edge.",
    *owning(lambda dx, dy: False),
)
fill.mistake(
    "bottom-right",
    "The bottom and right edges keep their centres, instead of the top and left. Your test of an edge's"
    " direction is the one for the opposite winding.",
    *owning(lambda dx, dy: top_or_left(-dx, -dy)),
)
fill.mistake(
    "y-up-rule",
    "Left edges are right, but a level edge keeps its centres at the bottom instead of the top. y runs down"
    " here, so look at which way along x a top edge heads.",
    *owning(lambda dx, dy: top_or_left(-dx, dy)),
)
fill.mistake(
    "top-right",
    "Top edges are right, but right edges keep their centres instead of left ones. y runs down here, so an"
    " edge that heads up the picture ends at a smaller y.",
    *owning(lambda dx, dy: top_or_left(dx, -dy)),
)
fill.mistake(
    "level-edges-wrong",
    "Level edges are all treated alike: top and bottom both keep their centres, or neither does. Which way a"
    " level edge heads along x tells the two apart.",
    *owning(lambda dx, dy: dy <= 0, lambda dx, dy: dy < 0),
)
fill.mistake(
    "level-edges-wrong",
    "A row whose centres are level with a corner is left empty, and so a top edge loses its centres. An edge"
    " crosses the row at its upper end, though not the one at its lower end.",
    between_the_corners,
)
fill.mistake(
    "slanting-top",
    "A slanting edge on the upper right keeps its centres. Only an edge that is exactly level is a top edge.",
    *owning(lambda dx, dy: (dy < 0) | (dx > 0), lambda dx, dy: (dy < 0) | (dy < 0.5) & (dx > 0)),
)
fill.mistake(
    "upright-left-only",
    "Slanting left edges lose their centres. A left edge is any edge with the triangle to its right, upright"
    " or not.",
    *owning(lambda dx, dy: top_or_left(dx, dy) & (dx * dy == 0)),
)
fill.mistake(
    "one-winding",
    "The rule is right for one winding, but for the other it keeps the bottom and right edges. An edge's"
    " direction reverses with the winding, so settle the winding before you classify the edges.",
    *owning(top_or_left, lambda dx, dy: top_or_left(-dx, -dy), follows_winding=False),
)


def rule_of_neighbour(step: int, turns: bool) -> Solution:
    """Swapping two corners to settle the winding also turns round which edge comes next."""

    def solution(a: np.ndarray, b: np.ndarray, c: np.ndarray, *size: int) -> Any:
        shift = -step if turns and edge(a, b, c) < 0 else step
        return owning(lambda dx, dy: np.roll(top_or_left(dx, dy), shift))[0](a, b, c, *size)

    return solution


fill.mistake(
    "wrong-edge",
    "Each edge's centres are kept or dropped by the kind of a different edge. Check that each edge value is"
    " paired with the same two corners that you classify.",
    *(rule_of_neighbour(step, turns) for step in (1, -1) for turns in (True, False)),
)
fill.mistake(
    "whole-number-bias",
    "Centres just inside the right and bottom edges are lost too. Taking a fixed amount from an edge value"
    " works only when no edge value is smaller, as with whole numbers, and here they have fractions.",
    *(solution for bias in (1, 0.5, 0.1, 0.01) for solution in owning(top_or_left, bias=bias)),
)


def on_a_kept_line(parts: np.ndarray, corners: np.ndarray) -> Any:
    """Inside, or on the line of a top or left edge, whatever the other two edge values are."""
    dx, dy = (corners[[2, 0, 1]] - corners[[1, 2, 0]]).T * np.sign(edge(*corners))
    return PLAIN.covers(parts, corners) | (parts[top_or_left(dx, dy)] == 0).any(axis=0)


fill.mistake(
    "one-edge-decides",
    "A centre is filled as soon as it is in line with a top or left edge, even at a corner that another edge"
    " refuses. It must pass all three edges.",
    in_any_box(PLAIN, covers=on_a_kept_line, masks_edges=False),
    variant(PLAIN, covers=lambda *given: on_a_kept_line(*given) & same_sign(*given), masks_edges=False),
)
