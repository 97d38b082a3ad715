def distance(p):
    return p[2] + p[3]


def clip_triangle(a, b, c):
    kept = []
    for p, q in ((a, b), (b, c), (c, a)):
        dp, dq = distance(p), distance(q)
        if dp >= 0:
            kept.append(p)
        if (dp >= 0) != (dq >= 0):
            t = dp / (dp - dq)
            kept.append(p + t * (q - p))
    return [(kept[0], kept[i], kept[i + 1]) for i in range(1, len(kept) - 1)]
