import numpy as np


def trace(corner, model, view, projection, width, height):
    point = np.append(corner, 1.0)
    seen = view @ model @ point
    clip = projection @ seen
    if clip[2] + clip[3] < 0:
        return {"view": seen[:3], "clip": clip, "ndc": None, "pixel": None}
    ndc = clip[:3] / clip[3]
    x = (ndc[0] / 2 + 0.5) * width
    y = (0.5 - ndc[1] / 2) * height
    return {"view": seen[:3], "clip": clip, "ndc": ndc, "pixel": (round(x), round(y))}
