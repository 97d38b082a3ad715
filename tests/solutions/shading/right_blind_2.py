import math


def lambert(color, normal, light):
    c = sum(a * b for a, b in zip(normal, light, strict=False)) / (math.hypot(*normal) * math.hypot(*light))
    if c < 0:
        c = 0
    return tuple(int(int(v) * (0.25 + 0.75 * c)) for v in color)
