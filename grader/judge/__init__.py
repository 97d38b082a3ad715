"""Expectations: what a case's answer must be, and how the two are compared."""

from importlib import import_module
from typing import Any

# A golden names the classes that it holds by these keys. Each module loads on first use, as some need numpy.
KINDS = {
    "Numbers": "values",
    "Exactly": "values",
    "Between": "values",
    "Raises": "values",
    "Parts": "compound",
    "Record": "compound",
    "Mask": "frames",
    "Picture": "frames",
    "Depth": "frames",
    "Slack": "frames",
    "Account": "account",
    "MisorderedBoxes": "boxes",
    "Runs": "runs",
    "Clipped": "clipped",
    "Region": "region",
    "InRange": "ranges",
    "Pairs": "indices",
    "Loops": "indices",
    "MeshFile": "mesh_file",
    "Round": "shapes",
    "Twisted": "shapes",
    "Spiral": "shapes",
    "Line": "lines",
    "Wireframe": "lines",
}


def kind(name: str) -> Any:
    return getattr(import_module(f"grader.judge.{KINDS[name]}"), name)
