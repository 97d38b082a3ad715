import math


def one_size(corners):
    mean = [sum(p[k] for p in corners) / len(corners) for k in range(3)]
    farthest = max(math.dist(p, mean) for p in corners)
    return [[(p[k] - mean[k]) / farthest * 1.5 for k in range(3)] for p in corners]
