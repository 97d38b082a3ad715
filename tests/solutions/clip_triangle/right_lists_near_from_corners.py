import numpy as np


def clip_triangle(a, b, c):
    corners = np.array([a, b, c])
    slope, offset = np.polyfit(corners[:, 3], corners[:, 2], 1)
    near = -offset / (slope + 1)
    ins = [p for p in corners if p[3] >= near]
    outs = [p for p in corners if p[3] < near]

    def cut(p, q):
        return p + (near - p[3]) / (q[3] - p[3]) * (q - p)

    if len(ins) == 1:
        pieces = [[ins[0], cut(ins[0], outs[0]), cut(ins[0], outs[1])]]
    elif len(ins) == 2:
        first, second = cut(ins[0], outs[0]), cut(ins[1], outs[0])
        pieces = [[ins[0], ins[1], first], [ins[1], second, first]]
    else:
        return [ins] if ins else []
    flipped = (a[3] >= near) == (c[3] >= near)
    return [piece[::-1] if flipped else piece for piece in pieces]
