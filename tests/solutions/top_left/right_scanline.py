import math

import numpy as np


def fill(a, b, c, width, height):
    """Runs that include their first row and column, and not their last, obey the rule by themselves."""
    mask = np.zeros((height, width), bool)
    if abs(np.linalg.det([b - a, c - a])) < 1e-6:
        return mask
    for y in range(height):
        crossings = [
            p[0] + (q[0] - p[0]) / (q[1] - p[1]) * (y + 0.5 - p[1])
            for p, q in ((a, b), (b, c), (c, a))
            if min(p[1], q[1]) <= y + 0.5 < max(p[1], q[1])
        ]
        if crossings:
            start, stop = (max(0, math.ceil(x - 0.5)) for x in sorted(crossings))
            mask[y, start:stop] = True
    return mask
