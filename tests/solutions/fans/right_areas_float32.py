import numpy as np


def fan(face):
    return np.column_stack([np.full(len(face) - 2, face[0]), face[1:-1], face[2:]])


def good_starts(polygon):
    """A fan is right when its triangles' areas add up to no more than the polygon's."""
    points = polygon.astype(np.float32)
    arms = points[None] - points[:, None]
    after = np.roll(arms, -1, axis=1)
    areas = arms[..., 0] * after[..., 1] - arms[..., 1] * after[..., 0]
    return np.flatnonzero(np.isclose(abs(areas).sum(axis=1), abs(areas.sum(axis=1))))
