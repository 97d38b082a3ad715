import numpy as np


def loft(rings, wrap=False, apex=None):
    rings = np.array(rings)
    m, n, _ = rings.shape
    g = np.arange(m * n).reshape(m, n)
    r = np.roll(g, -1, 1)
    q = np.stack([g, r, np.roll(r, -1, 0), np.roll(g, -1, 0)], -1)[: m if wrap else -1].reshape(-1, 4)
    f = [q[:, [0, 1, 3]], q[:, [1, 2, 3]]]
    c = rings.reshape(-1, 3)
    if not wrap:
        c = np.vstack([c, apex if apex else [rings[0].mean(0), rings[-1].mean(0)]])
        f += [np.c_[r[0], g[0], np.full(n, m * n)], np.c_[g[-1], r[-1], np.full(n, m * n + 1)]]
    return c.astype(np.float32), np.vstack(f)


def ring(n, r, y, t0=0.0):
    t = t0 + np.linspace(0, 2 * np.pi, n, endpoint=False)
    return np.c_[r * np.cos(t), np.full(n, y), -r * np.sin(t)]


def sphere(d):
    return loft(
        [ring(2 * d, np.sin(a), -np.cos(a)) for a in np.linspace(0, np.pi, d + 1)[1:-1]],
        apex=[[0, -1, 0], [0, 1, 0]],
    )


def torus(d):
    return loft(
        [ring(2 * d, 1 + 0.4 * np.cos(a), 0.4 * np.sin(a)) for a in np.arange(2 * d) * np.pi / d], wrap=True
    )


def cylinder(d):
    return loft([ring(2 * d, 1, y) for y in (-1, 0, 1)])


def tower(d):
    return loft([ring(4, 0.5, 2 * s, 1 - s * np.pi / 2) for s in np.linspace(0, 1, d + 1)])


def staircase(d):
    cs, fs = [], []
    for k in range(d):
        ts = 2 - np.radians(30) * np.array([k + 1, k + 0.5, k])
        y = 0.2 * k
        c, f = loft(
            [
                [
                    (r * np.sin(t), h, r * np.cos(t))
                    for r, h in ((0.25, y), (0.25, y + 0.14), (1, y + 0.14), (1, y))
                ]
                for t in ts
            ]
        )
        f = [list(x) for x in f[:-8]] + [[3, 2, 1, 0], [8, 9, 10, 11]]
        fs += [[i + 12 * k for i in x] for x in f]
        cs.append(c[:12])
    return np.vstack(cs), fs
