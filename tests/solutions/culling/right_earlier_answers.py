import numpy as np

from exercises.edge.edge import edge


def faces_eye(a, b, c, eye):
    normal = np.cross(b - a, c - b)
    normal /= np.linalg.norm(normal)
    sight = (a - eye) / np.linalg.norm(a - eye)
    return not np.dot(normal, sight) >= 0


def is_front(a, b, c):
    return edge(a, b, c) < 0
