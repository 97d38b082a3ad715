from itertools import pairwise

from exercises.edge.edge import edge


def fan(face):
    first, *rest = face
    return [[first, b, c] for b, c in pairwise(rest)]


def good_starts(polygon):
    order = list(range(len(polygon)))
    winding = sum(polygon[i - 1][0] * polygon[i][1] - polygon[i][0] * polygon[i - 1][1] for i in order)
    return [k for k in order if all(edge(*polygon[t]) * winding > 0 for t in fan(order[k:] + order[:k]))]
