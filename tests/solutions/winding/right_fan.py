import numpy as np


def recentre(corners):
    return corners - corners.mean(axis=0)


def face_normal(corners, face):
    a = corners[face[0]]
    total = np.zeros(3)
    for i in range(1, len(face) - 1):
        total += np.cross(corners[face[i]] - a, corners[face[i + 1]] - a)
    return total


def fix_winding(corners, faces):
    corners = recentre(corners)
    fixed = []
    for face in faces:
        if np.dot(face_normal(corners, face), corners[face].mean(axis=0)) < 0:
            face = face[::-1]
        fixed.append(face)
    return fixed
