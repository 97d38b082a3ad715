import numpy as np

CORNERS = np.array([(x, y, z) for z in (-1, 1) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))], np.float32)
FACES = np.array([(4, 5, 6, 7), (1, 0, 3, 2), (5, 1, 2, 6), (0, 4, 7, 3), (7, 6, 2, 3), (0, 1, 5, 4)])
BOX = CORNERS[FACES[:, [0, 1, 2, 0, 2, 3]].reshape(12, 3)]
COLORS = np.repeat([(90, 150, 240), (235, 140, 60)], 12, axis=0)
LIGHT = np.array([-0.4, 0.7, 0.6], np.float32) / 1.01**0.5


def turn(about_y, about_x):
    (cy, cx), (sy, sx) = np.cos([about_y, about_x]), np.sin([about_y, about_x])
    return np.array([[cy, sy * sx, sy * cx], [0, cx, -sx], [-sy, cy * sx, cy * cx]], np.float32)


def render(spin, yaw, pitch, dist, method, cull, width, height):
    rest = np.vstack([BOX * 1.1, BOX * np.array([2.8, 0.42, 0.42], np.float32) @ turn(0.7, 0.5).T])
    world = rest @ turn(spin, spin / 2).T
    view = world @ turn(yaw, -pitch)
    w = dist - view[..., 2]
    focal = height / 2 / float(np.tan(np.radians(27.5)))
    xs, ys = width / 2 + focal * view[..., 0] / w, height / 2 - focal * view[..., 1] / w
    normals = np.cross(world[:, 1] - world[:, 0], world[:, 2] - world[:, 0])
    cosines = normals @ LIGHT / np.linalg.norm(normals, axis=1)
    picture = np.full((height, width, 3), (24, 26, 30), np.uint8)
    shaded = (COLORS * (0.25 + 0.75 * np.clip(cosines, 0, 1))[:, None]).astype(np.uint8)
    zs = (100.1 * w - 20) / 99.9 / w
    depth = np.full((height, width), 2, np.float32)
    y, x = np.mgrid[:height, :width].astype(np.float32) + 0.5
    for i in np.argsort(-zs.mean(axis=1)) if method == "painter" else range(24):
        (ax, bx, cx), (ay, by, cy) = xs[i], ys[i]
        area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
        if cull and area >= 0:
            continue
        wa = ((cx - bx) * (y - by) - (cy - by) * (x - bx)) / area
        wb = ((ax - cx) * (y - cy) - (ay - cy) * (x - cx)) / area
        wc = 1 - wa - wb
        z = wa * zs[i, 0] + wb * zs[i, 1] + wc * zs[i, 2]
        taken = (wa >= 0) & (wb >= 0) & (wc >= 0)
        if method == "zbuffer":
            taken &= z < depth
        picture[taken], depth[taken] = shaded[i], z[taken]
    return picture
