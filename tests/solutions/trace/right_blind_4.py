from collections import OrderedDict

import numpy as np


def trace(corner, model, view, projection, width, height):
    world = model[:3, :3] @ corner + model[:3, 3]
    v = view[:3, :3] @ world + view[:3, 3]
    clip = projection[:, :3] @ v + projection[:, 3]
    out = OrderedDict(world=world, view=tuple(v), clip=tuple(clip), ndc=None, pixel=None)
    if -v[2] > 0.1 - 1e-9:
        ndc = clip / clip[3]
        port = np.array([[width / 2, 0, 0, width / 2], [0, -height / 2, 0, height / 2]])
        out.update(ndc=tuple(ndc[:3]), pixel=np.floor(port @ ndc + 0.5).astype(np.int32))
    return out
