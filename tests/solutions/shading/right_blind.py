import numpy as np


def lambert(color, normal, light):
    normal /= np.linalg.norm(normal)
    light /= np.linalg.norm(light)
    k = 0.25 + 0.75 * max(normal @ light, 0)
    return (color * k).astype(np.uint8)
