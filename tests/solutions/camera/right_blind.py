import numpy as np


def orbit_eye(yaw, pitch, dist):
    c, s = np.cos(np.float32(yaw)), np.sin(np.float32(yaw))
    cp, sp = np.cos(np.float32(pitch)), np.sin(np.float32(pitch))
    ry = np.float32([[c, 0, s], [0, 1, 0], [-s, 0, c]])
    rx = np.float32([[1, 0, 0], [0, cp, sp], [0, -sp, cp]])
    return ry @ rx @ np.float32([0, 0, dist])


def unit(v):
    return v / (np.linalg.norm(v) + 1e-8)


def look_at(eye, target, up):
    eye, target, up = np.float32(eye), np.float32(target), np.float32(up)
    z = unit(eye - target)
    y = unit(up - z * (up @ z))
    x = np.cross(y, z)
    pose = np.eye(4, dtype=np.float32)
    pose[:3] = np.column_stack([x, y, z, eye])
    return np.matrix(np.linalg.inv(pose))
