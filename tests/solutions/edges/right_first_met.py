def edges(faces):
    found = []
    for face in faces:
        for a, b in zip(face, face[1:] + face[:1], strict=False):
            if (a, b) not in found and (b, a) not in found:
                found.append((a, b))
    return found


def work(corner_count, faces):
    transforms = lines = 0
    for face in faces:
        transforms += 2 * len(face)
        lines += len(face)
    return {"by_faces": [transforms, lines], "by_edges": [corner_count, len(edges(faces))]}
