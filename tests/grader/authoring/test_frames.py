import numpy as np
import pytest

from grader.authoring.frames import excusing_hairline_cracks, picture_of, require_no_cracks
from grader.authoring.key import Redraw
from reference.frame import BACKGROUND
from reference.slack import evidence

SIZE = (12, 9)
RED, GREEN, BLUE, GREY = (200, 0, 0), (0, 200, 0), (0, 0, 200), (90, 90, 90)


def seam(off_centre):
    """Two triangles before a third. Their shared edge passes this far from the centre of pixel (5, 4)."""
    top, bottom = (4.5 + off_centre, 0.5, 0), (6.5 + off_centre, 8.5, 0)
    behind = [(-20, -5, 0.5), (30, -5, 0.5), (5, 30, 0.5)]
    return [[top, bottom, (0.2, 4.3, 0)], [bottom, top, (11.2, 4.3, 0)], behind]


def may_show(found, color):
    expected = picture_of(found, [RED, GREEN, BLUE])
    picture = np.array(expected.value)
    picture[4, 5] = color
    return expected.accepts(picture)


def test_a_seam_may_show_either_side_but_never_what_is_behind():
    found = evidence(seam(1e-5), SIZE)
    assert [may_show(found, color) for color in (RED, GREEN, BLUE, BACKGROUND)] == [True, True, False, False]


def test_only_a_hairline_crack_is_excused():
    hairline, wider = (excusing_hairline_cracks(evidence(seam(by), SIZE)) for by in (1e-5, 0.01))
    assert [may_show(hairline, color) for color in (BLUE, BACKGROUND, GREY)] == [True, True, False]
    assert [may_show(wider, color) for color in (GREEN, BLUE, BACKGROUND)] == [True, False, False]


def test_a_case_that_could_crack_is_redrawn():
    require_no_cracks(seam(0.01), SIZE)
    with pytest.raises(Redraw):
        require_no_cracks(seam(1e-5), SIZE)
