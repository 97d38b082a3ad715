"""What the renderer draws. A scene is checked once, here, so that the kernels can trust it."""

from copy import copy
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike


@dataclass(frozen=True, eq=False)
class Scene:
    """Coloured triangles, and the matrix that places them in the world. It keeps read-only copies.

    corners    (V, 3) finite numbers, in model space
    triangles  (T, 3) indices into `corners`, counterclockwise seen from outside
    colors     (T, 3) from 0 to 255, before shading
    model      (4, 4) affine; the identity by default
    """

    corners: np.ndarray
    triangles: np.ndarray
    colors: np.ndarray
    model: np.ndarray = field(default_factory=lambda: np.eye(4))

    def __post_init__(self) -> None:
        corners = _rows_of_three("corners", self.corners)
        if not np.isfinite(corners).all():
            raise ValueError(f"corner {np.argmin(np.isfinite(corners).all(axis=1))} is not finite")
        triangles = _whole_numbers("triangles", self.triangles, most=len(corners) - 1)
        self._keep("corners", corners, np.float64)
        self._keep("triangles", triangles, np.uint32)
        self._keep("colors", checked_colors(self.colors, len(triangles)), np.uint8)
        self._keep("model", _affine(self.model), np.float64)

    def placed(self, model: ArrayLike) -> "Scene":
        """The same triangles under another model matrix, without copying them."""
        scene = copy(self)
        scene._keep("model", _affine(model), np.float64)
        return scene

    def _keep(self, name: str, values: np.ndarray, dtype: DTypeLike) -> None:
        kept = np.array(values, dtype=dtype, order="C")
        kept.flags.writeable = False
        object.__setattr__(self, name, kept)


def checked_colors(colors: ArrayLike, triangles: int) -> np.ndarray:
    """(triangles, 3) uint8, or a ValueError that says why these are not such colours."""
    colors = _whole_numbers("colors", colors, most=255)
    if len(colors) != triangles:
        raise ValueError(f"each triangle needs a colour: there are {len(colors)} for {triangles} triangles")
    return colors.astype(np.uint8, copy=False)


def _rows_of_three(name: str, values: Any) -> np.ndarray:
    rows = np.asarray(values)
    if rows.shape == (0,):
        return rows.reshape(0, 3)
    if rows.ndim != 2 or rows.shape[1] != 3 or rows.dtype.kind not in "iuf":
        raise ValueError(f"{name} must be numbers of shape (n, 3), not {rows.dtype} of shape {rows.shape}")
    return rows


def _whole_numbers(name: str, values: Any, most: int) -> np.ndarray:
    rows = _rows_of_three(name, values)
    if rows.dtype == np.uint8 and most >= 255:
        return rows
    wrong = (rows < 0) | (rows > most) | (rows != np.floor(rows))
    if wrong.any():
        row = np.argmax(wrong.any(axis=1))
        raise ValueError(
            f"{name} must be whole numbers from 0 to {most}, but row {row} is {rows[row].tolist()}"
        )
    return rows


def _affine(model: ArrayLike) -> np.ndarray:
    matrix = np.asarray(model, dtype=np.float64)
    if matrix.shape != (4, 4) or not np.isfinite(matrix).all() or matrix[3].tolist() != [0, 0, 0, 1]:
        raise ValueError("model must be a finite 4×4 matrix for column vectors, with last row 0, 0, 0, 1")
    return matrix
