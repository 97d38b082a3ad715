import numpy as np

CORNERS = np.array([(x, y, z) for z in (-1, 1) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))], np.float32)
FACES = np.array([(4, 5, 6, 7), (1, 0, 3, 2), (5, 1, 2, 6), (0, 4, 7, 3), (7, 6, 2, 3), (0, 1, 5, 4)])
BOX = CORNERS[FACES[:, [0, 1, 2, 0, 2, 3]].reshape(12, 3)]


def turn(about_y, about_x):
    (cy, cx), (sy, sx) = np.cos([about_y, about_x]), np.sin([about_y, about_x])
    return np.array([[cy, sy * sx, sy * cx], [0, cx, -sx], [-sy, cy * sx, cy * cx]], np.float32)


def on_picture(spin, yaw, pitch, dist, width, height):
    rest = np.vstack([BOX * 1.1, BOX * np.array([2.8, 0.42, 0.42], np.float32) @ turn(0.7, 0.5).T])
    world = rest @ turn(spin, spin / 2).T
    view = world @ turn(yaw, -pitch)
    w = dist - view[..., 2]
    focal = height / 2 / float(np.tan(np.radians(27.5)))
    xs, ys = width / 2 + focal * view[..., 0] / w, height / 2 - focal * view[..., 1] / w
    return np.dstack([xs, ys])


def savings(spins, yaw, pitch, dist, width, height):
    y, x = np.mgrid[:height, :width].astype(np.float32) + 0.5
    rows = []
    for spin in spins:
        pixels, back = [], []
        for (ax, ay), (bx, by), (cx, cy) in on_picture(spin, yaw, pitch, dist, width, height):
            area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
            wa = ((cx - bx) * (y - by) - (cy - by) * (x - bx)) / area
            wb = ((ax - cx) * (y - cy) - (ay - cy) * (x - cx)) / area
            pixels.append(np.count_nonzero((wa >= 0) & (wb >= 0) & (wa + wb <= 1)))
            back.append(area >= 0)
        rows.append((sum(back), np.dot(pixels, np.logical_not(back)), sum(pixels)))
    return dict(
        zip(
            ("culled", "filled", "filled_without"),
            np.transpose([np.min(rows, 0), np.max(rows, 0)]),
            strict=True,
        )
    )
