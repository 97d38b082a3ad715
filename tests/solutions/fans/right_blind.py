import numpy as np


def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def fan(f):
    o = []
    while len(f) > 2:
        o.append(f[:3])
        f.pop(1)
    return o


def good_starts(P):
    P = np.float32(P)
    n = len(P)
    out = []
    for k in range(n):
        e = [edge(P[i], P[j], P[lo]) for i, j, lo in fan([(k + i) % n for i in range(n)])]
        if all(x > 0 for x in e) or all(x < 0 for x in e):
            out.append(k)
    return tuple(out)
