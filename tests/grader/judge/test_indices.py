import numpy as np
import pytest

from grader.judge.indices import Loops, Pairs

EDGES = Pairs([[0, 1], [1, 2], [0, 2]])
FACES = Loops([[0, 1, 2, 3], [4, 1, 0]])


@pytest.mark.parametrize("answer", [[[2, 1], [0, 2], [1, 0]], np.array([[0.0, 1], [1, 2], [0, 2]])])
def test_edges_may_come_in_any_order_and_direction(answer):
    assert EDGES.accepts(answer)


def test_each_kind_of_wrong_edge_is_reported():
    assert EDGES.mismatch([[0, 1], [1, 0], [1, 2], [2, 3]]).message == (
        "1 edge missing, such as (0, 2); 1 edge that no face has as a side, such as (2, 3);"
        " 1 edge listed more than once, such as (0, 1)."
    )


def test_edges_resemble_a_mistake_whatever_their_order():
    assert EDGES.resembles([[1, 0], [0, 1]], [[0, 1], [0, 1]])
    assert not EDGES.resembles([[1, 0]], [[0, 1], [0, 1]])


def test_a_face_may_start_anywhere_but_not_run_backward():
    assert FACES.accepts([[2, 3, 0, 1], [0, 4, 1]])
    assert "wrong way" in FACES.mismatch([[0, 1, 2, 3], [0, 1, 4]]).message
    assert "another outline" in FACES.mismatch([[0, 2, 1, 3], [4, 1, 0]]).message


@pytest.mark.parametrize(
    "junk",
    [None, 3, "01", {"a": 1}, [], [[]], [[], []], [None], [[0, float("nan")]], [[0.5, 1]], [[[0], [1]]]],
)
@pytest.mark.parametrize("expect", [EDGES, FACES])
def test_junk_is_a_mismatch(expect, junk):
    assert not expect.accepts(junk)
    assert not expect.resembles(junk, expect.value)
