"""Reading an OBJ file. The lesson is README.md, beside this file. Check with `grader check obj`."""

import numpy as np


def parse_obj(text: str) -> tuple[np.ndarray, list[list[int]]]:
    """The (corners, faces) in the text of an OBJ file, both in the file's order.

    `corners` has an (x, y, z) for each `v x y z` line, used by a face or not: a (V, 3) array or a list.
    `faces` has a list of corner indices, from 0, for each `f` line of 3 or more fields. Keep each face whole.

    A field is a, a/b, a//c or a/b/c, and only a matters. A positive a counts from 1, and may name a corner
    further down the file. A negative a counts back from the corners read so far: -1 is the latest.
    Skip every other line: blank ones, comments, other first words, and faces of fewer than 3 fields.
    Any spaces and tabs may stand before, between and after words. Lines end in LF or CRLF.

    Raise ValueError if a coordinate is not a number, if an index is not a whole number, is 0 or names no
    corner, or if there are no faces.
    """
    raise NotImplementedError
