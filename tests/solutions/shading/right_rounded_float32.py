import numpy as np


def lambert(color, normal, light):
    n, v = np.float32([normal, light])
    diffuse = np.clip(n @ v / np.sqrt((n @ n) * (v @ v)), 0, 1)
    base = color.astype(np.float32) / 255
    return np.rint(255 * (base / 4 + base * diffuse * 3 / 4)).astype(int)
