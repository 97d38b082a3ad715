"""Writing the files that users ask for."""

import os
from contextlib import suppress
from pathlib import Path

from grader.errors import GraderError

# A slip such as `--html weights.py`, which `grader check --html weights.py` invites, must not cost any work.
SOURCE_SUFFIXES = {".py", ".obj", ".c", ".cc", ".cpp", ".h", ".hpp", ".rs", ".java", ".js", ".toml", ".md"}


def write_output(path: Path, content: str | bytes) -> None:
    """Write a report or an archive, making its folder if need be."""
    if path.is_dir():
        raise GraderError(f"{path} is a folder. Name a file to write.")
    if path.suffix.lower() in SOURCE_SUFFIXES:
        raise GraderError(
            f"{path} is named like source code, so it is not written over. Choose another name."
        )
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # a pipe, or a device such as /dev/stdout
        path.write_bytes(data)
        return
    replace_file(path.resolve(), data)


def replace_file(path: Path, data: bytes) -> None:
    """A reader, or a crash, meets the old content or the new and nothing in between."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as fault:
        raise OSError(fault.errno, fault.strerror, str(path)) from None  # nobody asked for the draft
    finally:
        with suppress(OSError):
            draft.unlink()
