import numpy as np


def fill(a, b, c, width, height):
    """An edge is a left or a top edge when its inward normal points right, or straight down."""
    a, b, c = np.float32([a, b, c])
    area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    mask = np.full((height, width), abs(area) >= 1e-6)
    ys, xs = np.indices((height, width), np.float32) + 0.5
    for p, q in (a, b), (b, c), (c, a):
        nx, ny = np.sign(area) * (p[1] - q[1]), np.sign(area) * (q[0] - p[0])
        value = nx * (xs - p[0]) + ny * (ys - p[1])
        keeps = nx > 0 or (nx == 0 and ny > 0)
        mask &= (value > 0) | ((value == 0) & keeps)
    return mask
