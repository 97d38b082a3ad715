import numpy as np

from exercises.camera.camera import look_at, orbit_eye
from exercises.clip_edge.clip_edge import clip_near
from exercises.edges.edges import edges
from exercises.projection.projection import perspective, to_pixel
from exercises.transforms.transforms import rotation_x, rotation_y


def line(x0, y0, x1, y1):
    steep = abs(y1 - y0) > abs(x1 - x0)
    if steep:
        x0, y0, x1, y1 = y0, x0, y1, x1
    if x0 > x1:
        x0, y0, x1, y1 = x1, y1, x0, y0
    pixels, y, error = [], y0, 0
    for x in range(x0, x1 + 1):
        pixels.append((y, x) if steep else (x, y))
        error += 2 * abs(y1 - y0)
        if error > x1 - x0:
            y += 1 if y1 > y0 else -1
            error -= 2 * (x1 - x0)
    return pixels


def segments(corners, edges, matrix, width, height):
    clip = np.column_stack([corners, np.ones(len(corners))]) @ matrix.T
    kept = [clip_near(clip[a], clip[b]) for a, b in edges]
    return [
        [(*to_pixel(np.array(p), width, height), p[3]) for p in ends] for ends in kept if ends is not None
    ]


def render(corners, faces, spin, yaw, pitch, dist, width, height):
    view = look_at(np.array(orbit_eye(yaw, pitch, dist)), np.zeros(3), np.array([0.0, 1, 0]))
    matrix = np.array(perspective(np.radians(60), width / height, 0.1, 100)) @ view
    matrix = matrix @ rotation_y(spin) @ rotation_x(0.4 * spin)
    picture = np.zeros((height, width, 3), np.uint8)
    picture[:] = 24, 26, 30
    for (x0, y0, w0), (x1, y1, w1) in segments(corners, edges(faces), matrix, width, height):
        color = np.array([110, 175, 240]) * np.clip(0.62 - 0.22 * ((w0 + w1) / 2 - dist), 0.3, 1)
        for x, y in line(round(x0), round(y0), round(x1), round(y1)):
            if x in range(width) and y in range(height):
                picture[y, x] = color
    return picture
