import math

import numpy as np
from PIL import Image


def draw(triangles, colors, width, height):
    picture = Image.new("RGB", (width, height), (24, 26, 30))
    depth = [[2.0] * width for _ in range(height)]
    for triangle, color in zip(triangles, colors.tolist(), strict=True):
        top, middle, bottom = triangle[np.argsort(triangle[:, 1])]
        if abs(np.cross(middle - top, bottom - top)[2]) < 1e-6:
            continue
        for y in range(max(math.ceil(top[1] - 0.5), 0), min(math.ceil(bottom[1] - 0.5), height)):
            short = (top, middle) if y + 0.5 < middle[1] else (middle, bottom)
            ends = [p + (q - p) * (y + 0.5 - p[1]) / (q[1] - p[1]) for p, q in (short, (top, bottom))]
            left, right = sorted(ends, key=lambda end: end[0])
            for x in range(max(math.ceil(left[0] - 0.5), 0), min(math.ceil(right[0] - 0.5), width)):
                z = left[2] + (right[2] - left[2]) * (x + 0.5 - left[0]) / (right[0] - left[0])
                if z < depth[y][x]:
                    depth[y][x] = z
                    picture.putpixel((x, y), tuple(color))
    return picture, depth
