import numpy as np

from exercises.camera.camera import look_at, orbit_eye
from exercises.clip_triangle.clip_triangle import clip_triangle
from exercises.culling.culling import faces_eye
from exercises.painter.painter import draw as paint
from exercises.projection.projection import perspective, to_pixel
from exercises.shading.shading import lambert
from exercises.transforms.transforms import rotation_x, rotation_y, scale, transform
from exercises.zbuffer.zbuffer import draw

CORNERS = np.array([(x, y, z) for z in (-1, 1) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))], float)
FACES = [(4, 5, 6, 7), (1, 0, 3, 2), (5, 1, 2, 6), (0, 4, 7, 3), (7, 6, 2, 3), (0, 1, 5, 4)]
LIGHT = np.array([-0.4, 0.7, 0.6])


def product(*matrices):
    return np.linalg.multi_dot([np.eye(4), *map(np.array, matrices)])


def render(spin, yaw, pitch, dist, method, cull, width, height):
    eye = np.array(orbit_eye(yaw, pitch, dist))
    view = look_at(eye, np.zeros(3), np.array([0.0, 1, 0]))
    to_clip = product(perspective(np.radians(55), width / height, 0.1, 100), view)
    cube, bar = scale(1.1, 1.1, 1.1), product(rotation_y(0.7), rotation_x(0.5), scale(2.8, 0.42, 0.42))
    triangles, colors = [], []
    for shape, color in (cube, np.uint8([90, 150, 240])), (bar, np.uint8([235, 140, 60])):
        model = product(rotation_y(spin), rotation_x(spin / 2), shape)
        world = np.array([transform(model, corner)[:3] for corner in CORNERS])
        for i, j, k, m in FACES:
            for a, b, c in world[[i, j, k]], world[[i, k, m]]:
                if cull and not faces_eye(a, b, c, eye):
                    continue
                for piece in clip_triangle(*(np.array(transform(to_clip, at)) for at in (a, b, c))):
                    triangles.append(
                        [(*to_pixel(at, width, height), at[2] / at[3]) for at in np.array(piece)]
                    )
                    colors.append(lambert(color, np.cross(b - a, c - a), LIGHT))
    triangles, colors = np.array(triangles), np.array(colors, np.uint8)
    if method == "zbuffer":
        return draw(triangles, colors, width, height)[0]
    if method == "none":  # depths that fall along the list leave the painter nothing to sort
        triangles[..., 2] = np.linspace(1, 0, len(triangles))[:, None]
    return paint(triangles, colors, width, height)
