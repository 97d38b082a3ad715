import math


def mul(m, v):
    return [sum(float(m[i][j]) * v[j] for j in range(4)) for i in range(4)]


def nearest(x):
    return int(math.copysign(math.floor(abs(x) + 0.5), x))


def trace(corner, model, view, projection, width, height):
    v = mul(view, mul(model, [*list(corner), 1]))
    x, y, z, w = mul(projection, v)
    ndc = pixel = None
    if -v[2] >= 0.1:
        ndc = [x / w, y / w, z / w]
        pixel = [nearest(width * (1 + ndc[0]) / 2), nearest(height * (1 - ndc[1]) / 2)]
    return {"pixel": pixel, "ndc": ndc, "clip": [x, y, z, w], "view": v[:3]}
