from typing import Any

import numpy as np

from grader.authoring.key import Key
from grader.judge.expectation import Expectation
from grader.judge.mesh_file import MeshFile, proportions
from reference import shapes

key = Key(
    hints=[
        "Start small. Draw a flat outline, copy it a little way along z, and join the two copies with walls.",
        "Get one face right by picturing it from outside. Each neighbour walks their shared edge the other"
        " way.",
        "For an outline of n corners you need 2n corners and n + 2 faces: the front counterclockwise, the"
        " back in the opposite order, and a four-cornered wall for each side, which walks that side against"
        " the front.",
    ]
)


def as_text(corners: Any, faces: Any) -> str:
    lines = [f"v {x:.6f} {y:.6f} {z:.6f}" for x, y, z in corners]
    return "\n".join(lines + [" ".join(["f", *(str(at + 1) for at in face)]) for face in faces])


@key.function
def own_mesh() -> str:
    ring = shapes.torus(3)
    return as_text(ring.corners, ring.faces)


@own_mesh.expect
def any_new_solid(value: str) -> Expectation:
    built_in = {name: make() for name, make in shapes.SHAPES.items()}
    measured = {name: proportions(as_text(at.corners, at.faces)) for name, at in built_in.items()}
    return MeshFile({name: [float(f"{x:.4g}") for x in values] for name, values in measured.items()})


own_mesh.example("your-mesh")

# Goldens keep these outputs, so each is a spoilt cube: mended, it is still no answer.
CORNERS, (FRONT, *OTHERS) = shapes.cube().corners, shapes.cube().faces


def cube_with(*faces: list[int], corners: Any = CORNERS, others: Any = OTHERS) -> Any:
    return lambda: as_text(corners, [*faces, *others])


own_mesh.mistake(
    "not-plain-lines",
    "A line is not in the plain form that this exercise takes: `v` and three numbers, or `f` and corner"
    " numbers, with only spaces between them.",
    lambda: "f 1/1 2/2 3/3",
)
own_mesh.mistake(
    "no-such-corner",
    "A face names a corner that the file does not have. In an OBJ file the first `v` line is corner 1, not"
    " 0.",
    cube_with([-1, 0, 1]),
)
own_mesh.mistake(
    "corner-repeated",
    "A face names one corner twice. List each once: the last is joined back to the first for you.",
    cube_with([*FRONT, FRONT[0]]),
)
own_mesh.mistake(
    "face-not-flat",
    "A face's corners do not lie in one plane. Check their numbers and coordinates. If the bend is meant,"
    " split the face into triangles.",
    cube_with(FRONT, corners=CORNERS + np.eye(8, 3)),
)
own_mesh.mistake(
    "corners-out-of-order",
    "A face's outline crosses itself. List its corners as you would walk round its rim, not row by row.",
    cube_with([4, 5, 7, 6]),
)
own_mesh.mistake(
    "not-closed",
    "An edge has a face on one side only. A face may be missing, such as the underside, or may skip a corner"
    " that its neighbours have along that edge.",
    cube_with(),
)
own_mesh.mistake(
    "corners-not-shared",
    "Two faces meet, but each has its own copy of a corner. Write each corner once, and use its number in"
    " both.",
    cube_with([at + 8 for at in FRONT], corners=np.vstack([CORNERS, CORNERS])),
)
own_mesh.mistake(
    "extra-face",
    "More than two faces meet at an edge. Look for a face that is listed twice, or a wall inside the solid"
    " where two parts join.",
    cube_with(FRONT, FRONT),
)
own_mesh.mistake(
    "face-reversed",
    "Two neighbours walk their shared edge in the same direction, so one of them runs clockwise. The faces at"
    " the back and underneath are the usual ones: picture each from its own outside.",
    cube_with(FRONT[::-1]),
)
own_mesh.mistake(
    "inside-out",
    "A whole piece is wound inward. Its faces agree with one another, so reverse every one of them.",
    cube_with(FRONT, corners=-CORNERS),
)
own_mesh.mistake(
    "built-in",
    "The mesh is sound, but it is one of the course's own. Change its shape, not only its size or its place.",
    cube_with(FRONT),
)
