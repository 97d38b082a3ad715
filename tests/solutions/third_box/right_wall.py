def third_box(low, high):
    """A wall beside the box. The line of sight goes through its near end, and it runs on far behind."""
    x, y, z = (low + high) / 2
    return {
        "low": (high[0] + 0.1, y - 1, z - 80),
        "high": (high[0] + 0.2, y + 1, z + 4),
        "eye": (x + 20, y, z + 20),
        "target": (x, y, z),
    }
