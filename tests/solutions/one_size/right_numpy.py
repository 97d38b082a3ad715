import numpy as np


def one_size(corners):
    centred = corners - corners.mean(axis=0)
    return centred * 1.5 / np.linalg.norm(centred, axis=1).max()
