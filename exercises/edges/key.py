from collections.abc import Callable
from itertools import combinations, pairwise
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.authoring.key import Key
from grader.judge.compound import Record
from grader.judge.expectation import Expectation
from grader.judge.indices import Pairs
from grader.judge.values import Exactly
from reference import shapes
from reference.mesh import Mesh, fan

Faces = list[list[int]]

key = Key(
    hints=[
        "List the sides of one face first. A face of four corners has four: which is the easy one to forget?",
        "Two faces spell their shared side in opposite orders. Put the lower index first, and they agree.",
        "Pair each corner with the next, wrapping round at the end, sort each pair, and collect the pairs in"
        " a set. For `work`, the number of sides is the sum of the faces' lengths.",
    ]
)


def mesh_of(faces: Faces, corner_count: int = 0) -> Mesh:
    return Mesh(np.zeros((corner_count or max(map(max, faces)) + 1, 3)), faces)


@key.function
def edges(faces: Faces) -> np.ndarray:
    return mesh_of(faces).edges()


@edges.expect
def as_a_set(value: Faces, faces: Faces) -> Expectation:
    return Pairs(value)


@key.function
def work(corner_count: int, faces: Faces) -> dict[str, Any]:
    mesh = mesh_of(faces, corner_count)
    return {"by_edges": mesh.work_by_edges(), "by_faces": mesh.work_by_faces()}


@work.expect
def both_costs(value: dict[str, Any], *given: Any) -> Expectation:
    return Record({way: Exactly(cost) for way, cost in value.items()})


edges.example("one-triangle", [[0, 1, 2]], group="open")
edges.example("same-direction", [[0, 1, 2], [0, 1, 3]], group="open")
edges.example("three-on-an-edge", [[0, 1, 2], [1, 0, 3], [4, 1, 0, 5]], group="open")
# Indices that overflow a byte, or that collide when they are glued together into one key.
LARGE = [[1, 112, 5], [11, 12, 6], [0, 1000, 256], [1, 0, 100]]
edges.example("large-indices", LARGE, group="open")
work.example("work-large-indices", 1001, LARGE)
work.example("work-one-triangle", 3, [[0, 1, 2]])
for name in ("cube", "octahedron", "tetrahedron", "pyramid"):
    built_in = shapes.SHAPES[name]()
    edges.example(name, list(built_in.faces), group="closed")
    work.example(f"work-{name}", len(built_in.corners), list(built_in.faces))


@edges.cases("closed", 4, group="closed")
def closed(rng: Generator, index: int) -> tuple[Faces]:
    detail = int(rng.integers(3, 5))
    mesh = (shapes.cylinder(detail + 2), shapes.sphere(3), shapes.torus(detail), shapes.tower(detail))[index]
    numbers = rng.permutation(len(mesh.corners))
    return ([np.roll(numbers[face], rng.integers(4)).tolist() for face in mesh.faces],)


@edges.cases("open", 4, group="open")
def with_holes_and_turned_faces(rng: Generator, index: int) -> tuple[Faces]:
    (faces,) = closed(rng, index)
    return ([faces[at][:: rng.choice((1, -1))] for at in rng.permutation(len(faces))[2 + index :]],)


@work.cases("work", 6)
def with_spare_corners(rng: Generator, index: int) -> tuple[int, Faces]:
    (faces,) = (closed if index < 2 else with_holes_and_turned_faces)(rng, index % 4)
    return max(map(max, faces)) + 1 + index % 2 * int(rng.integers(1, 9)), faces


def sides(faces: Any, of: Callable[[Any], Any] = lambda face: pairwise([*face, face[0]])) -> list[Any]:
    return [side for face in faces for side in of(face)]


def once(pairs: list[Any]) -> set[Any]:
    return {tuple(sorted(pair)) for pair in pairs}


def costing(by_edges: Callable[..., Any]) -> Callable[..., Any]:
    return lambda count, faces: work(count, faces) | {"by_edges": by_edges(count, faces)}


def mistake_in_both(id: str, message: str, *variants: Callable[[Faces], Any]) -> None:
    """`work` usually counts what `edges` returns."""
    edges.mistake(id, message, *variants)
    work.mistake(id, message, *(costing(lambda n, faces, at=at: (n, len(at(faces)))) for at in variants))


mistake_in_both(
    "closing-edge-missing",
    "The side from each face's last corner back to its first is left out. A face has as many sides as"
    " corners.",
    lambda faces: once(sides(faces, pairwise)),
)
mistake_in_both(
    "shared-edges-twice",
    "An edge between two faces is counted twice. The second face usually runs along it the other way, so"
    " look at whether (a, b) and (b, a) are recognised as one edge.",
    sides,
    lambda faces: set(sides(faces)),
)
mistake_in_both(
    "one-direction-only",
    "Only the sides that run one way, up or down the indices, are kept. That finds each edge once in a closed"
    " mesh that is wound alike all over, but not in others. Reorder a side's ends instead of dropping it.",
    *(
        lambda faces, k=k, collect=collect: collect((a, b) for a, b in sides(faces) if k * a < k * b)
        for k in (1, -1)
        for collect in (list, set)
    ),
)
mistake_in_both(
    "diagonals-included",
    "Lines across the faces are counted as edges. Only corners that are neighbours round a face are joined.",
    lambda faces: once(sides(faces, lambda face: combinations(face, 2))),
    lambda faces: once(sides(sides(faces, fan))),
)
mistake_in_both(
    "triangles-only",
    "Each face is taken to be a triangle of its first three corners. Faces may have any number from 3 up.",
    lambda faces: once(sides(face[:3] for face in faces)),
)
mistake_in_both(
    "face-sorted",
    "A whole face is sorted before its sides are taken, which joins corners that are not neighbours. Sort only"
    " the two ends of each side.",
    lambda faces: once(sides(map(sorted, faces))),
)
work.mistake(
    "sides-halved",
    "The edges are taken to be half the sides. That holds only when every edge has two faces: count them.",
    costing(lambda count, faces: (count, len(sides(faces)) // 2)),
    costing(lambda count, faces: (count, len(sides(faces)) / 2)),
)
work.mistake(
    "one-transform-a-side",
    "By faces, the transforms are half what they should be. Each side has both of its ends transformed.",
    lambda count, faces: work(count, faces) | {"by_faces": [len(sides(faces))] * 2},
)
work.mistake(
    "corners-counted-from-faces",
    "By edges, the corners are counted from the faces. All `corner_count` are transformed, used or not.",
    costing(lambda count, faces: (len(set(sides(faces, list))), len(edges(faces)))),
    costing(lambda count, faces: (max(map(max, faces)) + 1, len(edges(faces)))),
)
