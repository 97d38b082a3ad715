import math

import numpy as np


def line(x0, y0, x1, y1):
    steps = max(abs(x1 - x0), abs(y1 - y0))
    if steps == 0:
        return [(x0, y0)]
    return [(round(x0 + (x1 - x0) * i / steps), round(y0 + (y1 - y0) * i / steps)) for i in range(steps + 1)]


def segments(corners, edges, matrix, width, height):
    clip = [matrix @ np.append(corner, 1) for corner in corners]
    result = []
    for i, j in edges:
        a, b = clip[i], clip[j]
        da, db = a[2] + a[3], b[2] + b[3]
        if da < 0 and db < 0:
            continue
        if da < 0:
            a = a + (b - a) * da / (da - db)
        elif db < 0:
            b = a + (b - a) * da / (da - db)
        result.append([((x / w + 1) / 2 * width, (1 - y / w) / 2 * height, w) for x, y, _, w in (a, b)])
    return result


def turn(i, j, angle):
    m = np.eye(4)
    m[i, i] = m[j, j] = math.cos(angle)
    m[j, i], m[i, j] = math.sin(angle), -math.sin(angle)
    return m


def render(corners, faces, spin, yaw, pitch, dist, width, height):
    model = turn(2, 0, spin) @ turn(1, 2, 0.4 * spin)
    view = turn(1, 2, pitch) @ turn(2, 0, -yaw)
    view[2, 3] = -dist
    f = math.sqrt(3)
    projection = np.diag([f * height / width, f, -100.1 / 99.9, 0])
    projection[2, 3], projection[3, 2] = -20 / 99.9, -1
    sides = [(face[k - 1], face[k]) for face in faces for k in range(len(face))]
    picture = np.full((height, width, 3), (24, 26, 30), np.uint8)
    for a, b in segments(corners, sides, projection @ view @ model, width, height):
        brightness = min(max(0.62 - 0.22 * ((a[2] + b[2]) / 2 - dist), 0.3), 1)
        for x, y in line(int(a[0]), int(a[1]), int(b[0]), int(b[1])):
            if 0 <= x < width and 0 <= y < height:
                picture[y, x] = [int(channel * brightness) for channel in (110, 175, 240)]
    return picture
