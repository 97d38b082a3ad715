from itertools import pairwise


def edges(faces):
    for f in faces:
        f.append(f[0])
    return {frozenset(p) for f in faces for p in pairwise(f)}


def work(corner_count, faces):
    t = sum(2 * len(f) for f in faces)
    return {"by_edges": [corner_count, len(edges(faces))], "by_faces": [t, t / 2]}
