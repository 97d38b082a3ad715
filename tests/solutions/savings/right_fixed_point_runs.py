import numpy as np

CORNERS = np.array([(x, y, z) for z in (-1, 1) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))], float)
FACES = np.array([(4, 5, 6, 7), (1, 0, 3, 2), (5, 1, 2, 6), (0, 4, 7, 3), (7, 6, 2, 3), (0, 1, 5, 4)])
BOX = CORNERS[FACES[:, [0, 1, 2, 0, 2, 3]].reshape(12, 3)]


def turn(about_y, about_x):
    (cy, cx), (sy, sx) = np.cos([about_y, about_x]), np.sin([about_y, about_x])
    return np.array([[cy, sy * sx, sy * cx], [0, cx, -sx], [-sy, cy * sx, cy * cx]], float)


def on_picture(spin, yaw, pitch, dist, width, height):
    rest = np.vstack([BOX * 1.1, BOX * np.array([2.8, 0.42, 0.42], float) @ turn(0.7, 0.5).T])
    world = rest @ turn(spin, spin / 2).T
    view = world @ turn(yaw, -pitch)
    w = dist - view[..., 2]
    focal = height / 2 / float(np.tan(np.radians(27.5)))
    xs, ys = width / 2 + focal * view[..., 0] / w, height / 2 - focal * view[..., 1] / w
    return np.dstack([xs, ys])


def covered(corners, width, height):
    """Adds up the length of each row's run, under the top-left rule."""
    y = np.arange(height) * 16 + 8
    crossings = []
    for (x0, y0), (x1, y1) in zip(corners, np.roll(corners, 1, axis=0), strict=True):
        if y0 != y1:
            x = (x0 * (y1 - y) + x1 * (y - y0)) / (y1 - y0)
            crossings.append(np.where((y0 <= y) != (y1 <= y), np.ceil((x - 8) / 16).clip(0, width), np.nan))
    return int(np.nansum(np.fmax.reduce(crossings) - np.fmin.reduce(crossings))) if crossings else 0


def savings(spins, yaw, pitch, dist, width, height):
    rows = []
    for spin in spins:
        corners = np.rint(on_picture(spin, yaw, pitch, dist, width, height) * 16).astype(int)
        u, v = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
        front = u[:, 0] * v[:, 1] < u[:, 1] * v[:, 0]
        filled = sum(covered(triangle, width, height) for triangle in corners[front])
        rows.append((24 - front.sum(), filled, 2 * filled))
    return dict(
        zip(
            ("culled", "filled", "filled_without"),
            np.transpose([np.min(rows, 0), np.max(rows, 0)]),
            strict=True,
        )
    )
