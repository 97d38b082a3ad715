import numpy as np


class BadFile(ValueError):
    pass


def parse_obj(text):
    rows = [line.split() for line in text.split("\n") if line.strip()]
    corners = np.array([[float(x) for x in row[1:]] for row in rows if row[0] == "v"], np.float32)
    faces, seen = [], 0
    for kind, *fields in rows:
        seen += kind == "v"
        if kind == "f" and len(fields) >= 3:
            numbers = np.array([int(field.partition("/")[0]) for field in fields])
            numbers = np.where(numbers < 0, numbers + seen + 1, numbers)
            if numbers.min() < 1 or numbers.max() > len(corners):
                raise BadFile("bad index")
            faces.append(numbers - 1)
    if len(faces) == 0:
        raise BadFile("nothing to draw")
    return corners, faces
