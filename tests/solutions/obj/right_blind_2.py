import numpy as np


def parse_obj(text):
    vs, fs = [], []
    for line in text.splitlines():
        w = line.split()
        if not w:
            continue
        if w[0] == "v":
            vs.append([float(k) for k in w[1:4]])
        elif w[0] == "f" and len(w) >= 4:
            f = []
            for k in w[1:]:
                i = int(k.split("/")[0])
                if i == 0:
                    raise ValueError("zero")
                f.append(i - 1 if i > 0 else len(vs) + i)
            fs.append(f)
    if not fs:
        raise ValueError("no faces")
    for f in fs:
        for i in f:
            if i < 0 or i >= len(vs):
                raise ValueError("bad index")
    return np.array(vs), fs
