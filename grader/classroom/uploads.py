"""Reading what a student handed in, be it files, folders or zips. No name in a zip is ever written to."""

import os
import stat
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO

from grader.errors import GraderError

MAX_FILE_BYTES = 4 << 20
MAX_ZIP_BYTES = 256 << 20  # all of one student's zips together
MAX_ZIP_DEPTH = 3
MAX_ENTRIES = 100_000
MAX_PATH = 1000
SLASHES = ("/", "\\")  # some Windows tools write backslashes in a zip
CLUTTER = {"__macosx", "__pycache__", "site-packages", "node_modules", "goldens"}
# Files that show their folder to be an environment, or a copy of our own code.
NOT_THEIRS = ("/pyvenv.cfg", "/grader/__init__.py", "/reference/__init__.py")


class Ungradable(GraderError):
    """This submission is corrupt or ambiguous. Somebody must look at it; it is not a zero."""


@dataclass(frozen=True)
class Upload:
    """A file or folder on disk, or one member of the zip that holds the whole class."""

    name: PurePosixPath  # its place in the student's work
    path: Path
    member: str | None = None

    @property
    def is_folder(self) -> bool:
        return self.member.endswith(SLASHES) if self.member else self.path.is_dir()


@dataclass(frozen=True)
class Entry:
    """One file of a student's, not yet read."""

    name: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]
    regular: bool = True  # a link could lead to a key or to another student's work

    def read(self, limit: int = MAX_FILE_BYTES) -> bytes:
        if not self.regular:
            raise Ungradable(f"{self.name} is a link or a special file, which is never followed.")
        if self.size > limit:
            raise Ungradable(f"{self.name} is too large: {self.size:,} bytes, and the limit is {limit:,}.")
        try:
            with self.open() as stream:
                return stream.read(self.size + 1)
        except Exception as fault:  # the disk, zipfile and zlib each have their own
            raise Ungradable(f"{self.name} cannot be read: {fault}.") from None


def is_clutter(name: str) -> bool:
    return (name.startswith(".") and name != "..") or name.lower() in CLUTTER


def member_name(name: str) -> PurePosixPath:
    return PurePosixPath(name.replace("\\", "/"))


@lru_cache(maxsize=1)
def class_zip(path: Path) -> zipfile.ZipFile:
    """Kept open, since reading its index for each student would take quadratic time."""
    return zipfile.ZipFile(path)


def entries_of(uploads: Sequence[Upload]) -> list[Entry]:
    """The student's own files, with each zip seen as a folder. Raises Ungradable."""
    found: list[Entry] = []
    level = _own(entry for upload in uploads for entry in _listed(upload))
    room = MAX_ZIP_BYTES
    for depth in range(MAX_ZIP_DEPTH + 1):
        inner: list[Entry] = []
        for entry in level:
            if entry.name.suffix.lower() != ".zip":
                found.append(entry)
            elif depth == MAX_ZIP_DEPTH:
                raise Ungradable(f"{entry.name} is a zip inside {MAX_ZIP_DEPTH} others, which is too deep.")
            else:
                inner += _own(_unzipped(entry, room))
                room -= entry.size
                _limit(len(found) + len(inner))
        level = inner
    return found


def _limit(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise Ungradable(f"It holds more than {MAX_ENTRIES:,} files.")


def _own(entries: Iterator[Entry]) -> list[Entry]:
    kept: list[Entry] = []
    for entry in entries:
        if ".." in entry.name.parts:
            raise Ungradable(f"The zip member {entry.name} leads outside its folder.")
        if not any(map(is_clutter, entry.name.parts)):
            if len(str(entry.name)) > MAX_PATH:
                raise Ungradable(f"The path {str(entry.name)[:60]}... is over {MAX_PATH:,} characters long.")
            kept.append(entry)
            _limit(len(kept))
    foreign = {at.name.parent for at in kept if f"/{at.name}".endswith(NOT_THEIRS)}
    # `python -m venv .` makes an environment of the very folder that holds the work.
    foreign -= {at.name.parents[1] for at in kept if at.name.parent.name == "exercises"}
    return [entry for entry in kept if foreign.isdisjoint(entry.name.parents)]


def _listed(upload: Upload) -> Iterator[Entry]:
    if upload.member and not upload.is_folder:
        archive = class_zip(upload.path)
        yield _member(upload.name, archive, archive.getinfo(upload.member))
    elif not upload.is_folder:
        yield _file(upload.name, upload.path)
    elif not upload.member:
        for path in sorted(upload.path.iterdir()):
            if path.is_symlink():
                yield _file(upload.name / path.name, path)
            elif not is_clutter(path.name):
                yield from _listed(Upload(upload.name / path.name, path))


def _file(name: PurePosixPath, path: Path) -> Entry:
    status = os.lstat(path)
    return Entry(name, status.st_size, lambda: path.open("rb"), stat.S_ISREG(status.st_mode))


def _unzipped(entry: Entry, limit: int) -> Iterator[Entry]:
    content = entry.read(limit)
    _limit(content.count(b"PK\x01\x02"))  # the entries of its index, before zipfile spends memory on them
    try:
        archive = zipfile.ZipFile(BytesIO(content))
    except Exception as fault:  # zipfile lets struct's and the codecs' errors through
        raise Ungradable(f"{entry.name} is not a zip that can be opened: {fault}.") from None
    for info in archive.infolist():
        if PureWindowsPath(info.filename).anchor:
            raise Ungradable(f"The zip member {info.filename} leads outside its folder.")
        if not info.filename.endswith(SLASHES):
            yield _member(entry.name / member_name(info.filename), archive, info)


def _member(name: PurePosixPath, archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Entry:
    def opened() -> IO[bytes]:
        # zipfile cannot bound what a few bytes of bzip2 or LZMA swell to.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("it is not compressed with Deflate, the usual method")
        if info.flag_bits & 1:
            raise ValueError("it needs a password")
        return archive.open(info)

    return Entry(name, info.file_size, opened, not stat.S_ISLNK(info.external_attr >> 16))
