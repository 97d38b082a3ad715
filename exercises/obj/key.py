import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.authoring.key import Key, close
from grader.judge.compound import Parts
from grader.judge.expectation import UNSURE, Expectation
from grader.judge.values import Exactly, Raises
from reference import obj
from reference.mesh import fan

key = Key(
    hints=[
        "Go line by line, and cut each into words. What does the first word tell you, and what if there is"
        " none?",
        "Compare the whole first word with v and with f. In a face's field, the index is the part before the"
        " first slash. Turn it into an index from 0 at once, while you know how many corners came before it.",
        "A positive index loses 1, a negative one is added to the number of corners so far, and 0 is"
        " refused. After the last line, make sure that there is a face and that every index is in the list"
        " of corners.",
    ]
)


@key.function
def parse_obj(text: str) -> tuple[np.ndarray, list[list[int]]]:
    mesh = obj.parse_obj(text)
    return mesh.corners, list(mesh.faces)


@parse_obj.expect
def mesh_or_refusal(value: Any, text: str) -> Expectation:
    if isinstance(value, ValueError):
        return Raises("ValueError")
    return Parts({"corners": close(value[0], np.maximum(np.abs(value[0]), 1)), "faces": Exactly(value[1])})


THREE = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
PYRAMID = (
    "# A pyramid\nv -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nv 0 1.8 0\n"
    "f 1 2 3 4\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n"
)
PENCIL = "v 0 0 0\nv 1 0 0\nvn 0 0 1\nv 0 1 0\nf -3//1 -2//1 -1//1\nv 1 1 0\nf 2 -1 3\nf 1 4\n"
for group, files in {
    "plain": {
        "one-triangle": THREE + "f 1 2 3",
        "worked-example": PYRAMID,
        "unused-corner": THREE + "v 1e-2 -2.5E1 .5\nf 3 1 2\n",
        "said-twice": THREE + "v 1 0 0\nf 1 2 3\nf 1 2 3\nf 4 1 3\n",
        "corner-repeated": THREE + "f 1 2 2 3\n",
    },
    "skipping": {
        "blank-lines": "\n" + THREE + "\nf 1 2 3\n\n",
        "commented-out": "# v 9 9 9\n" + THREE + "#f 3 2 1\nf 1 2 3\n",
        "short-face": THREE + "f 1 2\nf 1 2 3\nf 3\n",
        "wide-spaces": "v  0 0   0\nv 1  0 0 \nv 0 1 0\nf 1  2 3 \n",
        "tabs": THREE.replace(" ", "\t") + "f\t1\t2\t3\n",
        "indented": "v 0 0 0\n  v 1 0 0\nv 0 1 0\nf 1 2 3\n  f 3 2 1\n",
        "windows-lines": (THREE + "f 1 2 3\n").replace("\n", "\r\n"),
    },
    "indices": {
        "counting-back": THREE + "f -3 -2 -1\n",
        "corner-comes-later": "f 1 2 3\n" + THREE,
        "pencil": PENCIL,
    },
    "refusals": {
        "index-zero": THREE + "f 1 2 3\nf 0 1 2",
        "index-too-large": THREE + "f 1 2 4\nf 1 2 3",
        "fourth-index-too-large": THREE + "f 1 2 3 9",
        "back-past-the-first": THREE + "f 1 2 3\nf -1 -2 -4",
        "coordinate-not-a-number": THREE + "v 1 one 0\nf 1 2 3",
        "index-not-a-number": THREE + "f 1 2 3\nf 1 2 x",
        "index-not-whole": THREE + "f 1.5 2 3",
        "no-faces": THREE,
        "only-a-short-face": THREE + "f 1 2",
        "empty-file": "",
    },
}.items():
    for name, text in files.items():
        parse_obj.example(name, text, group=group)


def records(rng: Generator, keyword: str, count: int, numbers: int = 3) -> list[str]:
    return [" ".join([keyword, *map(str, row)]) for row in rng.uniform(-9, 9, (count, numbers)).round(4)]


def face(rng: Generator, indices: Any, size: int, form: str = "{}") -> str:
    fields = (form.format(at, *rng.integers(1, 4, 2)) for at in rng.choice(indices, size, replace=False))
    return " ".join(["f", *fields])


def file(*lines: str) -> tuple[str]:
    return ("\n".join(lines) + "\n",)


