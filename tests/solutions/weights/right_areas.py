def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def weights(a, b, c, p):
    whole = edge(a, b, c)
    return edge(b, c, p) / whole, edge(c, a, p) / whole, edge(a, b, p) / whole


def blend(weights, values):
    return weights[0] * values[0] + weights[1] * values[1] + weights[2] * values[2]
