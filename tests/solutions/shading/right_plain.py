import math


def lambert(color, normal, light):
    dot = sum(n * v for n, v in zip(normal.tolist(), light.tolist(), strict=True))
    cosine = dot / math.hypot(*normal) / math.hypot(*light)
    cosine = min(1, max(0, cosine))
    return tuple(int(channel * (0.25 + 0.75 * cosine)) for channel in color.tolist())
