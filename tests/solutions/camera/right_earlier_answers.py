import numpy as np

from exercises.transforms.transforms import rotation_x, rotation_y, translation


def orbit_eye(yaw, pitch, dist):
    return (np.array(rotation_y(yaw)) @ rotation_x(-pitch) @ [0, 0, dist, 1])[:3]


def look_at(eye, target, up):
    z = eye - target
    z = z / np.linalg.norm(z)
    x = np.cross(up, z)
    x = x / np.linalg.norm(x)
    y = np.cross(z, x)
    turn = np.array([[*x, 0], [*y, 0], [*z, 0], [0, 0, 0, 1]])
    return turn @ translation(*-eye)
