PL = {
    "near": lambda p: p[3] - 0.1,
    "far": lambda p: p[3] - p[2],
    "left": lambda p: p[3] + p[0],
    "right": lambda p: p[3] - p[0],
    "top": lambda p: p[3] - p[1],
    "bottom": lambda p: p[3] + p[1],
}


def clip_frustum(a, b):
    a, b = a.tolist(), b.tolist()
    t0, t1 = 0, 1
    for f in PL.values():
        da, db = f(a), f(b)
        if da < 0 and db < 0:
            return None
        if da < 0:
            t0 = max(t0, da / (da - db))
        elif db < 0:
            t1 = min(t1, da / (da - db))
    if t0 > t1:
        return None
    return [[p + t * (q - p) for p, q in zip(a, b, strict=False)] for t in (t0, t1)]


def cuts_by_plane(edges):
    return {k: sum(f(a) * f(b) < 0 for a, b in edges) for k, f in PL.items()}
