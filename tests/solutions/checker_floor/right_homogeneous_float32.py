import numpy as np

COLORS = np.uint8([(230, 220, 200), (60, 90, 130), (24, 26, 30)])


def draw(triangles, w, uv, width, height):
    """Inverting the corners as they were before the divide gives each weight over its w directly."""
    shown = np.full((height, width), 2)
    ys, xs = np.indices((height, width), np.float32) + 0.5
    centres = np.dstack([xs, ys, np.ones_like(xs)])
    for corners, depths, coordinates in zip(*map(np.float32, (triangles, w, uv)), strict=True):
        shares = centres @ np.linalg.inv(np.column_stack([corners * depths[:, None], depths]))
        inside = (shares >= 0).all(axis=2)
        found = shares[inside] @ coordinates / shares[inside].sum(axis=1, keepdims=True)
        shown[inside] = np.floor(found).sum(axis=1) % 2
    return COLORS[shown]
