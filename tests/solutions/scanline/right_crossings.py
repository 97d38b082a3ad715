import math


def runs(a, b, c, width, height):
    found = []
    for y in range(height):
        centre = y + 0.5
        xs = [
            p[0] + (centre - p[1]) * (q[0] - p[0]) / (q[1] - p[1])
            for p, q in ((a, b), (b, c), (c, a))
            if min(p[1], q[1]) <= centre < max(p[1], q[1])
        ]
        if xs:
            start, stop = math.ceil(min(xs) - 0.5), math.floor(max(xs) - 0.5) + 1
            found.append((y, max(start, 0), min(stop, width)))
    return found
