def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def inside(a, b, c, p):
    u = edge(a, b, p)
    v = edge(b, c, p)
    w = edge(c, a, p)
    t = edge(a, b, c)
    return u / t >= 0 and v / t >= 0 and w / t >= 0
