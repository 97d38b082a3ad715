def clip_near_w(a, b, near):
    a, b = list(a), list(b)
    if a[3] < near and b[3] < near:
        return None
    if a[3] < near:
        t = (near - a[3]) / (b[3] - a[3])
        a = [a[i] + t * (b[i] - a[i]) for i in range(3)] + [near]
    elif b[3] < near:
        t = (near - b[3]) / (a[3] - b[3])
        b = [b[i] + t * (a[i] - b[i]) for i in range(3)] + [near]
    return [a, b]


def clip_near(a, b):
    return clip_near_w(a, b, 0.1)
