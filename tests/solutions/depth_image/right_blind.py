import numpy as np


def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def depth_image(T, test, width, height):
    m = np.zeros((height, width))
    for a, b, c in T:
        t = edge(a, b, c)
        x0 = max(0, int(min(a[0], b[0], c[0])))
        x1 = min(width - 1, int(max(a[0], b[0], c[0])))
        y0 = max(0, int(min(a[1], b[1], c[1])))
        y1 = min(height - 1, int(max(a[1], b[1], c[1])))
        for y in range(y0, y1 + 1):
            for x in range(x0, x1 + 1):
                p = (x + 0.5, y + 0.5)
                k = np.array([edge(b, c, p), edge(c, a, p), edge(a, b, p)]) / t
                if k.min() < 0:
                    continue
                z = k @ [a[2], b[2], c[2]]
                if not test or z > m[y, x]:
                    m[y, x] = z
    return [[int(v + 1e-9) for v in r] for r in m]
