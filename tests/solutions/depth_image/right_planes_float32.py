import numpy as np


def depth_image(triangles, depth_test, width, height):
    depth = np.zeros((height, width), np.float32)
    ys, xs = np.indices((height, width), np.float32) + 0.5
    centres = np.dstack([xs, ys, np.ones_like(xs)])
    for corners in np.float32(triangles):
        to_weights = np.linalg.inv(np.insert(corners[:, :2], 2, 1, axis=1))
        inside = (centres @ to_weights >= 0).all(axis=2)
        z = centres @ (to_weights @ corners[:, 2])
        depth = np.where(inside, np.maximum(z, depth) if depth_test else z, depth)
    return np.uint8(depth)
