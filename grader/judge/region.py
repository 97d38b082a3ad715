"""The expectation of triangles that cover part of a larger one, however they divide it.

Everything is measured in the larger triangle's own coordinates, where its corners are (0, 0), (1, 0) and
(0, 1). A winding has a meaning there even when a corner is behind the eye.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from grader.judge.arrays import finite_array
from grader.judge.clipped import LEEWAY
from grader.judge.expectation import Expectation, Mismatch
from grader.judge.plain import alike, describe_type, shape_of, show

# The faults of an answer whose corners are all where they may be.
GAP, OVERLAP, REVERSED = "gap", "overlap", "reversed"
MESSAGES = {
    GAP: "Part of what should be kept is not covered.",
    OVERLAP: "The triangles reach every corner of the kept part, but do not cover it exactly once.",
    REVERSED: "The right part is covered, but a triangle winds the other way from the one that was given.",
}


def right_or(*faults: str) -> dict[str, list[str]]:
    """What a known mistake answers on a case where it may or may not show, as one of these faults."""
    return {"right or": list(faults)}


@dataclass(frozen=True)
class Region(Expectation):
    """A list of triangles that cover a convex part of `whole` once, and wind as it does.

    whole      (3, n) corners
    heights    each corner's distance inside the plane that cuts
    outline    the corners of the part, in order, in `whole`'s own coordinates; none if it has no area
    tolerance  on each of a corner's n numbers
    """

    whole: list[list[float]]
    heights: list[float]
    outline: list[list[float]]
    tolerance: float

    @cached_property
    def _sides(self) -> np.ndarray:
        return np.subtract(self.whole[1:], self.whole[0])

    @cached_property
    def _outline(self) -> np.ndarray:
        return np.reshape(self.outline, (-1, 2))

    @cached_property
    def _corners(self) -> np.ndarray:
        return self._outline @ self._sides + self.whole[0]

    @cached_property
    def _slack(self) -> float:
        """The tolerance, in `whole`'s own coordinates."""
        return float(self.tolerance * np.abs(np.linalg.pinv(self._sides)).sum())

    def describe(self) -> str:
        if not self.outline:
            return "[]"
        return f"triangles that cover the outline {show(self._corners.round(6))}"

    def verify(self, answer: Any) -> None:
        if fault := self._fault(self._pieces(answer)):
            raise Mismatch(MESSAGES.get(fault, fault), tolerance=f"{self.tolerance:.2g}")

    def _pieces(self, answer: Any) -> np.ndarray:
        size = len(self.whole[0])
        what = f"a list of triangles, each 3 corners of {size} numbers"
        pieces = finite_array(answer, (None, 3, size), what)
        if len(pieces) != len(answer):
            raise Mismatch(f"Expected {what}, but got {describe_type(answer)}")
        return pieces

    def _flat(self, pieces: np.ndarray) -> np.ndarray:
        return (pieces - self.whole[0]) @ np.linalg.pinv(self._sides)

    @np.errstate(all="ignore")
    def _fault(self, pieces: np.ndarray) -> str:
        """One of MESSAGES, or a sentence about a corner; empty for a right answer."""
        flat = self._flat(pieces)
        weights = np.dstack([1 - flat.sum(axis=2), flat])
        off_plane = np.abs(flat @ self._sides + self.whole[0] - pieces).max(axis=2)
        for allowed, complaint in (
            (off_plane <= 2 * self.tolerance, "is not in the plane of the triangle that was given"),
            (weights.min(axis=2) >= -self._slack, "lies outside the triangle that was given"),
            (weights @ self.heights >= -4 * self.tolerance, "is on the side that is cut away"),
        ):
            if not allowed.all():
                piece, corner = np.argwhere(~allowed)[0]
                return f"Corner [{corner}] of triangle [{piece}], {show(pieces[piece, corner])}, {complaint}."
        areas = _areas(flat)
        if not _among(self._corners, pieces[np.abs(areas) > self._slack**2], self.tolerance):
            return GAP
        # Equal areas alone would let an overlap make up for a gap.
        kept = np.array(
            [(self._outline[0], *self._outline[at - 1 : at + 1]) for at in range(2, len(self.outline))]
        )
        if np.abs(_moments(flat) - _moments(kept.reshape(-1, 3, 2))).max() > 4 * self._slack:
            return OVERLAP
        return REVERSED if areas[areas < 0].sum() < -2 * self._slack else ""

    @np.errstate(all="ignore")
    def resembles(self, answer: Any, mistaken: Any) -> bool:
        if alike(answer, mistaken):
            return True
        try:
            pieces = self._pieces(answer)
            if isinstance(mistaken, dict):
                return self.accepts(answer) or self._regrouping(pieces) in mistaken["right or"]
            theirs = self._pieces(mistaken)
        except Mismatch:
            shape = shape_of(answer)
            return shape is not None and shape == shape_of(mistaken) and shape[1:] != np.shape(self.whole)
        if fault := self._regrouping(theirs):
            return self._regrouping(pieces) == fault and (fault != GAP or len(pieces) == len(theirs))
        leeway = LEEWAY * self.tolerance
        if self.accepts(answer) or not _among(theirs, pieces, leeway):
            return False
        # Further corners, such as the middle of a fan, must leave the same region covered.
        apart = np.abs(_moments(self._flat(pieces)) - _moments(self._flat(theirs))).max()
        return _among(pieces, theirs, leeway) or bool(apart <= LEEWAY * self._slack)

    def _regrouping(self, pieces: np.ndarray) -> str:
        """The fault of an answer that is made of the outline's own corners; empty for any other."""
        return self._fault(pieces) if len(pieces) and _among(pieces, self._corners, self.tolerance) else ""


@np.errstate(all="ignore")
def _among(points: np.ndarray, others: np.ndarray, tolerance: float) -> bool:
    """Whether each point is within the tolerance of one of the others."""
    size = points.shape[-1]
    apart = np.abs(points.reshape(-1, 1, size) - others.reshape(1, -1, size)).max(axis=2)
    return bool((apart <= tolerance).any(axis=1).all())


def _areas(flat: np.ndarray) -> np.ndarray:
    return np.linalg.det(flat[:, 1:] - flat[:, :1]) / 2


def _moments(flat: np.ndarray) -> np.ndarray:
    """The integrals of 1, u, v, u², uv and v² over the triangles. Their edges' midpoints are enough."""
    u, v = np.moveaxis((flat + np.roll(flat, 1, axis=1)) / 2, 2, 0)
    return np.stack([np.ones_like(u), u, v, u * u, u * v, v * v]).mean(axis=2) @ np.abs(_areas(flat))
