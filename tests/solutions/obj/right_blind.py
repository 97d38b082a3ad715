import numpy as np


def parse_obj(text):
    corners, faces = [], []
    for line in text.replace("\t", " ").split("\n"):
        line = line.strip()
        if line.startswith("v "):
            corners.append([float(t) for t in line[2:].split()])
        elif line.startswith("f "):
            idx = [int(t.split("/")[0]) for t in line[2:].split()]
            if len(idx) < 3:
                continue
            if 0 in idx or min(idx) < -len(corners):
                raise ValueError("index")
            faces.append([i - 1 if i > 0 else i % len(corners) for i in idx])
    if max(max(f) for f in faces) >= len(corners):
        raise ValueError("index")
    if len({len(f) for f in faces}) == 1:
        faces = np.array(faces, dtype=np.uint32)
    return np.array(corners).reshape(-1, 3), faces
