import math

import numpy as np

BACKGROUND = (24, 26, 30)
CLEAR_DEPTH = 2.0

NEAR, FAR = 0.1, 100.0


def fog(picture, depth, sky, start, end):
    z = depth.astype(np.float32)
    w = 2 * FAR * NEAR / (FAR + NEAR - z * (FAR - NEAR))
    t = np.clip((w - start) / (end - start), 0, 1)
    t[depth == CLEAR_DEPTH] = 1
    c = picture.astype(float)
    return (c + t[..., None] * (sky - c)).astype(np.uint8)


def pick(blocks, eye, direction):
    d = direction / np.linalg.norm(direction)
    cell = [math.floor(v) for v in eye]
    nxt = [(cell[k] + (d[k] > 0) - eye[k]) / d[k] if d[k] else math.inf for k in range(3)]
    t = 0
    while t < 102:
        if all(0 <= cell[k] < blocks.shape[k] for k in range(3)) and blocks[tuple(cell)]:
            return tuple(cell)
        k = nxt.index(min(nxt))
        t = nxt[k]
        cell[k] += 1 if d[k] > 0 else -1
        nxt[k] += 1 / abs(d[k])
    return None
