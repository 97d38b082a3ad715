from collections.abc import Callable
from itertools import pairwise, product
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.authoring.key import Key, close, largest, require
from grader.judge.expectation import Expectation
from grader.judge.indices import Loops
from reference import mesh, shapes

Faces = list[list[int]]

key = Key(
    hints=[
        "The mean corner is a point, with an x, a y and a z. In a convex mesh, where does it lie?",
        "A face's fan is its first corner with each pair of neighbours after it. Add their cross products,"
        " each taken between the two steps that leave the first corner.",
        "For each face, take the dot product of its normal with the step from the mean corner to one of the"
        " face's corners. Where that is negative, list the whole face backward.",
    ]
)
PYRAMID, CUBE = shapes.RAW_PYRAMID, shapes.cube()


@key.function
def recentre(corners: np.ndarray) -> np.ndarray:
    return mesh.recentre(corners)


recentre.example("recentre-pyramid", PYRAMID.corners)


@recentre.cases("recentre", 5)
def cloud(rng: Generator, index: int) -> tuple[np.ndarray]:
    corners = rng.uniform(-1, 1, (3 + 2 * index, 3)) ** 3 + rng.uniform(-2, 2, 3)
    return ((corners * 10 ** (index % 3)).round(4),)


def box_centre(corners: np.ndarray) -> np.ndarray:
    return (corners.min(axis=0) + corners.max(axis=0)) / 2


BOX_CENTRE = (
    "box-centre",
    "The middle of the bounding box is used as the centre. Use the mean of all the corners, which is"
    " somewhere else unless the mesh is symmetric.",
)
recentre.mistake(*BOX_CENTRE, lambda corners: corners - box_centre(corners))
recentre.mistake(
    "mean-over-wrong-axis",
    "The mean mixes x, y and z together. It should run down the corners and leave three numbers, one for each"
    " axis. Look at the axis that you average along.",
    lambda corners: corners - corners.mean(),
    lambda corners: corners - corners.mean(axis=1, keepdims=True),
    lambda corners: corners - corners.mean(axis=1),
)
recentre.mistake(
    "mean-added",
    "The mesh has moved twice as far from the origin. The mean corner must be taken away, not added.",
    lambda corners: corners + corners.mean(axis=0),
)


@key.function
def face_normal(corners: np.ndarray, face: list[int]) -> np.ndarray:
    return mesh.face_normal(corners, face)


@face_normal.expect
def within_rounding(value: np.ndarray, corners: np.ndarray, face: list[int]) -> Expectation:
    # Newell's formula multiplies the coordinates themselves.
    return close(value, len(face) * largest(corners) ** 2)


face_normal.example("normal-of-the-base", PYRAMID.corners, [0, 1, 2, 3])
face_normal.example("normal-of-a-side", PYRAMID.corners, [0, 1, 4])
face_normal.example("pencil-normal", CUBE.corners, [0, 1, 2, 3])
face_normal.example("first-three-in-line", ((0, 0, 1), (1, 0, 1), (3, 0, 1), (1, 2, 1)), [0, 1, 2, 3])
face_normal.example("dented", ((0, 0, 0), (2, 1, 0), (4, 0, 0), (2, 4, 0)), [0, 1, 2, 3])


@face_normal.cases("normal", 6)
def tilted_polygon(rng: Generator, index: int) -> tuple[np.ndarray, list[int]]:
    size = 3 + index
    angles = (np.arange(size) + rng.uniform(0, 0.5, size)) * 2 * np.pi / size
    radii = rng.uniform(0.8, 1.2, size)
    radii[1] *= 0.2 if index > 2 else 1
    outline = np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])
    corners, face = rng.uniform(-1, 1, (size + 2, 3)), rng.permutation(size + 2)[:size]
    corners[face] = outline @ np.linalg.qr(rng.normal(size=(3, 3)))[0][:2] + rng.uniform(-1, 1, 3)
    return corners.round(3), face.tolist()


def crosses(corners: np.ndarray, face: list[int]) -> np.ndarray:
    return np.array([face_normal(corners, triangle) for triangle in mesh.fan(face)])


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


FIRST_THREE = (
    "first-three-corners",
    "A normal comes from the face's first three corners alone. They may lie in a line or at a dent, so add"
    " up the cross products of the whole fan.",
)
face_normal.mistake(
    *FIRST_THREE,
    lambda corners, face: crosses(corners, face)[0],
    lambda corners, face: unit(crosses(corners, face)[0]),
)
face_normal.mistake(
    "last-triangle-missing",
    "The fan's last triangle is left out of the sum. A face of n corners has n - 2: look at where the loop"
    " ends.",
    lambda corners, face: crosses(corners, face)[:-1].sum(axis=0),
)
face_normal.mistake(
    "last-triangle-only",
    "The normal is the cross product of the fan's last triangle alone. Each must be added to those before"
    " it.",
    lambda corners, face: crosses(corners, face)[-1],
)
face_normal.mistake(
    "averaged",
    "The fan's cross products are averaged, which is right only for a triangle. Return their sum.",
    lambda corners, face: crosses(corners, face).mean(axis=0),
)
face_normal.mistake(
    "normalised",
    "The direction is right, but the normal has been scaled to length 1. Return the sum as it is.",
    lambda corners, face: unit(face_normal(corners, face)),
)
face_normal.mistake(
    "cross-reversed",
    "The normal points the opposite way. A cross product changes sign when its two vectors change places:"
    " the step to the earlier corner comes first.",
    lambda corners, face: -face_normal(corners, face),
)


