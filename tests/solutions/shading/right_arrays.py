import numpy as np


def lambert(color, normal, light):
    n = normal / np.linalg.norm(normal)
    to_light = light / np.linalg.norm(light)
    brightness = 0.25 + 0.75 * max(n @ to_light, 0)
    return (color * brightness).astype(np.uint8)
