from itertools import product

import numpy as np


def key_and_entry(low, high, eye, forward):
    w = (np.array(list(product(*zip(low, high, strict=True)))) - eye) @ forward
    walls = (np.array([low + 0.01, high - 0.01]) - eye) / forward
    enters, leaves = walls.min(axis=0).max(), walls.max(axis=0).min()
    if w.min() >= 0.1 and w.max() <= 100 and enters <= leaves:
        return np.mean((100.1 - 20 / w) / 99.9), enters
    return None


def third_box(low, high):
    rng = np.random.default_rng(1)
    target = (low + high) / 2
    while True:
        eye = target + rng.normal(0, 10, 3)
        forward = (target - eye) / np.linalg.norm(target - eye)
        on_the_line = target + rng.uniform(-5, 5) * forward
        mine = on_the_line - 0.02 - rng.exponential(3, 3), on_the_line + 0.02 + rng.exponential(3, 3)
        apart = max(*(low - mine[1]), *(mine[0] - high)) >= 0.01
        a, b = key_and_entry(low, high, eye, forward), key_and_entry(*mine, eye, forward)
        if apart and a and b and (a[0] - b[0]) * np.sign(b[1] - a[1]) >= 1e-5:
            return {"low": mine[0], "high": mine[1], "eye": eye, "target": target}
