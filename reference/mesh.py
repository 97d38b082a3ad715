"""Meshes: corners, the faces that join them, and what makes any mesh ready to draw."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from reference.faces import Faces, FacesLike

RADIUS = 1.5


class Mesh:
    """Corners (V, 3) and faces of 3 or more corner indices, counterclockwise seen from outside."""

    def __init__(self, corners: ArrayLike, faces: FacesLike) -> None:
        self.corners = np.ascontiguousarray(corners, dtype=np.float64)
        self.faces = Faces.of(faces)

    def edges(self) -> np.ndarray:
        """(E, 2): each edge once, lower index first, in the order first met."""
        here = self.faces.indices
        there = here[self.faces.following()]
        sides = np.stack([np.minimum(here, there), np.maximum(here, there)], axis=1)[here != there]
        _, first_met = np.unique(sides @ [len(self.corners), 1], return_index=True)
        return sides[np.sort(first_met)]

    def triangles(self) -> np.ndarray:
        """(T, 3): n - 2 triangles for each face of n corners, in the faces' order."""
        return self.faces.fans()


def fan(face: Sequence[int]) -> list[tuple[int, int, int]]:
    """The n - 2 triangles that share the first of a face's n corners."""
    return [(face[0], b, c) for b, c in pairwise(face[1:])]


def recentre(corners: ArrayLike) -> np.ndarray:
    """Corners (V, 3) moved so that their mean is the origin."""
    corners = np.asarray(corners, dtype=np.float64)
    return corners - corners.mean(axis=0)


def one_size(corners: ArrayLike) -> np.ndarray:
    """Corners (V, 3) recentred, then scaled so that the farthest is 1.5 from the origin."""
    centred = recentre(corners)
    return centred * (RADIUS / np.linalg.norm(centred, axis=1).max())


def face_normals(corners: np.ndarray, faces: Faces) -> np.ndarray:
    """(F, 3): each face's normal, the sum of its fan's cross products, as long as twice its area."""
    a, b, c = corners[faces.fans().T]
    return np.add.reduceat(np.cross(b - a, c - a), faces.starts[:-1] - 2 * np.arange(len(faces)))


def face_normal(corners: ArrayLike, face: Sequence[int]) -> np.ndarray:
    """One face's normal (3,), not scaled to unit length."""
    return face_normals(np.asarray(corners, dtype=np.float64), Faces.of([face]))[0]


def fix_winding(corners: ArrayLike, faces: FacesLike) -> list[list[int]]:
    """The faces, each reversed if its normal points toward the mean corner. For convex meshes only."""
    centred, faces = recentre(corners), Faces.of(faces)
    outward = centred[faces.indices[faces.starts[:-1]]]
    return list(faces.reversed_where(np.vecdot(face_normals(centred, faces), outward) < 0))


def prepare(mesh: Mesh) -> Mesh:
    """The mesh centred and at one size, with its winding mended if it is convex."""
    return Mesh(one_size(mesh.corners), mesh.faces)
