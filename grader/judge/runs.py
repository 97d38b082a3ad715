"""A shape given as runs of pixels, which is judged as the mask that they paint."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.judge.arrays import finite_array
from grader.judge.expectation import Expectation, Mismatch
from grader.judge.frames import Mask

RUNS = "a list of runs, each (y, start, stop)"


@dataclass(frozen=True, eq=False)
class Runs(Expectation):
    """Rows of (y, start, stop) in any order, one at most for each y. Those with stop <= start are ignored."""

    mask: Mask

    def describe(self) -> str:
        return f"the runs of {self.mask.describe()}"

    def verify(self, answer: Any) -> None:
        runs = _read(answer)
        if fault := self._stray(runs) or _repeated(runs):
            raise Mismatch(fault)
        self.mask.verify(self._painted(runs))

    def resembles(self, answer: Any, mistaken: Any) -> bool:
        """A mistake may be a masked array, whose masked runs are in rows that it could leave otherwise."""
        try:
            got, theirs = _read(answer), _read(mistaken)
        except Mismatch:
            return False
        unsure = np.reshape(mistaken, (-1, 3))[:, 0]
        unsure = np.asarray(unsure)[np.ma.getmaskarray(unsure)]
        got, theirs = (runs[~np.isin(runs[:, 0], unsure)] for runs in (got, theirs))
        return (
            bool(self._stray(got)) == bool(self._stray(theirs))
            and bool(_repeated(got)) == bool(_repeated(theirs))
            and self.mask.resembles(self._painted(got), self._painted(theirs))
        )

    def parts(self, answer: Any) -> Iterator[tuple[str, Expectation, Any]]:
        try:
            runs = _read(answer)
        except Mismatch:
            yield "", self.mask, None
        else:
            yield "", self.mask, None if self._stray(runs) or _repeated(runs) else self._painted(runs)

    def _stray(self, runs: NDArray[Any]) -> str:
        height, width = self.mask.value.shape
        y, start, stop = runs.T
        strays = runs[(y < 0) | (y >= height) | (start < 0) | (stop > width)]
        if not len(strays):
            return ""
        return "The run ({:g}, {:g}, {:g}) reaches outside the {}x{} picture.".format(
            *strays[0], width, height
        )

    def _painted(self, runs: NDArray[Any]) -> NDArray[np.bool_]:
        """What lies within the picture. Of two runs in one row, the first."""
        height, width = self.mask.value.shape
        runs = runs[(runs[:, 0] >= 0) & (runs[:, 0] < height)]
        rows, first = np.unique(runs[:, 0].astype(int), return_index=True)
        mask, x = np.zeros((height, width), bool), np.arange(width)
        mask[rows] = (runs[first, 1:2] <= x) & (x < runs[first, 2:])
        return mask


def _read(answer: Any) -> NDArray[np.float64]:
    """(N, 3): the runs that hold any pixel."""
    runs = finite_array(answer, (None, 3), RUNS)
    if (runs % 1).any():
        raise Mismatch(f"Expected {RUNS} in whole numbers, but got {runs[runs % 1 != 0][0]:g} in one.")
    return runs[runs[:, 1] < runs[:, 2]]


def _repeated(runs: NDArray[Any]) -> str:
    rows, times = np.unique(runs[:, 0], return_counts=True)
    return f"Row {rows[times > 1][0]:g} has more than one run." if (times > 1).any() else ""
