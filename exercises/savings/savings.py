"""What culling saves. The lesson is README.md, beside this file. Check with `grader check savings`."""

import numpy as np


def savings(
    spins: np.ndarray, yaw: float, pitch: float, dist: float, width: int, height: int
) -> dict[str, tuple[int, int]]:
    """How the work of drawing Solid Cube varies as it turns.

    The scene, the camera and the picture are those of `render` in exercises/solid_cube/solid_cube.py.
    `spins` holds one or more angles, in any order. Each makes one frame, in which you count three things:
        "culled"          how many of the 24 triangles face away from the eye
        "filled"          the pixels that the other triangles cover
        "filled_without"  the pixels that all 24 cover, as when culling is off

    A pixel counts once for each triangle that covers its centre, hidden or not. Only pixels of the picture
    count. A centre on an edge may go either way, so the pixel counts have a little slack.

    Return a dict with those three keys. Each holds that count's (least, most) over the frames, as ints.
    """
    raise NotImplementedError
