def interpolate(weights, w, values):
    shares = weights / w
    return shares / shares.sum() @ values
