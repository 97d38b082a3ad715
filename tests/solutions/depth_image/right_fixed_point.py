import numpy as np


def depth_image(triangles, depth_test, width, height):
    """Corners snapped to 28.4, and greys rounded to the nearest level."""
    grey = np.zeros((height, width), np.uint8)
    ys, xs = np.indices((height, width)) * 16 + 8
    for corners in triangles:
        a, b, c = np.rint(corners[:, :2] * 16).astype(int)
        sides = (b, c), (c, a), (a, b)
        parts = np.dstack([(q[0] - p[0]) * (ys - p[1]) - (q[1] - p[1]) * (xs - p[0]) for p, q in sides])
        z = np.rint(parts @ corners[:, 2] / parts.sum(axis=2))
        taken = (parts >= 0).all(axis=2) | (parts <= 0).all(axis=2)
        if depth_test:
            taken &= z > grey
        grey[taken] = z[taken]
    return grey
