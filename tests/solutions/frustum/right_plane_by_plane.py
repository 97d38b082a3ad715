NAMES = "left", "right", "bottom", "top", "near", "far"


def distances(p):
    x, y, z, w = p
    return w + x, w - x, w + y, w - y, w + z, w - z


def clip_frustum(a, b):
    for plane in range(6):
        da, db = distances(a)[plane], distances(b)[plane]
        if da < 0 and db < 0:
            return None
        if da < 0:
            a = a + da / (da - db) * (b - a)
        elif db < 0:
            b = a + da / (da - db) * (b - a)
    return a, b


def cuts_by_plane(edges):
    counts = dict.fromkeys(NAMES, 0)
    for a, b in edges:
        for name, da, db in zip(NAMES, distances(a), distances(b), strict=True):
            if (da < 0) != (db < 0):
                counts[name] += 1
    return counts
