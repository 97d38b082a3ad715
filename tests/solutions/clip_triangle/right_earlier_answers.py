from itertools import pairwise

from exercises.clip_edge.clip_edge import clip_near


def clip_triangle(a, b, c):
    edges = clip_near(a, b), clip_near(b, c), clip_near(c, a)
    outline = [end for edge in edges if edge is not None for end in edge]
    return [[outline[0], p, q] for p, q in pairwise(outline[1:])]
