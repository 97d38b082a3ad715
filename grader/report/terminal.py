"""The report as text: the diagnosis first, then the smallest failing case, then what to do next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.report.console import Console, defused
from grader.result import CaseResult, Diagnosis, ExerciseResult, Report
from grader.text import count, printable, shown_path

MAX_PRINTED_LINES = 12
MAX_BUILD_LINES = 40  # a compiler's first error can be that long
MAX_NAMED_CASES = 4


def terminal_report(report: Report, console: Console) -> str:
    if len(report.exercises) == 1:
        lines = list(exercise_lines(report.exercises[0], console))
    else:
        lines = list(_summary(report, console))
    return "\n".join([*lines, *_next_step(report, console)])


def points(score: float, most: float) -> str:
    return f"{round(score, 2):g}/{round(most, 2):g}"


def _summary(report: Report, console: Console) -> Iterator[str]:
    names = max(len(result.name) for result in report.exercises)
    for result in report.exercises:
        status = console.paint(f"{result.status:6}", result.status)
        named = ", ".join(dict.fromkeys(diagnosis.id for diagnosis in result.diagnoses))
        yield f"  {result.name:{names}}  {status}  {points(result.score, result.max_score):>9}  {named}".rstrip()
    counts = Counter(result.status for result in report.exercises)
    statuses = ", ".join(f"{number} {status}" for status, number in counts.items())
    yield ""
    yield console.paint(f"{points(report.score, report.max_score)} points: {statuses}", "bold")
    for work in dict.fromkeys(_work(result) for result in report.exercises):
        yield from console.wrap(f"Graded the answers in {shown_path(work)}/", "")
    if failing := next((result for result in report.exercises if result.failures), None):
        yield ""
        yield from exercise_lines(failing, console)


def _work(result: ExerciseResult) -> Path:
    return result.path.parent.parent if result.path.parent.name == result.name else result.path.parent


def tally(result: ExerciseResult) -> str:
    if not result.whole:
        return f"on the case {result.cases[0].name} alone"
    cases = f"{result.passes} of {count(len(result.cases), 'case')} pass{'es' * (len(result.cases) == 1)}"
    return f"{points(result.score, result.max_score)} points, {cases}"


def headline(result: ExerciseResult, console: Console) -> str:
    return f"{console.paint(result.name, 'bold')}: {console.paint(result.status, result.status)}, {tally(result)}"


def exercise_lines(result: ExerciseResult, console: Console) -> Iterator[str]:
    yield headline(result, console)
    yield console.paint(defused(f"  {printable(shown_path(result.path))}"), "dim")
    yield from diagnosis_lines(result.diagnoses, console)
    if result.failures:
        title = "The file did not load" if result.status == "error" else f"Case {result.failures[0].name}"
        yield from ("", "  " + console.paint(title, "bold"))
        yield from failure_lines(result.failures[0], console)
        others = [case.name for case in result.failures[1:]] if result.status != "error" else []
        if others:
            more = f" and {len(others) - MAX_NAMED_CASES} more" if len(others) > MAX_NAMED_CASES else ""
            yield ""
            yield from console.wrap(f"Also failing: {', '.join(others[:MAX_NAMED_CASES])}{more}.")
    for note in result.unwritten:
        yield from console.wrap(note)


def diagnosis_lines(diagnoses: Sequence[Diagnosis], console: Console) -> Iterator[str]:
    for diagnosis in diagnoses:
        yield ""
        yield "  " + console.paint(f"Diagnosis: {diagnosis.id}", "note")
        yield from console.wrap(diagnosis.message)


def failure_lines(case: CaseResult, console: Console) -> Iterator[str]:
    yield from console.wrap(case.message, "    ")
    for label, text in case.facts().items():
        yield from console.wrap(text, f"    {label:10}")
    for frame in case.frames[:1]:
        from grader.report.sketch import sketch

        yield ""
        yield from sketch(frame, console)
        yield ""
        first, *account = frame.explain()
        yield from console.wrap(first, "    ")
        for line in account:
            yield from console.wrap(line, "      ", "        ")
    for title, text in ("Traceback", case.traceback), ("It printed", case.output):
        if text.strip():
            yield f"    {title}:"
            yield from console.quote(text, MAX_BUILD_LINES if case.status == "error" else MAX_PRINTED_LINES)


def _next_step(report: Report, console: Console) -> list[str]:
    unfinished = [result for result in report.exercises if result.status != "passed"]
    if not unfinished:
        return []
    result = next((result for result in unfinished if result.failures), unfinished[0])
    if result.diagnoses and result.diagnoses[0].id == "earlier-exercise":
        step = "mend the earlier exercise, then check this one again."
    elif result.failures:
        step = f"edit {shown_path(result.path)} and check again, or ask `grader hint {result.name}`."
    else:
        step = f"read {shown_path(result.lesson)}, then fill in {shown_path(result.path)}."
    return ["", *console.wrap(step, "Next: ")]
