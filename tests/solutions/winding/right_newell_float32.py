import numpy as np


def recentre(corners):
    points = corners.astype(np.float32)
    return points - np.sum(points, axis=0) / len(points)


def face_normal(corners, face):
    points = corners[face].astype(np.float32)
    return np.cross(points, np.roll(points, -1, axis=0)).sum(axis=0)


def fix_winding(corners, faces):
    middle = np.mean(corners, axis=0)
    outward = [face_normal(corners, face) @ (corners[face[0]] - middle) > 0 for face in faces]
    return [face if ok else face[:1] + face[:0:-1] for face, ok in zip(faces, outward, strict=True)]
