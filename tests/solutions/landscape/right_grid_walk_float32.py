import numpy as np


def fog(picture, depth, sky, start, end):
    z = depth.astype(np.float32)
    w = -0.2002002 / (z - 1.002002)
    thickness = np.clip((w - start) / (end - start), 0, 1)[..., None]
    result = (picture + thickness * (sky.astype(np.float32) - picture)).astype(np.uint8)
    result[depth > 1] = sky
    return result


def pick(blocks, eye, direction):
    eye, direction = eye.astype(np.float32), direction.astype(np.float32)
    cell = np.floor(eye).astype(int)
    moving = np.flatnonzero(direction)
    for _ in range(200):
        within = (cell >= 0).all() and (cell < blocks.shape).all()
        if within and blocks[tuple(cell)]:
            return cell
        axis = moving[np.argmin((cell + (direction > 0) - eye)[moving] / direction[moving])]
        cell[axis] += 1 if direction[axis] > 0 else -1
    return None
