import numpy as np

NEAR = 0.1


def clip_near_w(a, b, near):
    a, b = np.float32([a, b])
    if a[3] < near and b[3] < near:
        return None
    if a[3] < near:
        a = a + (near - a[3]) / (b[3] - a[3]) * (b - a)
    elif b[3] < near:
        b = b + (near - b[3]) / (a[3] - b[3]) * (a - b)
    return a, b


def clip_near(a, b):
    return clip_near_w(a, b, NEAR)
