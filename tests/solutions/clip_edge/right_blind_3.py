def cut(a, b, da, db):
    if da < 0 and db < 0:
        return None
    if da >= 0 and db >= 0:
        return a, b
    t = da / (da - db)
    p = a + t * (b - a)
    return (a, p) if da >= 0 else (p, b)


def clip_near(a, b):
    return cut(a, b, a[2] + a[3], b[2] + b[3])


def clip_near_w(a, b, near):
    return cut(a, b, a[3] - near, b[3] - near)
