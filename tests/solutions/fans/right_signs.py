def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def fan(face):
    return [(face[0], face[i], face[i + 1]) for i in range(1, len(face) - 1)]


def good_starts(polygon):
    n = len(polygon)
    good = []
    for k in range(n):
        values = [edge(polygon[k], polygon[(k + i) % n], polygon[(k + i + 1) % n]) for i in range(1, n - 1)]
        if all(v > 0 for v in values) or all(v < 0 for v in values):
            good.append(k)
    return good
