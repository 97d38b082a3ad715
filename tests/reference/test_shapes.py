from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from reference.mesh import face_normal
from reference.shapes import RAW_PYRAMID, SHAPES, cube, cylinder, octahedron, sphere, tetrahedron, torus

LEAST_DETAIL = {"sphere": 2, "torus": 3, "cylinder": 3, "tower": 2, "staircase": 1}
MESHES = {name: shape() for name, shape in SHAPES.items()} | {
    f"{name}-{detail}": SHAPES[name](detail) for name, least in LEAST_DETAIL.items() for detail in (least, 7)
}


def spelled(mesh, first=0):
    return " ".join("".join(str(index + first) for index in face) for face in mesh.faces)


def test_cube():
    assert cube().corners.tolist() == [
        [-1, -1, -1], [1, -1, -1], [1, 1, -1], [-1, 1, -1], [-1, -1, 1], [1, -1, 1], [1, 1, 1], [-1, 1, 1],
    ]  # fmt: skip
    assert spelled(cube()) == "4567 1032 5126 0473 7623 0154"


def test_octahedron():
    assert octahedron().corners.tolist() == [
        [1, 0, 0],
        [-1, 0, 0],
        [0, 1, 0],
        [0, -1, 0],
        [0, 0, 1],
        [0, 0, -1],
    ]
    assert spelled(octahedron()) == "240 214 251 205 304 341 315 350"


def test_tetrahedron():
    assert tetrahedron().corners.tolist() == [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]
    assert spelled(tetrahedron()) == "012 031 023 132"


def test_pyramid():
    assert RAW_PYRAMID.corners.tolist() == [[-1, 0, -1], [1, 0, -1], [1, 0, 1], [-1, 0, 1], [0, 1.8, 0]]
    assert spelled(RAW_PYRAMID, first=1) == "1234 125 235 345 415"


@pytest.mark.parametrize("name", MESHES)
def test_closed_and_wound_outward(name):
    mesh = MESHES[name]
    sides = Counter(side for face in mesh.faces for side in pairwise([*face, face[0]]))
    assert all(count == sides[b, a] == 1 for (a, b), count in sides.items())
    assert np.linalg.det(mesh.corners[mesh.triangles()]).sum() > 0


@pytest.mark.parametrize("name", MESHES)
def test_faces_are_flat_and_have_area(name):
    mesh = MESHES[name]
    for face in mesh.faces:
        normal = face_normal(mesh.corners, face)
        assert np.linalg.norm(normal) > 1e-3
        assert np.ptp(mesh.corners[face] @ normal) < 1e-12


@pytest.mark.parametrize("name", LEAST_DETAIL)
def test_generated_shapes_are_centred_and_of_one_size(name):
    assert MESHES[name].corners.mean(axis=0) == pytest.approx([0, 0, 0])
    assert np.linalg.norm(MESHES[name].corners, axis=1).max() == pytest.approx(1.5)


def test_detail_sets_the_faces():
    assert Counter(map(len, sphere(5).faces)) == {3: 20, 4: 30}
    assert Counter(map(len, cylinder(9).faces)) == {4: 9, 9: 2}
    assert len(torus(50).triangles()) == 10_000


@pytest.mark.parametrize(("name", "least"), LEAST_DETAIL.items())
def test_detail_has_limits(name, least):
    for detail in least - 1, 1001, 4.5:
        with pytest.raises(ValueError, match=f"from {least} to 1000"):
            SHAPES[name](detail)
