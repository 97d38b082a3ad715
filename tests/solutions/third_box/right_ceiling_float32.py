import numpy as np


def third_box(low, high):
    """A ceiling that is met second from below, and reaches almost to the plane of the eye."""
    low, high = low.astype(np.float32), high.astype(np.float32)
    middle = (low + high) / 2
    above = np.float32([middle[0], high[1], middle[2]])
    return {
        "low": above + np.float32([-5, 0.01, -0.5]),
        "high": above + np.float32([19, 0.04, 0.5]),
        "eye": middle + np.float32([10, -10, 0]),
        "target": middle,
    }
