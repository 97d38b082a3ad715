import math

import numpy as np


def orbit_eye(yaw, pitch, dist):
    r = dist * math.cos(pitch)
    return np.array([r * math.sin(yaw), dist * math.sin(pitch), r * math.cos(yaw)])


def unit(v):
    return v / np.linalg.norm(v)


def look_at(eye, target, up):
    z = unit(eye - target)
    x = unit(np.cross(up, z))
    y = np.cross(z, x)
    m = np.eye(4)
    m[:3, :3] = [x, y, z]
    m[:3, 3] = -m[:3, :3] @ eye
    return m
