"""Reading an answer as an array, for the expectations that work with numpy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.judge.expectation import Mismatch
from grader.judge.plain import describe_type


def array_or_none(answer: Any) -> NDArray[Any] | None:
    """The answer as an array of numbers or truth values, if it is one."""
    if not isinstance(answer, list | tuple | np.ndarray):
        return None
    first: Any = answer
    while isinstance(first, list | tuple) and first:
        first = first[0]
    if isinstance(first, str):  # numpy would pad every item to the longest
        return None
    try:
        array = np.asarray(answer)
    except (ValueError, OverflowError, MemoryError):
        return None
    return array if array.dtype.kind in "biuf" else None


def finite_array(answer: Any, shape: tuple[int | None, ...], what: str) -> NDArray[np.float64]:
    """The answer as finite floats, or a Mismatch that says `what` was expected. None in `shape` is any length."""
    array = array_or_none(answer)
    if array is not None and array.size == 0 and shape[0] is None:
        return np.zeros([length or 0 for length in shape])
    fits = array is not None and array.ndim == len(shape)
    if (
        array is None
        or not fits
        or any(want not in (None, have) for want, have in zip(shape, array.shape, strict=True))
    ):
        raise Mismatch(f"Expected {what}, but got {describe_type(answer)}")
    if array.dtype == bool or not np.isfinite(array).all():
        raise Mismatch(
            f"Expected {what}, but the answer holds {'truth values' if array.dtype == bool else 'NaN or infinity'}."
        )
    return array.astype(np.float64)
