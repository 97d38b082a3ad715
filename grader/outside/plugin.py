"""The pytest plugin. Every pytest run on the machine loads this, so it imports nothing until it is used."""

from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from grader.outside.fixture import FrameRegression


@pytest.fixture
def frame_regression(original_datadir: Path, request: pytest.FixtureRequest) -> "FrameRegression":
    """Holds a frame against the reference's rendering of a scene, or against an approved picture."""
    from grader.outside.fixture import FrameRegression

    return FrameRegression(original_datadir, request)
