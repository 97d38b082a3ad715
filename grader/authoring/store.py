"""Writing one exercise's goldens: the inverse of `grader.goldens.Reader`."""

import dataclasses
import hashlib
import json
import os
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from grader.goldens import CASES, FORMAT, MISTAKES, Golden, Mistake, checksum
from grader.worker.outcome import Problem


class Files:
    """The content of a folder of goldens, by file name: text, a picture, or an archive's arrays."""

    def __init__(self, golden: Golden, mistakes: list[Mistake]) -> None:
        self.content: dict[str, Any] = {}
        cases = [self._fields(case, case.name) for case in golden.cases]
        head = {"exercise": golden.exercise, "parameters": golden.parameters, "hints": golden.hints}
        # The documents come last, so that they are the last to be replaced.
        self.content[MISTAKES] = _document(
            {"mistakes": [self._fields(mistake, None) for mistake in mistakes]}
        )
        self.content[CASES] = _document(head | {"cases": cases})

    def _fields(self, record: Any, case: str | None) -> dict[str, Any]:
        return {
            at.name: self._encode(getattr(record, at.name), case, at.name)
            for at in dataclasses.fields(record)
        }

    def _encode(self, value: Any, case: str | None, field: str) -> Any:
        if isinstance(value, np.ma.MaskedArray):
            return {"$masked": self._encode([value.data, np.ma.getmaskarray(value)], case, field)}
        if isinstance(value, np.ndarray):
            return self._array(value, case, field)
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, Problem):
            return {"$raised": value.raised[0]}
        if dataclasses.is_dataclass(value):
            return {"$kind": type(value).__name__} | self._fields(value, case)
        if isinstance(value, dict):
            return {name: self._encode(item, case, field) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return [self._encode(item, case, field) for item in value]
        return value

    def _array(self, array: NDArray[Any], case: str | None, field: str) -> dict[str, Any]:
        is_picture = (
            array.dtype in (bool, np.uint8)
            and array.size
            and array.shape[2:] in ((), (3,))
            and array.ndim > 1
        )
        if case and field == "value" and is_picture and f"{case}.png" not in self.content:
            self.content[f"{case}.png"] = array
            return {"$file": f"{case}.png", "checksum": checksum(array)}
        file = f"{case}.npz" if case else "mistakes.all.npz"
        # Named by content, so that what many mistakes share is stored once.
        entry = hashlib.sha256(f"{array.dtype}{array.shape}".encode() + array.tobytes()).hexdigest()[:12]
        self.content.setdefault(file, {})[entry] = array
        return {"$file": file, "entry": entry, "checksum": checksum(array)}

    def outdated(self, folder: Path) -> list[str]:
        """The files that are missing or hold other values."""
        return [name for name, content in self.content.items() if not _holds(folder / name, content)]

    def unused(self, folder: Path) -> list[str]:
        ours = (path for path in folder.glob("*") if path.suffix in (".json", ".png", ".npz", ".partial"))
        return sorted(path.name for path in ours if path.name not in self.content)

    def write(self, folder: Path) -> None:
        """Nothing is replaced until everything is on disk, so a full disk leaves the old goldens whole."""
        folder.mkdir(parents=True, exist_ok=True)
        drafts = {folder / f"{name}.partial": folder / name for name in self.outdated(folder)}
        try:
            for draft, final in drafts.items():
                draft.write_bytes(_as_bytes(self.content[final.name]))
            for draft, final in drafts.items():
                os.replace(draft, final)
        finally:
            for draft in drafts:
                draft.unlink(missing_ok=True)
        for name in self.unused(folder):
            (folder / name).unlink()


def _document(body: dict[str, Any]) -> str:
    """JSON with a line for each case or mistake, which keeps diffs short."""
    document = {"format": FORMAT} | body
    entries = []
    for name, value in (document | {"checksum": checksum(document)}).items():
        rows = (
            ",\n".join(f"  {json.dumps(row)}" for row in value) if isinstance(value, list) and value else ""
        )
        entries.append(f' "{name}": ' + (f"[\n{rows}\n ]" if rows else json.dumps(value)))
    return "{\n" + ",\n".join(entries) + "\n}\n"


def _as_bytes(content: Any) -> bytes:
    if isinstance(content, str):
        return content.encode()
    buffer = BytesIO()
    if isinstance(content, dict):
        np.savez_compressed(buffer, **content)
    else:
        Image.fromarray(content).save(buffer, "PNG")
    return buffer.getvalue()


def _holds(path: Path, content: Any) -> bool:
    try:
        if isinstance(content, str):
            return path.read_text(encoding="utf-8-sig") == content
        if isinstance(content, dict):
            with np.load(BytesIO(path.read_bytes())) as archive:
                stored = dict(archive)
            return stored.keys() == content.keys() and all(
                checksum(stored[at]) == checksum(content[at]) for at in stored
            )
        with Image.open(path) as picture:
            return np.array_equal(np.asarray(picture) * 1, content)
    except Exception:  # however it is damaged, it is written again
        return False
