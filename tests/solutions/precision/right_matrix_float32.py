import numpy as np

from exercises.projection.projection import perspective


def ndc_depth(depth, near, far):
    clip = np.array(perspective(1.0, 1.0, near, far)) @ [0, 0, -depth, 1]
    return np.float32(clip[2] / clip[3])


def fights(depth, gap, near, far):
    return ndc_depth(depth + gap, near, far) <= ndc_depth(depth, near, far)


def safe_offset(depth, near, far):
    wall = ndc_depth(depth, near, far)
    low, high = 0, depth / 2
    for _ in range(60):
        middle = (low + high) / 2
        if wall - ndc_depth(depth - middle, near, far) >= 4 * np.spacing(wall):
            high = middle
        else:
            low = middle
    return high
