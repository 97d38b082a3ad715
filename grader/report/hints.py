"""Hints as text."""

from grader.report.console import Console


def hints_text(exercise: str, hints: list[str], total: int, console: Console) -> str:
    lines = []
    for number, hint in enumerate(hints, 1):
        lines += [console.paint(f"{exercise}: hint {number} of {total}", "note"), *console.wrap(hint), ""]
    return "\n".join(
        [*lines, "Ask again for the next one." if len(hints) < total else "There are no more hints."]
    )
