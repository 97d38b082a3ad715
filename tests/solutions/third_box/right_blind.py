BACKGROUND = (24, 26, 30)
CLEAR_DEPTH = 2.0


def third_box(low, high):
    x, y, z = [float(v) for v in (low + high) / 2]
    y = float(low[1])
    return {
        "low": (x - 1, y - 1, z - 9),
        "high": (x + 1, y - 0.05, z + 9.5),
        "eye": [x, y + 2, z + 10],
        "target": [x, y + 0.1, z],
    }
