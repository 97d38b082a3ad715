"""The lines that a program reads and writes. docs/languages.md is their specification."""

import builtins
import json
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from grader.worker.building import Failed
from grader.worker.explain import MAX_TEXT
from grader.worker.wire import MAX_VALUES, SMALL_ARRAY, TooLarge

KINDS = ("answer", "todo", "error")
_OPENING = re.compile(r'\{\s*"(?:id|answer|todo|error|message)"\s*:')
_NOT_FINITE = re.compile(r'"(?:[^"\\]|\\.)*+"|([-+]?)(?:(nan)(?:\(\w*\))?|inf(?:inity)?)', re.IGNORECASE)


def request_line(id: int, function: str, arguments: list[Any]) -> bytes:
    return (
        json.dumps(
            {"id": id, "function": function, "arguments": _plain(arguments)}, ensure_ascii=False
        ).encode()
        + b"\n"
    )


def _plain(argument: Any) -> Any:
    if isinstance(argument, dict):
        return argument["$array"]
    return list(map(_plain, argument)) if isinstance(argument, list) else argument


def split_reply(line: str, id: int) -> tuple[str, dict[str, Any] | None]:
    """What the program merely printed on this line, and its reply to request `id` if that follows."""
    if not re.search(rf'"id"\s*:\s*{id}\b', line) or not re.search(rf'"({"|".join(KINDS)})"\s*:', line):
        return line, None
    fault = "it is not an object with an id and one of answer, todo and error"
    for opening in islice(_OPENING.finditer(line), 20):
        text = line[opening.start() :]
        try:
            reply = json.JSONDecoder().raw_decode(_NOT_FINITE.sub(_as_python_reads, text))[0]
        except json.JSONDecodeError as error:
            fault = f"it is not JSON ({error.msg}, at {error.doc[max(error.pos - 30, 0) : error.pos + 30]!r})"
        except (ValueError, RecursionError):
            fault = "it holds a number too long or a list too deep to read"
        else:
            if reply.get("id") == id and sum(kind in reply for kind in KINDS) == 1:
                return line[: opening.start()], reply
    raise Failed(f"The program's reply cannot be read: {fault}.")


def _as_python_reads(word: re.Match[str]) -> str:
    sign, nan = word.groups()
    return word[0] if sign is None else "NaN" if nan else f"{sign.strip('+')}Infinity"


def answer_in(reply: dict[str, Any], folder: Path) -> Any:
    """The answer with its pictures read from `folder`. Raises what the reply says in place of one."""
    if "todo" in reply:
        raise NotImplementedError
    if "answer" in reply:
        return _value(reply["answer"], folder)
    kind, text = str(reply["error"])[:80], str(reply.get("message", ""))[:MAX_TEXT]
    known = getattr(builtins, kind, None)
    bases = known.__mro__[1:-1] if isinstance(known, type) else Exception.__mro__[:-1]
    raised = [kind, *(base.__name__ for base in bases)]
    raise Failed(f"The solution raised {kind}{': ' if text else '.'}{text}", raised=raised)


def _value(value: Any, folder: Path) -> Any:
    if isinstance(value, dict):
        if list(value) == ["file"]:
            return _picture(folder / str(value["file"]))
        return {key: _value(item, folder) for key, item in value.items()}
    if not isinstance(value, list):
        return value
    if value and isinstance(value[0], list) and len(value) * len(value[0]) > SMALL_ARRAY:
        import numpy as np

        with suppress(ValueError):  # it is ragged
            if (frame := np.array(value)).dtype.kind in "biuf":
                return frame  # which travels many times faster than its lists
    return [_value(item, folder) for item in value]


def _picture(path: Path) -> Any:
    from PIL import Image

    try:
        with Image.open(path, formats=("PPM", "PNG")) as picture:
            if picture.width * picture.height > MAX_VALUES:
                raise TooLarge(f"its picture is {picture.width} by {picture.height} pixels")
            return picture.copy()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as fault:
        cause = getattr(fault, "strerror", None) or str(fault).replace(repr(str(path)), "")
        raise Failed(
            f"The program answered with the file {path.name[:80]}, which cannot be read as PNG, PPM,"
            f" PGM or PFM ({cause.strip()}). Write the whole file and close it before replying."
        ) from None
