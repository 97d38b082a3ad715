def interpolate(weights, w, values):
    top = sum(weights[i] * values[i] / w[i] for i in range(3))
    bottom = sum(weights[i] / w[i] for i in range(3))
    return top / bottom