@parse_obj.cases("plain", 3, group="plain")
def plain(rng: Generator, index: int) -> tuple[str]:
    count = 6 + 5 * index
    # The last corner goes unused, so that indices left counting from 1 are still in range.
    return file(
        *records(rng, "v", count), *(face(rng, range(1, count), 3 + at) for at in range(2 * index + 1))
    )


@parse_obj.cases("slashes", 4, group="slashes")
def slashes(rng: Generator, index: int) -> tuple[str]:
    form = ("{}/{}", "{}//{}", "{}/{}/{}", "{}/{}/{}")[index]
    places = records(rng, "vt", 3, 2 + index // 3) * (index != 1)
    normals = records(rng, "vn", 3) * (index != 0)
    faces = face(rng, range(1, 10), 3, form), face(rng, range(9, 13), 4, form)
    return file(*records(rng, "v", 12), *places, *normals, *faces)


@parse_obj.cases("other-lines", 2, group="skipping")
def other_lines(rng: Generator, index: int) -> tuple[str]:
    others = ["mtllib roof.mtl", "o v 1", "g f", "s off", "usemtl velvet", "l 1 2 3", "# 5 corners"]
    corners = [line for pair in zip(others, records(rng, "v", 7), strict=True) for line in pair]
    extra = records(rng, "vp", index)
    return file(*corners, *extra, face(rng, range(1, 8), 3), "s 1", face(rng, range(1, 8), 3))


@parse_obj.cases("negative", 2, group="indices")
def negative(rng: Generator, index: int) -> tuple[str]:
    first = [*records(rng, "v", 4 + index), face(rng, range(-4, 0), 4)]
    mixed = [face(rng, [1, 2, -1, -3], 4)] * index
    return file(*first, *records(rng, "v", 3 + 5 * index), face(rng, range(-7, 0), 3), *mixed)


@parse_obj.cases("forward", 1, group="indices")
def forward(rng: Generator, index: int) -> tuple[str]:
    return file(*records(rng, "v", 2), face(rng, range(2, 7), 3), *records(rng, "v", 4))


@parse_obj.cases("good-or-bad", 6, group="refusals")
def good_or_bad(rng: Generator, index: int) -> tuple[str]:
    """Five corners, some faces, then three corners more. The first two are good files, only just."""
    last = (8, -5, 0, 9, -6, int(rng.integers(20, 99)))[index]
    doubtful = face(rng, [2, 3, last], 3)
    good = [face(rng, range(1, 6), 3) for _ in range(2)]
    return ("\n".join([*records(rng, "v", 5), good[0], doubtful, good[1], *records(rng, "v", 3)]),)


@dataclass(frozen=True)
class Reader:
    """A plain reader, with each step a field that a mistake can swap."""

    lines: Callable[[str], list[str]] = str.splitlines
    words: Callable[[str], list[str]] = lambda line: line.split() or ["#"]
    is_corner: Callable[[str], Any] = lambda word: word == "v"
    corner: Callable[[list[str]], Any] = lambda words: [float(word) for word in words[1:4]]
    number: Callable[[str], int] = lambda field: int(field.split("/")[0])
    positive: Callable[[int, int], Any] = lambda number, so_far: number - 1 if number else refuse()
    negative: Callable[[int, int, int], Any] = lambda number, so_far, total: so_far + number
    in_range: Callable[[int, int], bool] = lambda index, total: 0 <= index < total
    kept: Callable[[list[int]], Any] = lambda face: [face] * (len(face) >= 3)
    checks: bool = True

    def __call__(self, text: str) -> tuple[Any, Any]:
        lines = [self.words(line) for line in self.lines(text)]
        total = sum(bool(self.is_corner(words[0])) for words in lines)
        corners, faces = [], []
        for words in lines:
            if self.is_corner(words[0]):
                corners.append(self.corner(words))
            elif words[0] == "f":
                faces += self.kept([self.index(self.number(at), len(corners), total) for at in words[1:]])
        if self.checks and not (faces and all(self.in_range(at, total) for face in faces for at in face)):
            refuse()
        return corners, faces

    def index(self, number: int, so_far: int, total: int) -> Any:
        return self.positive(number, so_far) if number >= 0 else self.negative(number, so_far, total)


def refuse(kind: type[Exception] = ValueError) -> Any:
    raise kind


def checked_or_not(*readers: Reader) -> list[Reader]:
    return [replace(reader, checks=checks) for reader in readers for checks in (True, False)]


def tried(reader: Reader, text: str, refused: Any = None) -> Any:
    try:
        return reader(text)
    except ValueError:
        return refused


class Stage(IntEnum):
    """A first attempt lacks several things. The earliest is named, whatever comes of later stages' files."""

    BASICS, NEGATIVE, FORWARD, SHORT, SPACING, BAD = range(6)


NO_NEGATIVE = Reader(negative=lambda *_: refuse())
NO_FORWARD = Reader(positive=lambda n, so_far: n - 1 if n <= so_far else refuse())
SHORT_KEPT = Reader(kept=lambda face: [face])
SINGLE_SPACES = Reader(words=lambda line: line.split(" "))


@cache
def stage_of(text: str) -> int:
    if (right := tried(Reader(), text)) is None:
        return Stage.BAD
    lacking = enumerate((NO_NEGATIVE, NO_FORWARD, SHORT_KEPT, SINGLE_SPACES), Stage.NEGATIVE)
    return max((stage for stage, reader in lacking if tried(reader, text) != right), default=Stage.BASICS)


def mistake(stage: Stage, id: str, message: str, *readers: Callable[[str], Any]) -> None:
    def so_far(reader: Callable[[str], Any], text: str) -> Any:
        return reader(text) if stage_of(text) <= stage else UNSURE

    parse_obj.mistake(id, message, *(partial(so_far, reader) for reader in readers))


mistake(
    Stage.BASICS,
    "not-decremented",
    "The indices are still the file's, which count from 1. A list of corners counts from 0, so each face"
    " names the corner after the one it means.",
    *checked_or_not(Reader(positive=lambda n, _: n)),
)
mistake(
    Stage.BASICS,
    "vt-as-corner",
    "Files with vt, vn or vp lines go wrong, as they do when those are taken for corners. Look at how a"
    " corner's line is recognised: the whole first word must be v, not just its first letter.",
    *(Reader(is_corner=re.compile(word).match) for word in ("v", "v(?!n)", "v(?!t)", "v(?![tn])", "vn?$")),
    *(
        Reader(
            is_corner=re.compile(word).match,
            corner=lambda words: Reader.corner(words) if words[3:] else refuse(Exception),
        )
        for word in ("v", "v(?!n)")
    ),
    Reader(is_corner=lambda word: word == "v" or (word[:1] == "v" and refuse())),
    Reader(
        is_corner=re.compile("v").match, words=lambda line: words if (words := line.split())[3:] else ["#"]
    ),
)
mistake(
    Stage.BASICS,
    "slashes-unread",
    "Faces go wrong when their fields have slashes. A field may be a, a/b, a//c or a/b/c, and in each form"
    " the corner is the number before the first slash.",
    Reader(number=int),
    Reader(number=lambda field: int(field.split("//")[0])),
    Reader(number=lambda field: int(field.split("/")[-1])),
    Reader(number=lambda field: int(field.rsplit("/", 1)[0])),
    Reader(number=lambda field: int(field.split("/")[0] if field.count("/") == 2 else field)),
    Reader(number=lambda field: [int(part) for part in field.split("/")][0]),  # noqa: RUF015
    Reader(words=lambda line: line.replace("/", " ").split() or ["#"]),
)
mistake(
    Stage.BASICS,
    "first-digit-only",
    "Only the first digit of an index is read, so corner 12 becomes corner 1. Take all of the field that"
    " comes before a slash.",
    Reader(number=lambda field: int(field[0])),
)
mistake(
    Stage.BASICS,
    "triangles-only",
    "Faces of more than 3 corners are cut short, split, dropped or refused. Keep each face whole, with as"
    " many corners as its line has fields.",
    Reader(kept=lambda face: [face[:3]]),
    Reader(kept=lambda face: [face[:4]]),
    Reader(kept=lambda face: [face] * (len(face) == 3)),
    Reader(kept=lambda face: [face] * (len(face) <= 4)),
    Reader(kept=lambda face: [face] if len(face) == 3 else refuse(Exception)),
    Reader(kept=fan),
)
mistake(
    Stage.BASICS,
    "blank-line-crashes",
    "Files with an empty line raise IndexError. Such a line has no first word to look at.",
    *(Reader(lines=lines, words=str.split) for lines in (str.splitlines, lambda text: text.split("\n"))),
)
mistake(
    Stage.BASICS,
    "coordinates-as-text",
    "The corners hold the file's words, not numbers. Each coordinate must be converted.",
    Reader(corner=lambda words: words[1:4]),
)
mistake(
    Stage.NEGATIVE,
    "negative-from-file-end",
    "Negative indices are counted back from the file's last corner. They count from the last corner read so"
    " far, so work each one out when you meet it.",
    Reader(negative=lambda n, so_far, total: total + n),
)
mistake(
    Stage.NEGATIVE,
    "negative-unread",
    "Negative indices are refused or left unconverted. -1 is the latest corner so far, -2 the one before it,"
    " and each must become an ordinary index from 0.",
    NO_NEGATIVE,
    *(
        Reader(negative=negative, checks=False)
        for negative in (lambda n, *_: n, lambda n, *_: n - 1, lambda n, *_: -n - 1)
    ),
    Reader(negative=lambda n, *_: n - 1, in_range=lambda index, total: -total <= index < total),
)
mistake(
    Stage.NEGATIVE,
    "negative-off-by-one",
    "Negative indices land one corner away from the right one. -1 is the latest corner: with 3 read so far"
    " it is index 2. Only positive indices lose 1.",
    *checked_or_not(
        Reader(negative=lambda n, so_far, _: so_far + n - 1),
        Reader(negative=lambda n, so_far, _: so_far + n + 1),
    ),
)
mistake(
    Stage.FORWARD,
    "forward-index-refused",
    "A face that names a corner further down the file is refused. That is allowed, so judge positive indices"
    " only when every line has been read.",
    Reader(positive=lambda n, so_far: n - 1 if n <= so_far else refuse(Exception)),
)
mistake(
    Stage.SHORT,
    "short-face-not-skipped",
    "A face of one or two corners is kept or refused. It should be skipped, like a line that you do not"
    " know.",
    SHORT_KEPT,
    Reader(kept=lambda face: [face] * (len(face) >= 2)),
    Reader(kept=lambda face: [face] if len(face) >= 3 else refuse(Exception)),
)
mistake(
    Stage.SPACING,
    "single-spaces-only",
    "Lines are misread unless single spaces part their words. There may be several spaces or tabs, at the"
    " start of a line too. Look at how a line is cut up, and how its first word is found.",
    *checked_or_not(
        SINGLE_SPACES,
        Reader(words=lambda line: line.strip().split(" ")),
        *(
            Reader(words=lambda line, start=start: line.split() if re.match(start, line) else ["#"])  # type: ignore[misc]
            for start in (r"\S ", r"\s*\S ", r"\S")
        ),
    ),
)
mistake(
    Stage.BAD,
    "accepts-bad-index",
    "Good files are read rightly, but an index that names no corner gets through. There are three kinds to"
    " refuse: 0, one past the last corner or beyond, and a negative one that counts back past the first.",
    # Each lets through the least that it can of one kind, and is unsure of the other bad files.
    *(
        partial(tried, reader, refused=UNSURE)
        for reader in (
            Reader(positive=lambda n, so_far: n - 1 if n else so_far),
            Reader(in_range=lambda index, total: 0 <= index <= total),
            Reader(negative=lambda n, so_far, total: so_far + n if so_far + n >= 0 else total + n),
        )
    ),
)


def raising_anything(accepted: str) -> Callable[[str], Any]:
    """A reader that lets through the bad files that match a pattern, and raises any type for the others."""
    return lambda text: tried(Reader(), text) or ([] if re.search(accepted, text) else refuse(Exception))


mistake(
    Stage.BAD,
    "accepts-no-faces",
    "A file with no faces is accepted. There is nothing to draw in it, so refuse it after the last line.",
    *map(raising_anything, (r"\A[^f]*(f 1 2)?\Z", r"\A[^f]+(f 1 2)?\Z")),
)
mistake(
    Stage.BAD,
    "accepts-bad-number",
    "A line with a word that is not a number is passed over. Let the ValueError out: skipping a corner moves"
    " every later index on to the wrong one.",
    *map(raising_anything, ("one|x", "one", "x")),
)
mistake(
    Stage.BAD,
    "wrong-exception",
    "Every bad file is stopped, but not always with ValueError, which is what a caller will catch. Raise it"
    " yourself: compare an index with the number of corners before you look it up, and use no assert.",
    lambda text: tried(Reader(), text) or refuse(Exception),
)
