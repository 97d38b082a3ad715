def pulled(end, other, near):
    if end[3] >= near:
        return end
    s = (near - end[3]) / (other[3] - end[3])
    return [end[i] + s * (other[i] - end[i]) for i in range(3)] + [near]


def clip_near_w(a, b, near):
    a, b = a.tolist(), b.tolist()
    if max(a[3], b[3]) < near:
        return None
    return [pulled(a, b, near), pulled(b, a, near)]


def clip_near(a, b):
    if a[3] == b[3]:
        return (a, b) if a[2] >= -a[3] else None
    slope = (b[2] - a[2]) / (b[3] - a[3])
    return clip_near_w(a, b, (slope * a[3] - a[2]) / (slope + 1))
