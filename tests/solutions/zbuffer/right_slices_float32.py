import numpy as np


def draw(triangles, colors, width, height):
    picture = np.empty((height, width, 3), np.uint8)
    picture[:] = (24, 26, 30)
    depth = np.full((height, width), 2, np.float32)
    for i, corners in enumerate(triangles.astype(np.float32)):
        (ax, ay, az), (bx, by, bz), (cx, cy, cz) = corners
        area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
        x0, y0 = np.maximum(np.floor(corners[:, :2].min(axis=0)), 0).astype(int)
        x1, y1 = np.minimum(np.ceil(corners[:, :2].max(axis=0)), (width, height)).astype(int)
        if abs(area) < 1e-6 or x0 >= x1 or y0 >= y1:
            continue
        y, x = np.mgrid[y0:y1, x0:x1].astype(np.float32) + 0.5
        wa = ((cx - bx) * (y - by) - (cy - by) * (x - bx)) / area
        wb = ((ax - cx) * (y - cy) - (ay - cy) * (x - cx)) / area
        wc = 1 - wa - wb
        z = wa * az + wb * bz + wc * cz
        inside = (wa >= 0) & (wb >= 0) & (wc >= 0)
        nearer = inside & (z < depth[y0:y1, x0:x1])
        depth[y0:y1, x0:x1][nearer] = z[nearer]
        picture[y0:y1, x0:x1][nearer] = colors[i]
    return picture, depth
