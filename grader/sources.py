"""The student's files that an answer is made of, found by reading it rather than running it."""

import ast
from collections.abc import Iterator
from pathlib import Path

from grader.locate import Target
from grader.recipe import program_files


def sources_of(target: Target) -> list[Path]:
    """The answer, and whatever it imports from the student's own folders, directly or not. Never a key."""
    if target.language and target.file.is_file():
        return program_files(target, target.language)
    found = [target.file] if target.file.is_file() else []
    for file in found:  # grows as it goes
        for path in _imported_by(file, target.work) if file.suffix == ".py" else ():
            if path not in found and path.name != "key.py":
                found.append(path)
    return found


def _imported_by(file: Path, work: Path) -> Iterator[Path]:
    try:
        tree = ast.parse(file.read_bytes())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        # It cannot be read, so anything beside it may be needed once it is mended.
        yield from file.parent.glob("*.py")
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield from _files_of(alias.name.split("."), 0, file, work)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield from _files_of(
                    [*filter(None, (node.module or "").split(".")), alias.name], node.level, file, work
                )


def _files_of(parts: list[str], level: int, importer: Path, work: Path) -> Iterator[Path]:
    """The files that importing a dotted name runs. `level` counts the dots of a relative import."""
    if level:
        homes = list(importer.parents)[level - 1 : level]
    elif parts[0] == "exercises":
        homes, parts = [work], parts[1:]
    elif parts[0] in ("grader", "reference"):
        homes = []
    else:
        homes = [folder for folder in importer.parents if folder.is_relative_to(work)]
    for home in homes:
        for depth in range(1, len(parts) + 1):
            module = home.joinpath(*parts[:depth])
            for path in (module.parent / f"{module.name}.py", module / "__init__.py"):
                if path.is_relative_to(work) and path.is_file():
                    yield path
