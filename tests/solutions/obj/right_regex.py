import re

RECORD = re.compile(r"^[ \t]*([vf])[ \t]+(.*)$", re.MULTILINE)


def resolve(field, count):
    number = int(re.sub("/.*", "", field))
    if number > 0:
        return number - 1
    if -count <= number < 0:
        return count + number
    raise ValueError(f"bad index {field}")


def parse_obj(text):
    corners, faces = [], []
    for kind, rest in RECORD.findall(text):
        if kind == "v":
            x, y, z = map(float, rest.split())
            corners.append((x, y, z))
        else:
            faces.append(tuple(resolve(field, len(corners)) for field in rest.split()))
    faces = [face for face in faces if len(face) > 2]
    if not faces or max(map(max, faces)) >= len(corners):
        raise ValueError("not a mesh")
    return corners, faces
