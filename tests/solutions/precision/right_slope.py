import numpy as np

STEP = 2.0**-24


def ndc_depth(depth, near, far):
    return 2 * (1 / near - 1 / depth) / (1 / near - 1 / far) - 1


def fights(depth, gap, near, far):
    return np.float32(ndc_depth(depth, near, far)) == np.float32(ndc_depth(depth + gap, near, far))


def safe_offset(depth, near, far):
    slope = 2 * far * near / (far - near) / depth**2
    return 8 * STEP / slope
