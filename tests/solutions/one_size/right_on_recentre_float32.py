import numpy as np

from exercises.winding.winding import recentre


def one_size(corners):
    moved = np.array(recentre(corners.astype(np.float32)), np.float32)
    moved *= 1.5 / np.sqrt((moved**2).sum(axis=1).max())
    return moved
