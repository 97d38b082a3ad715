import numpy as np

CORNERS = np.array([(x, y, z) for z in (-1, 1) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))], float)
FACES = np.array([(4, 5, 6, 7), (1, 0, 3, 2), (5, 1, 2, 6), (0, 4, 7, 3), (7, 6, 2, 3), (0, 1, 5, 4)])
BOX = CORNERS[FACES[:, [0, 1, 2, 0, 2, 3]].reshape(12, 3)]
COLORS = np.repeat([(90, 150, 240), (235, 140, 60)], 12, axis=0)
LIGHT = np.array([-0.4, 0.7, 0.6], float) / 1.01**0.5


def turn(about_y, about_x):
    (cy, cx), (sy, sx) = np.cos([about_y, about_x]), np.sin([about_y, about_x])
    return np.array([[cy, sy * sx, sy * cx], [0, cx, -sx], [-sy, cy * sx, cy * cx]], float)


def render(spin, yaw, pitch, dist, method, cull, width, height):
    rest = np.vstack([BOX * 1.1, BOX * np.array([2.8, 0.42, 0.42], float) @ turn(0.7, 0.5).T])
    world = rest @ turn(spin, spin / 2).T
    view = world @ turn(yaw, -pitch)
    w = dist - view[..., 2]
    focal = height / 2 / float(np.tan(np.radians(27.5)))
    xs, ys = width / 2 + focal * view[..., 0] / w, height / 2 - focal * view[..., 1] / w
    normals = np.cross(world[:, 1] - world[:, 0], world[:, 2] - world[:, 0])
    cosines = normals @ LIGHT / np.linalg.norm(normals, axis=1)
    picture = np.full((height, width, 3), (24, 26, 30), np.uint8)
    shaded = np.rint(COLORS * (0.25 + 0.75 * np.maximum(cosines, 0))[:, None])
    # 28.4 fixed point with the top-left rule, and 1/w for depth, where larger is nearer.
    corners = np.rint(np.dstack([xs, ys]) * 16).astype(int)
    nearness = np.zeros((height, width))
    y, x = np.mgrid[:height, :width] * 16 + 8
    for i in np.argsort((1 / w).sum(axis=1)) if method == "painter" else range(24):
        a, b, c = corners[i]
        area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        if area == 0 or (cull and area > 0):
            continue
        taken, over_w = True, 0
        for k, (start, end) in enumerate([(b, c), (c, a), (a, b)]):
            dx, dy = (end - start) * np.sign(area)
            value = dx * (y - start[1]) - dy * (x - start[0])
            taken = taken & (value >= (0 if dy < 0 or (dy == 0 and dx > 0) else 1))
            over_w = over_w + value / abs(area) / w[i, k]
        if method == "zbuffer":
            taken &= over_w > nearness
        picture[taken], nearness[taken] = shaded[i], over_w[taken]
    return picture
