import numpy as np


def lambert(color, normal, light):
    n = normal / np.linalg.norm(normal)
    toward = light / np.linalg.norm(light)
    b = 0.25 + 0.75 * max(n @ toward, 0)
    return (color * b).astype(np.uint8)
