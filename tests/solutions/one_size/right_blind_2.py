import numpy as np


def one_size(corners):
    T = np.eye(4)
    T[:3, 3] = -corners.mean(0)
    h = np.c_[corners, np.ones(len(corners))].T
    s = 1.5 / np.sqrt(np.einsum("ij,ij->j", (T @ h)[:3], (T @ h)[:3]).max())
    return (np.diag([s, s, s, 1]) @ T @ h)[:3].T
