import numpy as np


def orbit_eye(yaw, pitch, dist):
    yaw, pitch, dist = np.float32([yaw, pitch, dist])
    flat = dist * np.cos(pitch)
    return flat * np.sin(yaw), dist * np.sin(pitch), flat * np.cos(yaw)


def look_at(eye, target, up):
    eye, target, up = np.float32([eye, target, up])
    z = (eye - target) / np.linalg.norm(eye - target)
    y = up - (up @ z) * z
    y /= np.linalg.norm(y)
    placed = np.eye(4, dtype=np.float32)
    placed[:3] = np.column_stack([np.cross(y, z), y, z, eye])
    return np.linalg.inv(placed)
