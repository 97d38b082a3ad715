import numpy as np

from exercises.fill.fill import fill


def draw(triangles, colors, width, height):
    picture = np.full((height, width, 3), (24, 26, 30), np.uint8)
    for i in np.argsort(-triangles[:, :, 2].mean(axis=1)):
        picture[np.array(fill(*triangles[i, :, :2], width, height), bool)] = colors[i]
    return picture
