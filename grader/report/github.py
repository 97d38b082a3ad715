"""The report for GitHub Actions: annotations on the student's lines, and a step summary in Markdown."""

import ast
import re
from contextlib import suppress
from pathlib import Path

from grader.report.console import Console, defused
from grader.report.terminal import exercise_lines, points
from grader.result import ExerciseResult, Report
from grader.text import printable, shown_path

MAX_ANNOTATIONS = 10  # Actions shows no more for one step
MAX_SUMMARY_BYTES = 900_000  # it drops a summary of over 1 MiB


def annotations(report: Report, repository: Path) -> list[str]:
    commands = []
    for result in [result for result in report.exercises if result.failures][:MAX_ANNOTATIONS]:
        case = result.failures[0]
        file, line = (
            (Path(case.file), case.line) if case.file else (result.path, _line_of(case.function, result))
        )
        name = (
            file.relative_to(repository).as_posix() if file.is_relative_to(repository) else shown_path(file)
        )
        title = ": ".join([result.name, *(diagnosis.id for diagnosis in result.diagnoses[:1])])
        message = "\n".join(
            [*(diagnosis.message for diagnosis in result.diagnoses), f"Case {case.name}: {case.message}"]
        )
        commands.append(
            f"::error file={_property(name)},line={line or 1},title={_property(title)}::{_data(message)}"
        )
    return commands


def step_summary(report: Report) -> str:
    lines = [
        f"## {points(report.score, report.max_score)} points",
        "",
        "| exercise | status | points | diagnosis |",
        "|---|---|---|---|",
    ]
    for result in report.exercises:
        named = ", ".join(f"`{diagnosis.id}`" for diagnosis in result.diagnoses)
        lines.append(
            f"| `{result.name}` | {result.status} | {points(result.score, result.max_score)} | {named} |"
        )
    summary = "\n".join(lines) + "\n"
    for result in filter(lambda result: result.failures, report.exercises):
        body = "\n".join(exercise_lines(result, Console(width=100)))
        fence = "`" * max(
            [3, *(len(run) + 1 for run in re.findall("`+", body))]
        )  # longer than any in the text
        section = f"\n### `{result.name}`\n\n{fence}text\n{body}\n{fence}\n"
        if len((summary + section).encode()) < MAX_SUMMARY_BYTES:
            summary += section
    return summary


def _line_of(function: str, result: ExerciseResult) -> int | None:
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for node in reversed(ast.parse(result.path.read_bytes()).body):
            if isinstance(node, ast.FunctionDef) and node.name == function:
                return node.lineno
    return None


def _data(message: str) -> str:
    return defused(printable(message)).replace("%", "%25").replace("\n", "%0A")


def _property(value: str) -> str:
    return _data(value).replace(":", "%3A").replace(",", "%2C")
