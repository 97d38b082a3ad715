def interpolate(k, w, v):
    k /= w
    q = k
    return q @ v / q.sum()
