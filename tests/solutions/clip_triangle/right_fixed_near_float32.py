import numpy as np

NEAR = 0.1


def clip_triangle(a, b, c):
    corners = np.float32([a, b, c])
    outline = []
    before = corners[-1]
    for here in corners:
        if (before[3] >= NEAR) != (here[3] >= NEAR):
            t = (NEAR - before[3]) / (here[3] - before[3])
            outline.append(before + t * (here - before))
        if here[3] >= NEAR:
            outline.append(here)
        before = here
    return [[outline[0], outline[i - 1], outline[i]] for i in range(2, len(outline))]
