import math


def runs(a, b, c, width, height):
    t, m, b = sorted([p.tolist() for p in (a, b, c)], key=lambda p: p[1])
    out = []
    sl = (b[0] - t[0]) / (b[1] - t[1])
    for p, q in ((t, m), (m, b)):
        if p[1] == q[1]:
            continue
        s = (q[0] - p[0]) / (q[1] - p[1])
        y0 = max(0, math.floor(p[1] + 0.5))
        y1 = min(height, math.floor(q[1] + 0.5))
        xa = t[0] + (y0 + 0.5 - t[1]) * sl
        xb = p[0] + (y0 + 0.5 - p[1]) * s
        for y in range(y0, y1):
            start = max(0, math.ceil(min(xa, xb) - 0.5))
            stop = min(width, math.floor(max(xa, xb) - 0.5) + 1)
            if start < stop:
                out.append([y, start, stop])
            xa += sl
            xb += s
    return out
