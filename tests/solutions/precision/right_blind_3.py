STEP = 2.0**-24


def ndc_depth(depth, near, far):
    A = -(far + near) / (far - near)
    B = -2 * far * near / (far - near)
    return (-A * depth + B) / depth


def fights(depth, gap, near, far):
    return abs(ndc_depth(depth + gap, near, far) - ndc_depth(depth, near, far)) < STEP


def safe_offset(depth, near, far):
    return 12 * STEP * depth**2 * (far - near) / (2 * far * near)
