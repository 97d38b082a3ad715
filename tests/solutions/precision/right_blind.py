import numpy as np


def ndc_depth(depth, near, far):
    return 2 * (1 / near - 1 / depth) / (1 / near - 1 / far) - 1


def fights(depth, gap, near, far):
    z = np.float32([ndc_depth(d, near, far) for d in (depth, depth + gap)])
    return int(z[1] - z[0] < np.spacing(z[0]))


def safe_offset(depth, near, far):
    z = np.float32(ndc_depth(depth, near, far))
    for _ in range(32):
        z = np.nextafter(z, np.float32(0))
    return depth - 2 * far * near / (far + near - float(z) * (far - near))
