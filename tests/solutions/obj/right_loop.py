def parse_obj(text):
    corners, faces = [], []
    for line in text.splitlines():
        words = line.split()
        if not words:
            continue
        if words[0] == "v":
            corners.append([float(words[1]), float(words[2]), float(words[3])])
        elif words[0] == "f" and len(words) > 3:
            face = []
            for word in words[1:]:
                n = int(word.split("/")[0])
                if n == 0:
                    raise ValueError("index 0")
                face.append(n - 1 if n > 0 else len(corners) + n)
            faces.append(face)
    if not faces:
        raise ValueError("no faces")
    for face in faces:
        for i in face:
            if i < 0 or i >= len(corners):
                raise ValueError("no such corner")
    return corners, faces
