"""Depth in float32. The lesson is README.md, beside this file. Check with `grader check precision`.

A depth is a distance in front of the eye, and `near` and `far` are those of OpenGL's perspective matrix.
Calculate with Python's own floats, which are float64: only the depth buffer is float32.
"""

# The gap between neighbouring float32 numbers from 0.5 to 1.
STEP = 2.0**-24


def ndc_depth(depth: float, near: float, far: float) -> float:
    """The NDC z of a point at this depth, unrounded: -1 at `near` and 1 at `far`.

    The depth is above 0, but may lie outside those two, and z is then outside -1 to 1. Do not clamp it.
    """
    raise NotImplementedError


def fights(depth: float, gap: float, near: float, far: float) -> bool:
    """True if a float32 depth buffer cannot tell a surface at `depth` from one at `depth + gap`.

    They fight when their NDC z are less than STEP apart, so that both can round to one float32. Both z are
    between 0.5 and 1, and gap ≥ 0. No case is close: either they are under half a step apart and do round to
    one float32, or they are more than 3 steps apart.
    """
    raise NotImplementedError


def safe_offset(depth: float, near: float, far: float) -> float:
    """How far to lift a poster off a wall at this depth, toward the eye, so that they do not fight.

    Return a positive distance, in the same units as the depth, such that the NDC z at `depth - offset` is
    from 4 to 32 times STEP below the wall's. Any such distance is right. The wall's z is between 0.5 and 1.
    """
    raise NotImplementedError
