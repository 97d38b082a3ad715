import numpy as np

NEAR = 0.1


def trace(corner, model, view, projection, width, height):
    seen = np.float32(view) @ (np.float32(model) @ np.float32([*corner, 1]))
    x, y, z, w = clip = np.float32(projection) @ seen
    stages = {"view": seen[:3], "clip": clip, "ndc": None, "pixel": None}
    if w - NEAR >= 0:
        stages["ndc"] = x / w, y / w, z / w
        stages["pixel"] = round((w + x) / (2 * w) * width), round((w - y) / (2 * w) * height)
    return stages
