import math

import numpy as np
import pytest

from grader.judge.clipped import Clipped
from grader.judge.ranges import InRange
from grader.judge.region import GAP, MESSAGES, OVERLAP, REVERSED, Region, right_or
from grader.judge.values import Between

A, B, C = [0, 0, 1.5, 3], [4, 0, 1.5, 3], [0, 4, -3.5, -1]
P, Q = [2, 2, -1, 1], [0, 2, -1, 1]
MIDDLE = np.mean([A, B, P, Q], axis=0).tolist()
QUAD = Region([A, B, C], [4.5, 4.5, -4.5], [[0, 0], [1, 0], [0.5, 0.5], [0, 0.5]], 1e-5)
NOTHING = Region([A, B, C], [0, -1, -1], [], 1e-5)
JUNK = [
    "text",
    True,
    math.nan,
    {"a": 1},
    [[]],
    [None],
    [A, B, P],
    [[A, B], [A, P, Q]],
    [[A, B, [math.nan] * 4]],
    [[[1e308] * 4, [-1e308] * 4, A]],
    [["a", "b", "c"]],
    np.zeros((50_000, 3, 4)),
]


@pytest.mark.parametrize(
    "answer",
    [
        [[A, B, P], [A, P, Q]],
        [[Q, B, P], [B, Q, A]],
        [[A, B, MIDDLE], [B, P, MIDDLE], [P, Q, MIDDLE], [Q, A, MIDDLE]],
        [[A, B, B], [A, B, P], [P, P, P], [A, P, Q]],
        np.array([[A, B, P], [A, P, Q]]) + 3e-6,
    ],
)
def test_any_division_of_the_region_is_right(answer):
    assert QUAD.mismatch(answer) is None


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ([], MESSAGES[GAP]),
        ([[A, B, P]], MESSAGES[GAP]),
        ([[A, B, P], [Q, Q, Q]], MESSAGES[GAP]),
        ([[A, B, P], [A, P, [0, 1.999, -0.99875, 1.001]]], MESSAGES[GAP]),
        ([[A, B, Q], [A, Q, P]], MESSAGES[OVERLAP]),
        ([[A, B, P], [B, P, Q]], MESSAGES[OVERLAP]),  # the area and the windings are right
        ([[A, B, P], [A, P, Q], [A, P, Q]], MESSAGES[OVERLAP]),
        ([[A, B, P], [A, Q, P]], MESSAGES[REVERSED]),
        ([[A, B, C]], "is on the side that is cut away"),
        ([[A, B, P], [A, P, [0, 2, -1, 1.001]]], "is not in the plane"),
        ([[A, B, P], [A, P, [-1, 2, -1, 1]]], "lies outside"),
    ],
)
def test_each_fault_of_a_region_is_told(answer, message):
    assert message in QUAD.mismatch(answer).message


def test_an_empty_region_takes_only_pieces_of_no_area_that_are_kept():
    assert NOTHING.accepts([])
    assert NOTHING.accepts([[A, A, A]])
    assert not NOTHING.accepts([[C, C, C]])
    assert not NOTHING.accepts(None)


def test_a_mistake_is_recognised_whichever_corners_it_uses():
    assert QUAD.resembles([[B, P, Q]], [[A, B, P]])
    assert QUAD.resembles([[A, B, B]], [])
    assert QUAD.resembles([[B, C, A]], [[A, B, C]])
    assert not QUAD.resembles([], [[A, B, P]])
    assert not QUAD.resembles([[A, B, P], [A, Q, P]], [[A, B, Q], [A, Q, P]])


def test_a_mistake_may_show_in_only_some_cases():
    assert QUAD.resembles([[A, B, P], [A, P, Q]], right_or(REVERSED))
    assert QUAD.resembles([[A, B, P], [A, Q, P]], right_or(REVERSED))
    assert not QUAD.resembles([[A, B, P]], right_or(REVERSED))


def test_clipped_tells_dropping_from_keeping():
    kept, dropped = Clipped([A, Q], 1e-5), Clipped(None, 1e-5)
    assert kept.accepts([A, Q])
    assert dropped.accepts(None)
    assert not kept.accepts([Q, A])
    assert "not clipped away" in kept.mismatch(None).message
    assert "expected None" in dropped.mismatch([A, Q]).message
    assert dropped.resembles([[1e-7]], [[0.0]])


def test_a_range_includes_its_ends():
    assert [InRange(1, 2.5).accepts(answer) for answer in (0.99, 1, 2.5, 2.51)] == [False, True, True, False]


def test_a_whole_number_does_not_resemble_a_mistaken_fraction():
    assert Between(21, 23).resembles(22.51, 22.5)
    assert not Between(21, 23).resembles(22, 22.5)


@pytest.mark.parametrize("expect", [QUAD, NOTHING, Clipped([A, Q], 1e-5), Clipped(None, 1e-5), InRange(0, 2)])
@pytest.mark.parametrize("junk", JUNK, ids=lambda junk: type(junk).__name__)
def test_junk_is_refused(expect, junk):
    assert expect.mismatch(junk)
    assert not expect.resembles(junk, [[A, B, Q]])
