import numpy as np


def line(x0, y0, x1, y1):
    count = max(abs(x1 - x0), abs(y1 - y0)) + 1
    return np.rint(np.linspace((x0, y0), (x1, y1), count, dtype=np.float32)).astype(int)


def segments(corners, edges, matrix, width, height):
    matrix = matrix.astype(np.float32)
    ends = (corners.astype(np.float32) @ matrix[:, :3].T + matrix[:, 3])[np.array(edges)]
    ends = ends[(ends[..., 3] >= 0.1).any(axis=1)]
    for pair in ends:
        lost = pair[:, 3].argmin()
        if pair[lost, 3] < 0.1:
            t = (0.1 - pair[0, 3]) / (pair[1, 3] - pair[0, 3])
            pair[lost] = (1 - t) * pair[0] + t * pair[1]
    x, y, _, w = ends.transpose(2, 0, 1)
    return np.dstack([(0.5 + 0.5 * x / w) * width, (0.5 - 0.5 * y / w) * height, w])


def render(corners, faces, spin, yaw, pitch, dist, width, height):
    c, s, cx, sx = np.cos(spin), np.sin(spin), np.cos(0.4 * spin), np.sin(0.4 * spin)
    world = corners @ np.array([[c, s * sx, s * cx], [0, cx, -sx], [-s, c * sx, c * cx]]).T
    back = np.array([np.cos(pitch) * np.sin(yaw), np.sin(pitch), np.cos(pitch) * np.cos(yaw)])
    right = np.array([np.cos(yaw), 0, -np.sin(yaw)])
    f = 1 / np.tan(np.pi / 6)
    rows = [right * f * height / width, np.cross(back, right) * f, np.zeros(3), -back]
    matrix = np.column_stack([rows, (0, 0, 0, dist)])
    pairs = sorted({tuple(sorted(pair)) for at in faces for pair in zip(at, np.roll(at, 1), strict=True)})
    picture = np.tile(np.array([24, 26, 30], np.uint8), (height, width, 1))
    for ends in segments(world, pairs, matrix, width, height):
        x, y = line(*np.floor(ends[:, :2]).astype(int).ravel()).T
        seen = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        cue = np.clip(0.62 - 0.22 * (ends[:, 2].mean() - dist), 0.3, 1)
        picture[y[seen], x[seen]] = np.array([110, 175, 240], np.float32) * cue
    return picture
