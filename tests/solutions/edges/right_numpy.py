import numpy as np


def all_sides(faces):
    return np.concatenate([np.column_stack([face, np.roll(face, 1)]) for face in faces])


def edges(faces):
    return np.unique(np.sort(all_sides(faces), axis=1), axis=0)


def work(corner_count, faces):
    sides = all_sides(faces)
    return {"by_edges": np.array([corner_count, len(edges(faces))]), "by_faces": (sides.size, len(sides))}
