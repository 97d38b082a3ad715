"""Wavefront OBJ files: their corners and faces."""

from pathlib import Path

from reference.mesh import Mesh, prepare

__all__ = ["ObjError", "load_obj", "parse_obj", "prepare"]


class ObjError(ValueError):
    """A file that is not a usable OBJ mesh."""


def parse_obj(text: str) -> Mesh:
    """The mesh in an OBJ file's text."""
    corners, faces = [], []
    for line in text.replace("\\\n", " ").splitlines():
        kind, *fields = line.partition("#")[0].split() or [""]
        if kind == "v":
            corners.append([float(field) for field in fields[:3]])
        elif kind == "f" and len(fields) >= 3:
            indices = [int(field.partition("/")[0]) for field in fields]
            faces.append([i - 1 if i > 0 else len(corners) + i for i in indices])
    if not faces:
        raise ObjError("no faces")
    return Mesh(corners, faces)


def load_obj(path: str | Path) -> Mesh:
    """The mesh in an OBJ file, as it stands there."""
    return parse_obj(Path(path).read_text(encoding="utf-8-sig", errors="replace"))
