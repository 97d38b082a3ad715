"""Building a program in a scratch copy of its files, once for as long as they stay the same."""

import hashlib
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from grader.worker.outcome import FALLBACK_SCRATCH, Recipe

HEADER = Path(__file__).with_name("grader.hpp")
MAX_LOG_BYTES = 1 << 16
_PLACE = re.compile(r"([^\s:()'\"]+)[:(](\d{1,9})\b")  # weights.cpp:12, or MSVC's weights.cpp(12)
_ERROR = re.compile(r"\berror\b.*:|undefined reference|multiple definition")
# The compiler objects to its own options or install, before it has read any source.
_UNUSABLE = re.compile(
    r"[\w+.-]+: (fatal )?error: (unrecognized|unknown|unsupported|invalid|cannot execute).*"
)


class CannotStart(Exception):
    """A command of the course's is not on this machine, which is no fault of the solution's."""


class Failed(Exception):
    """A program gave no answer. `fields` are those of a `Problem`."""

    def __init__(self, message: str, **fields: Any) -> None:
        super().__init__(message)
        self.fields = fields | {"message": message}


def build(recipe: Recipe, scratch: str) -> tuple[Path, bool]:
    """The folder to run the program in, and whether it was built just now. Raises Failed or CannotStart."""
    # A sandbox hides the grader's folder, and another user cannot write in it.
    home = (
        Path(scratch)
        if os.access(scratch, os.W_OK)
        else Path(tempfile.gettempdir(), Path(scratch).name + FALLBACK_SCRATCH)
    )
    root = home / recipe["answer"].replace("/", "-")
    folder, receipt = (root / recipe["answer"]).parent, root / ".built"
    contents = [Path(file).read_bytes() for file in recipe["files"].values()]
    digest = hashlib.sha256(repr((recipe, contents)).encode()).digest()
    if receipt.is_file() and receipt.read_bytes() == digest:
        return folder, False
    shutil.rmtree(root, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(HEADER, folder / HEADER.name)
    for (name, file), content in zip(recipe["files"].items(), contents, strict=True):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
        (root / name).chmod(os.stat(file).st_mode | 0o600)
    if recipe["build"]:
        _compile(recipe, root, folder)
    receipt.write_bytes(digest)
    return folder, True


def start(command: list[str], folder: Path, **streams: Any) -> "subprocess.Popen[bytes]":
    """Start a command in `folder`. Raises CannotStart."""
    name, *arguments = command
    # Windows would look for ./program from our folder and not from `cwd`.
    program = str(folder / name) if os.path.dirname(name) else shutil.which(name)
    if not program:
        raise CannotStart(f"`{name}` is not installed, or is not on PATH")
    try:
        # A compiler's temporary files go with the rest, even if it is killed.
        return subprocess.Popen(
            [program, *arguments], cwd=folder, env=os.environ | {"TMPDIR": str(folder)}, **streams
        )
    except OSError as fault:
        raise CannotStart(f"`{name}` could not be started ({fault.strerror})") from None


def _compile(recipe: Recipe, root: Path, folder: Path) -> None:
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with start(recipe["build"], folder, **pipes) as compiler:
        assert compiler.stdout
        log = compiler.stdout.read(MAX_LOG_BYTES).decode(errors="replace").replace("\r\n", "\n")
        while compiler.stdout.read(1 << 16):
            pass
    print(log, end="")
    if not compiler.returncode:
        return
    if unusable := _UNUSABLE.match(log):
        raise CannotStart(unusable[0])
    originals = {str(root / name): file for name, file in recipe["files"].items()}
    places = (
        (originals[path], int(line))
        for row in sorted(log.splitlines(), key=lambda row: "error" not in row)
        for name, line in _PLACE.findall(row)
        if (path := os.path.normpath(folder / name)) in originals
    )
    file, line = next(places, (None, None))
    first = next((row.strip()[:300] for row in log.splitlines() if _ERROR.search(row)), "")
    message = (
        f"The build failed: {first}"
        if first
        else f"The build failed, with exit status {compiler.returncode}."
    )
    raise Failed(message, file=file, line=line)
