import numpy as np

from exercises.edge.edge import edge


def fill(a, b, c, width, height):
    a, b, c = (np.rint(corner * 16) for corner in (a, b, c))
    mask = np.zeros((height, width), bool)
    if round(edge(a, b, c)) == 0:
        return mask
    if edge(a, b, c) < 0:
        a, b = b, a
    sides = [(b, c), (c, a), (a, b)]
    biases = [0 if (q[1], p[0]) < (p[1], q[0]) else -1 for p, q in sides]
    for y, x in np.ndindex(height, width):
        centre = np.array([x + 0.5, y + 0.5]) * 16
        values = [round(edge(p, q, centre)) for p, q in sides]
        mask[y, x] = all(value + bias >= 0 for value, bias in zip(values, biases, strict=True))
    return mask
