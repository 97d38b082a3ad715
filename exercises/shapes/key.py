from math import cos, pi, sin
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.authoring.key import Function, Key
from grader.judge.expectation import Expectation
from grader.judge.shapes import Round, Spiral, Twisted
from reference import shapes
from reference.mesh import Mesh

Answer = tuple[np.ndarray, list[list[int]]]

key = Key(
    hints=[
        "Start with the cylinder: two rings, one band and two caps. Write the ring and the band as helpers,"
        " and the other shapes are mostly done.",
        "With n corners to a ring, corner j of ring i has the index i·n + j. Its neighbour is j + 1 wrapped"
        " round to 0, and on the torus i + 1 wraps too.",
        "A band's face is (i, j), (i, j + 1), (i + 1, j + 1), (i + 1, j). At a pole two of those are one"
        " corner, which leaves a triangle. In the tower, cut it along a diagonal. A stair's step can use the"
        " cube's faces.",
    ]
)


def fitted(mesh: Mesh, radius: float, bottom: float, top: float) -> Answer:
    """The reference sizes its shapes for the viewer. This gives one the stub's radius and heights."""
    x, y, z = mesh.corners.T
    widen = radius / np.hypot(x, z).max()
    heights = np.interp(y, (y.min(), y.max()), (bottom, top))
    return np.column_stack([x * widen, heights, z * widen]), list(mesh.faces)


def within(least: float, most: float) -> list[float]:
    return [round(0.99 * least, 4), round(1.01 * most, 4)]


@key.function
def sphere(detail: int) -> Answer:
    mesh = shapes.sphere(detail)
    return mesh.corners / mesh.corners[:, 1].max(), list(mesh.faces)


@key.function
def torus(detail: int) -> Answer:
    mesh = shapes.torus(detail)
    return mesh.corners * 1.4 / np.linalg.norm(mesh.corners, axis=1).max(), list(mesh.faces)


@key.function
def cylinder(detail: int) -> Answer:
    return fitted(shapes.cylinder(detail), 1, -1, 1)


@key.function
def tower(detail: int) -> Answer:
    return fitted(shapes.tower(detail), 0.5, 0, 2)


@key.function
def staircase(detail: int) -> Answer:
    # Whole turns keep the axis at the origin when the reference recentres them.
    corners, faces = fitted(shapes.staircase(36), 1, 0, 0.2 * 35 + 0.14)
    return corners[: 8 * detail], faces[: 6 * detail]


def skin(volume: float, area: float, gap: float) -> list[float]:
    """Faces within `gap` of a surface can lose or add no more volume than a skin of that thickness."""
    return within(max(volume - area * gap, 0), volume + area * gap)


@sphere.expect
def a_sphere(value: Answer, detail: int) -> Expectation:
    gap = 10 / detail**2
    volume = skin(4 * pi / 3, 4 * pi, gap)
    return Round("sphere", 1, 0, volume, 0, [0, 0], rounding=1, gap=[0, gap], most_faces=10 * detail**2)


@torus.expect
def a_torus(value: Answer, detail: int) -> Expectation:
    gap = 10 / detail**2
    volume = skin(2 * pi**2 * 0.4**2, 4 * pi**2 * 0.4, gap)
    return Round("torus", 1, 1, volume, 1, [0, 0], rounding=0.4, gap=[0, gap], most_faces=10 * detail**2)


@cylinder.expect
def a_cylinder(value: Answer, detail: int) -> Expectation:
    gap = [1 / detail**2, 5 / detail**2]
    volume = skin(2 * pi, 4 * pi, gap[1])
    return Round("cylinder", 1, 0, volume, 0, [1, 1], rounding=0, gap=gap, most_faces=10 * detail**2)


@tower.expect
def a_tower(value: Answer, detail: int) -> Expectation:
    turn = pi / 2 / detail
    # Untwisted it holds 1. One diagonal folds a wall inward, and the other outward.
    volume = within((2 + cos(turn) - sin(turn)) / 3, (2 + cos(turn) + sin(turn)) / 3)
    return Twisted("tower", 1, 0, volume, storeys=detail, radius=0.5, rise=2 / detail, turn=turn)


