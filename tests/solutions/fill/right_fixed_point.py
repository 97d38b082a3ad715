import numpy as np


def fill(a, b, c, width, height):
    """28.4 fixed point, with each edge value stepped along the row."""
    mask = np.zeros((height, width), np.uint8)
    points = [(round(x * 16), round(y * 16)) for x, y in (a, b, c)]
    sides = list(zip(points, points[1:] + points[:1], strict=True))
    if sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in sides) == 0:
        return mask
    steps = [16 * (y0 - y1) for (_, y0), (_, y1) in sides]
    for y in range(height):
        values = [(x1 - x0) * (16 * y + 8 - y0) - (y1 - y0) * (8 - x0) for (x0, y0), (x1, y1) in sides]
        for x in range(width):
            mask[y, x] = min(values) >= 0 or max(values) <= 0
            values = [value + step for value, step in zip(values, steps, strict=True)]
    return mask
