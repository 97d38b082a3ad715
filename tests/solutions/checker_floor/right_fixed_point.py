import numpy as np


def draw(triangles, w, uv, width, height):
    """Corners snapped to 28.4, whole-number edge values, and no division by the area."""
    picture = np.full((height, width, 3), (24, 26, 30), np.uint8)
    ys, xs = np.indices((height, width)) * 16 + 8
    for i, (a, b, c) in enumerate(np.rint(triangles * 16).astype(int)):
        sides = (b, c), (c, a), (a, b)
        parts = np.dstack([(q[0] - p[0]) * (ys - p[1]) - (q[1] - p[1]) * (xs - p[0]) for p, q in sides])
        inside = (parts >= 0).all(axis=2) | (parts <= 0).all(axis=2)
        shares = parts[inside] / w[i]
        u, v = (shares @ uv[i]).T // shares.sum(axis=1)
        picture[inside] = np.where((u + v)[:, None] % 2, (60, 90, 130), (230, 220, 200))
    return picture
