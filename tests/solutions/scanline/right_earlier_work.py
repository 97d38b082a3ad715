from exercises.edge.edge import inside


def runs(a, b, c, width, height):
    rows = [[x for x in range(width) if inside(a, b, c, (x + 0.5, y + 0.5))] for y in range(height)]
    return [(y, xs[0], xs[-1] + 1) for y, xs in enumerate(rows) if xs]
