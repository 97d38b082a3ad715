import struct

import numpy as np

STEP = 2.0**-24


def ndc_depth(depth, near, far):
    m = np.array([[-(far + near) / (far - near), -2 * far * near / (far - near)], [-1, 0]])
    z, w = m @ [-depth, 1]
    return z / w


def fights(depth, gap, near, far):
    return struct.pack("f", ndc_depth(depth, near, far)) == struct.pack(
        "f", ndc_depth(depth + gap, near, far)
    )


def safe_offset(depth, near, far):
    o = 1e-12
    while ndc_depth(depth, near, far) - ndc_depth(depth - o, near, far) < 4 * STEP:
        o *= 2
    return o
