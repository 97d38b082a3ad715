import numpy as np


def recentre(corners):
    corners -= corners.mean(axis=0)
    return corners


def face_normal(corners, face):
    p = corners[face]
    return np.cross(p[1:-1] - p[0], p[2:] - p[0]).sum(axis=0)


def fix_winding(corners, faces):
    c = recentre(corners)
    return [f[::-1] if face_normal(c, f) @ c[f].mean(axis=0) < -1e-9 else f for f in faces]
