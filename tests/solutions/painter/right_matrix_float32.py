import numpy as np


def draw(triangles, colors, width, height):
    triangles = triangles.astype(np.float32)
    picture = np.full((height, width, 3), (24, 26, 30), np.uint8)
    y, x = np.mgrid[:height, :width] + 0.5
    centres = np.dstack([x, y, np.ones_like(x)]).astype(np.float32)
    keys = triangles[:, :, 2].mean(axis=1)
    for i in np.argsort(keys)[::-1]:
        corners = np.column_stack([triangles[i, :, :2], np.ones(3, np.float32)])
        if abs(np.linalg.det(corners)) >= 1e-6:
            weights = centres @ np.linalg.inv(corners)
            picture[(weights >= 0).all(axis=2)] = colors[i]
    return picture
