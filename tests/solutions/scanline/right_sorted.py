import math


def x_at(p, q, y):
    return p[0] + (q[0] - p[0]) / (q[1] - p[1]) * (y - p[1])


def runs(a, b, c, width, height):
    top, mid, low = sorted((a.tolist(), b.tolist(), c.tolist()), key=lambda p: p[1])
    first, end = math.ceil(top[1] - 0.5), math.ceil(low[1] - 0.5)
    for y in range(max(first, 0), min(end, height)):
        long = x_at(top, low, y + 0.5)
        short = x_at(top, mid, y + 0.5) if y + 0.5 < mid[1] else x_at(mid, low, y + 0.5)
        left, right = sorted((long, short))
        yield y, max(round(left), 0), min(round(right), width)
