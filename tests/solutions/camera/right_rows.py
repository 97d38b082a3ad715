from math import cos, sin

import numpy as np


def orbit_eye(yaw, pitch, dist):
    return dist * np.array([cos(pitch) * sin(yaw), sin(pitch), cos(pitch) * cos(yaw)])


def unit(v):
    return v / np.linalg.norm(v)


def look_at(eye, target, up):
    f = unit(target - eye)
    s = unit(np.cross(f, up))
    u = np.cross(s, f)
    m = np.eye(4)
    m[:3, :3] = [s, u, -f]
    m[:3, 3] = -m[:3, :3] @ eye
    return m
