import numpy as np


def clip_triangle(a, b, c):
    pts = [a, b, c]
    out = []
    for i in range(3):
        p, q = pts[i], pts[(i + 1) % 3]
        dp, dq = p[2] + p[3], q[2] + q[3]
        if dp >= 0:
            out.append(p)
        if (dp >= 0) != (dq >= 0):
            t = dp / (dp - dq)
            out.append(p + t * (q - p))
    return [np.array([out[0], out[i], out[i + 1]]) for i in range(1, len(out) - 1)]
