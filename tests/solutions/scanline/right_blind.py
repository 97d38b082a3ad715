import math


def runs(a, b, c, width, height):
    a, b, c = sorted([a.tolist(), b.tolist(), c.tolist()], key=lambda p: p[1])
    out = []

    def X(p, q, h):
        return p[0] + (h - p[1]) * (q[0] - p[0]) / (q[1] - p[1])

    for y in range(max(0, math.ceil(a[1] - 0.5)), min(height, math.ceil(c[1] - 0.5))):
        h = y + 0.5
        u = X(a, c, h)
        v = X(a, b, h) if h < b[1] else X(b, c, h)
        lo, r = sorted([u, v])
        out.append((y, max(0, math.ceil(lo - 0.5)), min(width, math.ceil(r - 0.5))))
    return out