@key.function
def fix_winding(corners: np.ndarray, faces: Faces) -> Faces:
    return mesh.fix_winding(corners, faces)


@fix_winding.expect
def from_any_corner(value: Faces, *given: Any) -> Expectation:
    return Loops(value)


fix_winding.example("worked-example", PYRAMID.corners, list(PYRAMID.faces))
fix_winding.example("pencil", CUBE.corners, [CUBE.faces[0], [0, 1, 2, 3], *list(CUBE.faces)[2:]])
fix_winding.example("already-right", CUBE.corners + np.array([5, 0, 0]), list(CUBE.faces))
# The middle of this one's bounding box is outside it.
fix_winding.example(
    "corner-of-a-box",
    ((0, 0, 0), (2, 0, 0), (0, 2, 0), (0, 0, 2)),
    [[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]],
)
# Three faces start in a line. The mean of 8 whole corners is exact, so recentring does not bend it.
for name, way in ("starts-in-line", 1), ("large-face-backward", -1):
    fix_winding.example(
        name,
        ((0, 0, 0), (4, 0, 0), (4, 0, 4), (2, 0, 6), (0, 0, 4), (2, 4, 2), (2, 0, 0), (4, 0, 2)),
        [[0, 6, 1, 7, 2, 3, 4][::way], [0, 6, 1, 5], [2, 7, 1, 5], [2, 3, 5], [4, 3, 5], [4, 0, 5]],
    )


@fix_winding.cases("convex", 6)
def skewed_and_partly_reversed(rng: Generator, index: int) -> tuple[np.ndarray, Faces]:
    solid = (shapes.tetrahedron(), CUBE, PYRAMID, shapes.cylinder(5), shapes.octahedron(), shapes.sphere(3))[
        index
    ]
    skew = rng.uniform(0.6, 1.4, (3, 1)) * np.linalg.qr(rng.normal(size=(3, 3)))[0]
    corners = solid.corners @ skew + rng.uniform(3, 6, 3) * rng.choice((-1, 1), 3)
    # A mistaken centre in a face's plane would leave that face's fate to rounding.
    for face, centre in product(solid.faces, (0, box_centre(corners))):
        require(abs(unit(face_normal(corners, face)) @ (corners[face[0]] - centre)) > 0.002)
    corners *= (1, 0.01, 30)[index % 3]
    ways = rng.permutation(np.resize((1, -1), len(solid.faces)))
    faces = [
        np.roll(face[::way], rng.integers(4)).tolist() for face, way in zip(solid.faces, ways, strict=True)
    ]
    return corners.round(5), faces


def rewinding(
    centre: Callable[[np.ndarray], Any] = lambda corners: corners.mean(axis=0),
    normal: Callable[..., np.ndarray] = face_normal,
    inward: Callable[[float], Any] = lambda dot: dot < 0,
    reverse: Callable[[list[int]], Any] = lambda face: face[::-1],
) -> Callable[[np.ndarray, Faces], Faces]:
    return lambda corners, faces: [
        reverse(face) if inward(normal(corners, face) @ (corners[face[0]] - centre(corners))) else face
        for face in faces
    ]


fix_winding.mistake(
    "test-inverted",
    "Every face comes out wound inward. If `face_normal` passes, look at the sign in the test and at which"
    " way the step runs: a right face's normal points away from the mean corner.",
    rewinding(inward=lambda dot: dot > 0),
)
fix_winding.mistake(
    "not-recentred",
    "Faces are turned away from the origin, which need not be inside the mesh. Measure from the mean corner.",
    *(rewinding(centre=lambda _: 0, inward=test) for test in (lambda dot: dot < 0, lambda dot: dot <= 0)),
)
fix_winding.mistake(*BOX_CENTRE, rewinding(centre=box_centre))
fix_winding.mistake(
    *FIRST_THREE,
    *(
        rewinding(normal=lambda corners, face: face_normal(corners, face[:3]), inward=test)
        for test in (lambda dot: dot < 0, lambda dot: dot <= 0)
    ),
)
fix_winding.mistake(
    "reverse-returns-none",
    "The faces that should be reversed are None. A list's `reverse` method turns the list round where it is,"
    " and returns nothing.",
    rewinding(reverse=lambda face: None),
)
fix_winding.mistake(
    "two-corners-swapped",
    "The right faces are changed, but by swapping two corners. That reverses a triangle, and tangles a larger"
    " face. The whole list must run backward.",
    *(
        rewinding(reverse=lambda face, a=a, b=b: swapped(face, a, b))  # type: ignore[misc]
        for a, b in [*pairwise((0, 1, 2, 0)), (0, -1), (1, -1), (-2, -1)]
    ),
)


def swapped(face: list[int], first: int, second: int) -> list[int]:
    face = list(face)
    face[first], face[second] = face[second], face[first]
    return face
