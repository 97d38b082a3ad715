def edges(faces):
    found = set()
    for face in faces:
        for i in range(len(face)):
            a, b = face[i], face[(i + 1) % len(face)]
            found.add((min(a, b), max(a, b)))
    return found


def work(corner_count, faces):
    sides = sum(len(face) for face in faces)
    return {"by_edges": (corner_count, len(edges(faces))), "by_faces": (2 * sides, sides)}
