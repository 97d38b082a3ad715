import numpy as np


def fill(a, b, c, width, height):
    mask = np.zeros((height, width), bool)
    corners = np.float32([a, b, c])
    (ux, uy), (vx, vy) = corners[1:] - corners[0]
    area = ux * vy - uy * vx
    x0, y0 = np.maximum(np.floor(corners.min(axis=0)), 0).astype(int)
    x1, y1 = np.minimum(np.ceil(corners.max(axis=0)), (width, height)).astype(int)
    if abs(area) < 1e-6 or x1 <= x0 or y1 <= y0:
        return mask
    ys, xs = np.mgrid[y0:y1, x0:x1].astype(np.float32) + 0.5
    qx, qy = xs - corners[0, 0], ys - corners[0, 1]
    s, t = (qx * vy - qy * vx) / area, (ux * qy - uy * qx) / area
    mask[y0:y1, x0:x1] = (s >= 0) & (t >= 0) & (s + t <= 1)
    return mask
