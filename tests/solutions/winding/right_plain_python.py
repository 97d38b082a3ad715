def recentre(corners):
    mean = [sum(column) / len(corners) for column in zip(*corners, strict=True)]
    return [[p[k] - mean[k] for k in range(3)] for p in corners]


def face_normal(corners, face):
    x = y = z = 0.0
    for i, j in zip(face, face[1:] + face[:1], strict=True):
        p, q = corners[i], corners[j]
        x += (p[1] - q[1]) * (p[2] + q[2])
        y += (p[2] - q[2]) * (p[0] + q[0])
        z += (p[0] - q[0]) * (p[1] + q[1])
    return x, y, z


def fix_winding(corners, faces):
    centred = recentre(corners)
    for face in faces:
        normal = face_normal(centred, face)
        if sum(normal[k] * centred[face[-1]][k] for k in range(3)) < 0:
            face.reverse()
    return faces
