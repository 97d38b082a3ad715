import numpy as np


def draw(triangles, colors, width, height):
    """Nearest first, on pixels that are still free. Corners are 28.4 fixed point, with the top-left rule."""
    picture = np.tile(np.uint8([24, 26, 30]), (height, width, 1))
    free = np.ones((height, width), bool)
    y, x = np.mgrid[:height, :width] * 16 + 8
    for i in sorted(range(len(triangles)), key=lambda i: triangles[i, :, 2].sum()):
        a, b, c = np.rint(triangles[i, :, :2] * 16).astype(int)
        if (b[0] - a[0]) * (c[1] - a[1]) < (b[1] - a[1]) * (c[0] - a[0]):
            b, c = c, b
        inside = free.copy()
        for start, end in (b, c), (c, a), (a, b):
            dx, dy = end - start
            inside &= dx * (y - start[1]) - dy * (x - start[0]) >= (
                0 if dy < 0 or (dy == 0 and dx > 0) else 1
            )
        picture[inside] = colors[i]
        free &= ~inside
    return picture
