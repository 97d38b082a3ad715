"""Each edge once. The lesson is README.md, beside this file. Check with `grader check edges`."""


def edges(faces: list[list[int]]) -> list[tuple[int, int]]:
    """Every edge of the mesh exactly once, as a pair of corner indices.

    Each face lists 3 or more different corners in order round its outline, and its last joins its first.
    (a, b) and (b, a) are one edge. The mesh may be open, its faces may wind either way, and any number of
    them may share an edge. Return a list, a set or an (E, 2) array, in any order and with either end first.
    """
    raise NotImplementedError


def work(corner_count: int, faces: list[list[int]]) -> dict[str, tuple[int, int]]:
    """What one wireframe costs, as {"by_edges": (transforms, lines), "by_faces": (transforms, lines)}.

    By edges, each of the mesh's `corner_count` corners is transformed once, even one that no face uses,
    and each edge is drawn once. By faces, every side of every face has both ends transformed and is drawn.
    """
    raise NotImplementedError
