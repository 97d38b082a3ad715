from exercises.edge.edge import edge, inside


def fill(a, b, c, width, height):
    solid = abs(edge(a, b, c)) >= 1e-6
    return [[solid and inside(a, b, c, (x + 0.5, y + 0.5)) for x in range(width)] for y in range(height)]
