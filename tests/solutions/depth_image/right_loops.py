import numpy as np


def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def depth_image(triangles, depth_test, width, height):
    depth = np.zeros((height, width))
    for a, b, c in triangles.tolist():
        area = edge(a, b, c)
        xs, ys, _ = zip(a, b, c, strict=True)
        for y in range(max(0, int(min(ys))), min(height, int(max(ys)) + 1)):
            for x in range(max(0, int(min(xs))), min(width, int(max(xs)) + 1)):
                p = (x + 0.5, y + 0.5)
                ka, kb, kc = edge(b, c, p) / area, edge(c, a, p) / area, edge(a, b, p) / area
                z = ka * a[2] + kb * b[2] + kc * c[2]
                if min(ka, kb, kc) >= 0 and (not depth_test or z > depth[y, x]):
                    depth[y, x] = z
    return depth.astype(np.uint8)
