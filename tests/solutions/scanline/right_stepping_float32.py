import numpy as np


def walk(p, q):
    """The crossing in each row, found by adding the slope."""
    if p[1] == q[1]:
        return {}
    slope = (q[0] - p[0]) / (q[1] - p[1])
    first = int(np.ceil(p[1] - 0.5))
    x = p[0] + slope * (first + 0.5 - p[1])
    crossings = {}
    for y in range(first, int(np.ceil(q[1] - 0.5))):
        crossings[y] = x
        x += slope
    return crossings


def runs(a, b, c, width, height):
    top, mid, low = sorted(np.float32([a, b, c]), key=lambda p: p[1])
    long, short = walk(top, low), walk(top, mid) | walk(mid, low)
    rows = [y for y in long if 0 <= y < height]
    ends = np.sort(np.reshape([(long[y], short[y]) for y in rows], (-1, 2)))
    return np.column_stack([rows, np.ceil(ends - 0.5).clip(0, width)])
