STEP = 2.0**-24


def ndc_depth(depth, near, far):
    a = -(far + near) / (far - near)
    b = -2 * far * near / (far - near)
    return (a * -depth + b) / depth


def fights(depth, gap, near, far):
    return ndc_depth(depth + gap, near, far) - ndc_depth(depth, near, far) < STEP


def safe_offset(depth, near, far):
    offset = 1e-12
    while ndc_depth(depth, near, far) - ndc_depth(depth - offset, near, far) < 4 * STEP:
        offset *= 2
    return offset
