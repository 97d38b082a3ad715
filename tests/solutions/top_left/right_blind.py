import numpy as np


def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def tl(s, e):
    dx = e[0] - s[0]
    dy = e[1] - s[1]
    return (dy == 0 and dx > 0) or dy < 0


def fill(a, b, c, width, height):
    m = np.zeros((height, width), bool)
    t = edge(a, b, c)
    if abs(t) < 1e-6:
        return m
    if t < 0:
        b, c = c, b
    x0 = max(0, round(-0.5 + min(a[0], b[0], c[0])))
    x1 = min(width - 1, round(max(a[0], b[0], c[0])))
    y0 = max(0, round(-0.5 + min(a[1], b[1], c[1])))
    y1 = min(height - 1, round(max(a[1], b[1], c[1])))
    es = [(a, b), (b, c), (c, a)]
    row = [edge(s, e, (x0 + 0.5, y0 + 0.5)) - (0 if tl(s, e) else 1e-9) for s, e in es]
    for y in range(y0, y1 + 1):
        w = row[:]
        for x in range(x0, x1 + 1):
            if min(w) >= 0:
                m[y, x] = True
            w = [k - (e[1] - s[1]) for k, (s, e) in zip(w, es, strict=False)]
        row = [k + (e[0] - s[0]) for k, (s, e) in zip(row, es, strict=False)]
    return m
