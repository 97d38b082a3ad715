import numpy as np


def draw(triangles, colors, width, height):
    """28.4 fixed point with the top-left rule, and a float32 buffer under a float64 z."""
    picture = np.tile(np.uint8([24, 26, 30]), (height, width, 1))
    depth = np.full((height, width), 2, np.float32)
    y, x = np.mgrid[:height, :width] * 16 + 8
    for triangle, color in zip(triangles, colors, strict=True):
        corners = [(round(px * 16), round(py * 16), pz) for px, py, pz in triangle]
        a, b, c = corners
        area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        if area == 0:
            continue
        if area < 0:
            b, c, area = c, b, -area
        inside, z = True, 0
        for start, end, across in (b, c, a), (c, a, b), (a, b, c):
            dx, dy = end[0] - start[0], end[1] - start[1]
            value = dx * (y - start[1]) - dy * (x - start[0])
            inside = inside & (value >= (0 if dy < 0 or (dy == 0 and dx > 0) else 1))
            z = z + value / area * across[2]
        nearer = inside & (z < depth)
        picture[nearer], depth[nearer] = color, z[nearer]
    return picture, depth
