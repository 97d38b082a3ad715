import math


def times(m, v):
    return [sum(float(m[row][k]) * v[k] for k in range(4)) for row in range(4)]


def nearest(value):
    return int(math.copysign(math.floor(abs(value) + 0.5), value))


def trace(corner, model, view, projection, width, height):
    world = times(model, [*corner.tolist(), 1])
    seen = times(view, world)
    x, y, z, w = times(projection, seen)
    result = {"view": seen[:3], "clip": [x, y, z, w], "ndc": None, "pixel": None}
    near = projection[2][3] / (projection[2][2] - 1)
    if w >= near:
        x, y, z = x / w, y / w, z / w
        result["ndc"] = x, y, z
        result["pixel"] = nearest((x + 1) * width / 2), nearest((1 - y) * height / 2)
    return result