@staircase.expect
def a_staircase(value: Answer, detail: int) -> Expectation:
    turn = pi / 6
    # A step's inner and outer sides may each be straight or follow the circle.
    volume = within(0.07 * (sin(turn) - turn / 16), 0.07 * (turn - sin(turn) / 16))
    return Spiral("staircase", detail, 0, volume, radii=[0.25, 1], rise=0.2, thickness=0.14, turn=turn)


def detail(rng: Generator, index: int) -> tuple[int]:
    """So far apart that a mesh fine enough for the last has too many faces for the first."""
    return (int(rng.choice(((7,), (8, 9, 10, 11, 12, 17, 18, 20), range(29, 33))[index])),)


sphere.example("worked-example", 6)
torus.example("pencil", 6)
for shape in (cylinder, tower, staircase):
    shape.example(f"smallest-{shape.name}", 6)
for shape in key.functions.values():
    shape.cases(shape.name, 3)(detail)

# A mistake is known by the first property that it lacks. Goldens keep its output, so that is a spoilt cube,
# or some other mesh that is no answer, whatever the detail.
CORNERS, (FRONT, *OTHERS) = shapes.cube().corners, shapes.cube().faces
CUBE = [FRONT, *OTHERS]


def mistake(id: str, message: str, corners: Any, faces: Any, *only: Function) -> None:
    output = np.round(corners, 6).tolist(), faces
    for shape in only or key.functions.values():
        shape.mistake(id, message, lambda detail: output)


mistake(
    "index-out-of-range",
    "A face names a corner that does not exist. Indices start at 0, and one that steps past the end of a ring"
    " must wrap round to its start.",
    CORNERS,
    [[0, 1, 8]],
)
mistake(
    "corners-coincide",
    "A face has two corners in one place. That comes of a whole ring at a pole, which should be one corner,"
    " or of a ring that has both 0 and a full turn among its angles.",
    CORNERS * (1, 0, 1),
    CUBE,
)
mistake(
    "face-not-flat",
    "A face's corners are not in one plane. If they are the corners that you meant, as on a twisted wall,"
    " split it into triangles. If not, look at its indices, most of all where a ring wraps round.",
    CORNERS + np.eye(8, 3),
    CUBE,
)
mistake(
    "bow-tie",
    "A face crosses itself. Its corners go round its rim: along one ring, and then back along the other.",
    CORNERS,
    [[4, 5, 7, 6], *OTHERS],
)
mistake(
    "not-closed",
    "Some edges have a face on one side only. Look for a missing cap, or a loop that stops one face short of"
    " going all the way round.",
    CORNERS,
    OTHERS,
)
mistake(
    "seam-not-joined",
    "The mesh looks closed, but faces that meet have their own copies of the corners. Make each corner once,"
    " and let the last face of a band use the first one's indices.",
    np.vstack([CORNERS, CORNERS]),
    [[at + 8 for at in FRONT], *OTHERS],
)
mistake(
    "extra-face",
    "More than two faces meet at an edge. Look for a face that is made twice, a floor inside the solid, or a"
    " ring or step whose indices are not moved past the corners that came before it.",
    CORNERS,
    [FRONT, *CUBE],
)
mistake(
    "mixed-winding",
    "Some faces run the opposite way to their neighbours. A bottom cap or pole is seen from below, so it goes"
    " round its ring the other way from the top one.",
    CORNERS,
    [FRONT[::-1], *OTHERS],
)
mistake(
    "inside-out",
    "The faces agree with one another, but are wound inward. Reverse them. Swapping sin with cos, or going"
    " down the rings and not up, turns a mesh inside out.",
    -CORNERS,
    CUBE,
)
mistake(
    "off-the-surface",
    "The mesh is sound, but its corners are not where the stub puts them. Look at the radii and the heights,"
    " and at which axis it stands round.",
    CORNERS * 3,
    CUBE,
    *(sphere, torus, cylinder, tower),
)
mistake(
    "wrong-step-count",
    "There is not one separate piece for each step. Make `detail` steps, each with corners of its own.",
    CORNERS,
    CUBE,
    staircase,
)
