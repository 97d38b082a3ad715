"""Reading goldens/NAME/. docs/formats.md describes the files; `grader.authoring.store` writes them."""

import json
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, cached_property
from io import BytesIO
from pathlib import Path
from typing import Any

from grader import judge
from grader.errors import GoldenError
from grader.judge.expectation import Expectation
from grader.worker.outcome import Problem

FORMAT = 1
CASES = "cases.json"
MISTAKES = "mistakes.json"


@dataclass(frozen=True)
class Case:
    name: str
    function: str
    group: str
    arguments: list[Any]  # encoded, as they are sent to the worker
    expect: Expectation
    seconds: float  # the limit on CPU time
    full: bool = False  # a full-size frame: run only on request, and worth no points
    private: bool = False


@dataclass(frozen=True)
class Mistake:
    """One way of making a known mistake in one function."""

    id: str
    message: str
    function: str
    outcomes: Mapping[str, Any]  # by case: its answer or a Problem. It is right on the cases left out.


@dataclass(frozen=True)
class Golden:
    exercise: str
    parameters: dict[str, list[str]]  # by function
    hints: list[str]
    cases: list[Case]


def checksum(content: Any) -> int:
    """Of the value and not of the file, whose bytes change with line endings and Pillow's version."""
    data = content.tobytes() if hasattr(content, "tobytes") else json.dumps(content).encode()
    return zlib.crc32(data)


class _ReadOnDemand(Mapping[str, Any]):
    def __init__(self, stored: dict[str, Any], read: Callable[[Any], Any]) -> None:
        self._stored = stored
        self._read = cache(lambda name: read(stored[name]))

    def __getitem__(self, name: str) -> Any:
        return self._read(name)

    def __contains__(self, name: object) -> bool:
        return name in self._stored

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)


class Reader:
    """One exercise's folder of goldens. With `verify` off, edited values are read as they stand."""

    def __init__(self, goldens: Path, exercise: str, verify: bool = True) -> None:
        self.exercise = exercise
        self.folder = goldens / exercise
        self.verify = verify
        self._archives: dict[str, Any] = {}
        self._golden: dict[bool, Golden] = {}

    def golden(self, full: bool = False) -> Golden:
        """The cases, with the full-size ones if `full`. Raises GoldenError."""
        if full not in self._golden:
            with self._reading(CASES):
                stored = self._document(CASES)
                cases = [Case(**self._decode(case)) for case in stored["cases"] if full or not case["full"]]
                self._golden[full] = Golden(stored["exercise"], stored["parameters"], stored["hints"], cases)
                if stored["exercise"] != self.exercise:
                    raise ValueError(f"it belongs to {stored['exercise']}")
        return self._golden[full]

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """Each outcome is read when it is first looked at: most mistakes are ruled out by one case."""

        def read(outcome: Any) -> Any:
            with self._reading(MISTAKES):
                return self._decode(outcome)

        with self._reading(MISTAKES):
            stored = self._document(MISTAKES)["mistakes"]
            return [Mistake(**at | {"outcomes": _ReadOnDemand(at["outcomes"], read)}) for at in stored]

    def whole(self) -> tuple[Golden, list[Mistake]]:
        """Everything, read now, so that any damage shows now."""
        return self.golden(full=True), [replace(at, outcomes=dict(at.outcomes)) for at in self.mistakes]

    @contextmanager
    def _reading(self, file: str) -> Iterator[None]:
        try:
            yield
        except GoldenError:
            raise
        except FileNotFoundError as missing:
            raise self._fault(Path(missing.filename).name, "is missing") from None
        except ImportError:
            raise
        except Exception as fault:  # json, zipfile, zlib and Pillow each have their own
            raise self._fault(file, f"is corrupt ({fault})") from None

    def _fault(self, file: str, what: str) -> GoldenError:
        return GoldenError(
            f"The golden {self.folder / file} {what}. This is the course's fault, not the solution's."
            f" `grader regen {self.exercise}` writes it again; in a handout, restore goldens/ with"
            " `git checkout -- goldens` or from a new copy."
        )

    def _document(self, file: str) -> dict[str, Any]:
        document: dict[str, Any] = json.loads((self.folder / file).read_text(encoding="utf-8-sig"))
        if document["format"] > FORMAT:
            raise self._fault(
                file, f"has the newer format {document['format']}: upgrade grader, which reads {FORMAT}"
            )
        if document.pop("checksum") != checksum(document) and self.verify:
            raise ValueError("its checksum does not match")
        return document

    def _decode(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._decode(item) for item in value]
        if not isinstance(value, dict) or "$array" in value:
            return value
        if "$file" in value:
            with self._reading(value["$file"]):
                return self._array(value["$file"], value.get("entry"), value["checksum"])
        fields = {name: self._decode(item) for name, item in value.items()}
        if "$kind" in fields:
            return judge.kind(fields.pop("$kind"))(**fields)
        if "$raised" in fields:
            return Problem("", (fields["$raised"],))
        if "$masked" in fields:
            import numpy as np

            return np.ma.masked_array(*fields["$masked"])
        return fields

    def _array(self, file: str, entry: str | None, expected_checksum: int) -> Any:
        import numpy as np

        if entry is None:
            from PIL.PngImagePlugin import PngImageFile

            with PngImageFile(self.folder / file) as picture:
                # Pillow holds a mask's True as 255, which is not a bool that numpy can count with.
                array = np.asarray(picture.convert("L")) > 0 if picture.mode == "1" else np.asarray(picture)
        else:
            if file not in self._archives:
                self._archives[file] = np.load(BytesIO((self.folder / file).read_bytes())), {}
            archive, read = self._archives[file]
            if entry not in read:
                read[entry] = archive[entry]
            array = read[entry]
        if checksum(array) != expected_checksum and self.verify:
            raise ValueError("its checksum does not match")
        return array
