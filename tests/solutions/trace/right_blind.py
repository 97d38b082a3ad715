import numpy as np


def trace(corner, model, view, projection, width, height):
    model, view, projection = (np.float32(m).T for m in (model, view, projection))
    row = np.array([*corner, 1], np.float32)
    seen = row @ model @ view
    clip = seen @ projection
    ndc = pixel = None
    if clip[3] > 1e-6 and clip[2] / clip[3] >= -1 - 1e-6:
        ndc = clip[:3] / (clip[3] + 1e-9)
        port = np.float32([[width / 2, 0, width / 2], [0, -height / 2, height / 2]])
        pixel = tuple(np.floor(port @ np.float32([ndc[0], ndc[1], 1]) + 0.5))
    return {"pixel": pixel, "ndc": ndc, "clip": tuple(clip), "view": tuple(seen[:3] / seen[3])}
