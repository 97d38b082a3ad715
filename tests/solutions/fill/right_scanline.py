import math

import numpy as np


def fill(a, b, c, width, height):
    mask = np.zeros((height, width), bool)
    (x0, y0), (x1, y1), (x2, y2) = sorted((corner.tolist() for corner in (a, b, c)), key=lambda p: p[1])
    if abs((x1 - x0) * (y2 - y0) - (y1 - y0) * (x2 - x0)) < 1e-6:
        return mask
    for (xa, ya), (xb, yb) in ((x0, y0), (x1, y1)), ((x1, y1), (x2, y2)):
        if ya == yb:
            continue
        first = math.ceil(ya - 0.5)
        long_slope, short_slope = (x2 - x0) / (y2 - y0), (xb - xa) / (yb - ya)
        long, short = x0 + long_slope * (first + 0.5 - y0), xa + short_slope * (first + 0.5 - ya)
        for y in range(first, math.floor(yb - 0.5) + 1):
            if 0 <= y < height:
                left, right = sorted((long, short))
                mask[y, max(math.ceil(left - 0.5), 0) : max(math.floor(right + 0.5), 0)] = True
            long, short = long + long_slope, short + short_slope
    return mask
