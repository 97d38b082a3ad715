"""Ways of getting perspective-correct blending wrong, for keys. Each has the signature of `interpolate`."""

from collections.abc import Callable

import numpy as np

from reference.triangle import blend

Array = np.ndarray
Interpolate = Callable[[Array, Array, Array], Array]


def with_powers(on_values: int, on_ones: int, last: int) -> Interpolate:
    """The blend of value·w^on_values, times the blend of w^on_ones to the power `last`.

    (-1, -1, -1) is right.
    """

    def interpolate(weights: Array, w: Array, values: Array) -> Array:
        return blend(weights * w**on_values, values) * (weights * w**on_ones).sum(axis=0) ** last

    return interpolate


AFFINE = [with_powers(0, 0, 0)]
NO_FINAL_DIVIDE = [with_powers(-1, 0, 0)]
MULTIPLIES_BY_W = [with_powers(1, 1, -1), with_powers(1, 0, 0), with_powers(1, -1, -1), with_powers(1, -1, 1)]
USES_BLENDED_W = [with_powers(-1, 1, -1), with_powers(-1, 1, 1), with_powers(0, 1, -1)]
FINAL_MULTIPLY = [with_powers(-1, -1, 1)]
VALUES_NOT_DIVIDED = [with_powers(0, -1, -1)]
