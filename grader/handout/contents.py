"""What goes into a handout. Each file is named for a reason; nothing is copied just for being there."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from string import Template

import tomlkit

from grader.course import MANIFEST, Course, Exercise
from grader.errors import GraderError
from grader.goldens import CASES, MISTAKES, Reader
from grader.handout.checker_copy import DEPENDENCIES, checker_files
from grader.locate import target_in
from grader.running import Run
from grader.sources import sources_of
from grader.worker.client import Worker
from grader.worker.outcome import Runner

TEMPLATES = {
    "README.md": "README.md.in",
    "pyproject.toml": "pyproject.toml.in",
    ".gitattributes": "gitattributes.in",
    ".gitignore": "gitignore.in",
    ".github/workflows/check.yml": "github.yml.in",
    ".gitlab-ci.yml": "gitlab.yml.in",
    ".vscode/settings.json": "vscode.json.in",
}


def handout_files(course: Course, exercises: list[Exercise]) -> dict[str, bytes]:
    """The content of a handout of these exercises, by path."""
    if not exercises:
        raise GraderError("The course has no exercises to hand out. `grader new NAME` adds one.")
    with Worker() as worker:
        paths = [path for exercise in exercises for path in _exercise_files(course, exercise, worker)]
    files = {path.relative_to(course.root).as_posix(): path.read_bytes() for path in paths}
    files[MANIFEST.as_posix()] = _manifest(course, {exercise.name for exercise in exercises}).encode()
    values = {"title": course.title, "first": exercises[0].name, "dependencies": json.dumps(DEPENDENCIES)}
    for name, template in TEMPLATES.items():
        source = (Path(__file__).parent / "template" / template).read_text(encoding="utf-8")
        files[name] = Template(source).substitute(values).encode()
    return files | checker_files()


def _exercise_files(course: Course, exercise: Exercise, runner: Runner) -> Iterator[Path]:
    reader, folder = Reader(course.goldens, exercise.name), course.folder(exercise)
    reader.check_whole()
    cases = reader.golden().cases
    if any(case.private for case in cases):
        raise GraderError(f"{reader.folder} holds private cases. Run `grader regen {exercise.name}` first.")
    for document in (reader.folder / CASES, reader.folder / MISTAKES):
        yield document
        named = re.findall(r'"\$file": "([^"]+)"', document.read_text(encoding="utf-8-sig"))
        yield from (reader.folder / name for name in sorted(set(named)))

    run = Run.of(target_in(course.root / "exercises", exercise), course)
    if not run.target.file.is_file():
        raise GraderError(f"The stub {run.target.file} is missing.")
    run.through(cases, runner)
    if run.failed_load or not all(map(run.is_unwritten, run.outcomes.values())):
        raise GraderError(
            f"{run.target.file} is not an untouched stub, so handing it out could give away an answer."
            " Restore the stub, and keep solutions elsewhere."
        )
    others = set(run.answers.values()) - {run.target.file}
    yield from (path for path in sources_of(run.target) if path not in others)

    lesson = course.lesson(exercise)
    yield lesson
    for link in re.findall(r"\]\(([^):#\s]+)\)", lesson.read_text(encoding="utf-8-sig", errors="replace")):
        linked = (folder / link).resolve()
        if (
            linked.is_file()
            and linked.is_relative_to(folder.resolve())
            and linked.suffix not in (".py", ".pyc")
        ):
            yield folder / linked.relative_to(folder.resolve())


def _manifest(course: Course, names: set[str]) -> str:
    """course.toml with only these exercises, and without the instructor's comments."""
    document = tomlkit.parse((course.root / MANIFEST).read_text(encoding="utf-8-sig")).unwrap()
    parts = {
        title: {name: entry for name, entry in part.items() if name in names}
        for title, part in document["parts"].items()
    }
    document["parts"] = {title: part for title, part in parts.items() if part}
    document["assignments"] = {
        name: entry
        for name, entry in document.get("assignments", {}).items()
        if set(entry["exercises"]) <= names
    }
    return tomlkit.dumps(document)
