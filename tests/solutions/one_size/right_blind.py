import numpy as np


def one_size(corners):
    h = np.c_[corners, np.ones(len(corners))].astype(np.float32)
    t = np.eye(4, dtype=np.float32)
    t[:3, 3] = -h[:, :3].mean(0)
    h = h @ t.T
    s = 1.5 / max(np.sqrt((h[:, :3] ** 2).sum(1).max()), 1e-6)
    return (h @ np.diag([s, s, s, 1]))[:, :3]
