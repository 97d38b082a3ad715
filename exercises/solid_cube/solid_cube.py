"""A whole renderer. The lesson is README.md, beside this file. Check with `grader check solid_cube`."""

import math

import numpy as np

CORNERS = np.array(
    [(-1, -1, -1), (1, -1, -1), (1, 1, -1), (-1, 1, -1), (-1, -1, 1), (1, -1, 1), (1, 1, 1), (-1, 1, 1)],
    float,
)
# Front, back, right, left, top and bottom, each counterclockwise seen from outside.
FACES = [(4, 5, 6, 7), (1, 0, 3, 2), (5, 1, 2, 6), (0, 4, 7, 3), (7, 6, 2, 3), (0, 1, 5, 4)]

CUBE_COLOR = (90, 150, 240)
BAR_COLOR = (235, 140, 60)
BACKGROUND = (24, 26, 30)

FOV_Y = math.radians(55)
NEAR, FAR = 0.1, 100.0
AMBIENT = 0.25
LIGHT = (-0.4, 0.7, 0.6)  # toward the light, in the world; not yet of length 1


def render(
    spin: float, yaw: float, pitch: float, dist: float, method: str, cull: bool, width: int, height: int
) -> np.ndarray:
    """A blue cube with an orange bar through it, on BACKGROUND: a (height, width, 3) uint8 picture.

    The scene is two boxes, each made of CORNERS and FACES. Matrices multiply columns, and angles are radians.
        the cube   scale(1.1, 1.1, 1.1)
        the bar    rotation_y(0.7) @ rotation_x(0.5) @ scale(2.8, 0.42, 0.42)
    Both are then turned by rotation_y(spin) @ rotation_x(spin / 2), which puts them in the world.
    The list has 24 triangles: the cube's and then the bar's, each in the order of FACES, where a face
    (a, b, c, d) gives (a, b, c) and then (a, c, d).

    The eye is at dist · (cos pitch · sin yaw, sin pitch, cos pitch · cos yaw), and looks at the origin with
    +y up. The projection is OpenGL's, with FOV_Y, an aspect of width / height, NEAR and FAR. A corner lands,
    unrounded, at x = (ndc.x / 2 + 1/2) · width and y = (1/2 - ndc.y / 2) · height. |pitch| is at most 1.4.
    dist is from 4 to 14, so nothing needs clipping, but a triangle may run off the picture.

    A triangle's normal is (b - a) × (c - a) in the world, even when it faces away. Its colour is its box's,
    times AMBIENT + (1 - AMBIENT) · max(0, unit normal · unit LIGHT), with the fraction dropped. A channel
    may be 1 off. It covers pixel (x, y) if (x + 0.5, y + 0.5) is inside; on an edge, either choice passes.

    If `cull` is true, the triangles that face away from the eye are left out. If not, all 24 are drawn.
    `method` says what a pixel shows when several cover it:
        "zbuffer"  the one with the least NDC z at that pixel
        "painter"  the last drawn, after sorting all by the mean NDC z of their corners, largest first
        "none"     the last in the list
    """
    raise NotImplementedError
