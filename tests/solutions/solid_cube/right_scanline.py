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
    shaded = (COLORS * (0.25 + 0.75 * np.maximum(cosines, 0))[:, None] + 0.5).astype(int)
    front = np.einsum("ij,ij->i", normals, dist * turn(yaw, -pitch)[:, 2] - world.mean(axis=1)) > 0
    screen = np.dstack([xs, ys, 1 / w])
    distance = np.full((height, width), np.inf)
    for i in np.argsort(screen[..., 2].mean(axis=1)) if method == "painter" else range(24):
        if cull and not front[i]:
            continue
        top, middle, bottom = screen[i, np.argsort(ys[i])]
        for y in centres(top[1], bottom[1], height):
            short = (top, middle) if y + 0.5 < middle[1] else (middle, bottom)
            ends = [p + (q - p) * (y + 0.5 - p[1]) / (q[1] - p[1]) for p, q in (short, (top, bottom))]
            left, right = sorted(ends, key=lambda end: end[0])
            x = centres(left[0], right[0], width)
            true_w = 1 / np.interp(x + 0.5, (left[0], right[0]), (left[2], right[2]))
            taken = (true_w <= distance[y, x]) | (method != "zbuffer")
            picture[y, x[taken]], distance[y, x[taken]] = shaded[i], true_w[taken]
    return picture


def centres(low, high, length):
    return np.arange(max(int(np.ceil(low - 0.5)), 0), min(int(np.ceil(high - 0.5)), length))
