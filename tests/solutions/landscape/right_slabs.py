import math

import numpy as np


def fog(picture, depth, sky, start, end):
    result = np.empty_like(picture)
    for y, row in enumerate(depth.tolist()):
        for x, z in enumerate(row):
            w = 20 / (100.1 - z * 99.9)
            thickness = 1 if z == 2 else min(max((w - start) / (end - start), 0), 1)
            for k in range(3):
                result[y, x, k] = int(int(picture[y, x, k]) * (1 - thickness) + int(sky[k]) * thickness) % 256
    return result


def pick(blocks, eye, direction):
    best, soonest = None, math.inf
    for block in np.argwhere(blocks).tolist():
        enters, leaves = 0, math.inf
        for wall, origin, step in zip(block, eye.tolist(), direction.tolist(), strict=True):
            if step != 0:
                t0, t1 = sorted([(wall - origin) / step, (wall + 1 - origin) / step])
                enters, leaves = max(enters, t0), min(leaves, t1)
            elif not wall <= origin <= wall + 1:
                leaves = -math.inf
        if enters <= leaves and enters < soonest:
            best, soonest = tuple(block), enters
    return best
