"""The report as one self-contained page."""

import re
from collections.abc import Iterator, Sequence

from grader.report.frame_view import frame_view, png_data_url
from grader.report.page import page, text
from grader.report.terminal import points, tally
from grader.result import CaseResult, Diagnosis, ExerciseResult, Report
from grader.text import count, shown_path

__all__ = ["diagnoses_html", "html_report", "png_data_url"]

MAX_CASES_WITH_FRAMES = 8  # in each exercise: more would say the same, and make the page slow to write


def html_report(report: Report, title: str = "Grader report") -> str:
    rows = "".join(
        f'<tr><td><a href="#{text(result.name)}">{text(result.name)}</a></td>'
        f'<td class="{result.status}">{result.status}</td><td>{points(result.score, result.max_score)}</td>'
        f"<td>{text(', '.join(diagnosis.id for diagnosis in result.diagnoses))}</td></tr>\n"
        for result in report.exercises
    )
    table = (
        f"<table><tr><th>exercise</th><th>status</th><th>points</th><th>diagnosis</th></tr>\n{rows}</table>"
    )
    sections = (line for result in report.exercises for line in _exercise(result))
    total = f"<p><b>{points(report.score, report.max_score)} points</b></p>"
    return page(title, "\n".join([total, table if len(report.exercises) > 1 else "", *sections]))


def diagnoses_html(diagnoses: Sequence[Diagnosis]) -> str:
    return "".join(
        f'<div class="diagnosis"><b>{text(at.id)}</b><br>{_prose(at.message)}</div>' for at in diagnoses
    )


def _prose(message: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", text(message))


def _exercise(result: ExerciseResult) -> Iterator[str]:
    name = text(result.name)
    yield f'<h2 id="{name}">{name}: <span class="{result.status}">{result.status}</span></h2>'
    cases = text(tally(result))
    if private := [case for case in result.cases if case.private]:
        cases += (
            f", with {sum(case.status == 'passed' for case in private)} of the {len(private)} private ones"
        )
    graded = f"<code>{text(shown_path(result.path))}</code>"
    yield f'<p class="faint">{cases}; {graded}</p>'
    yield diagnoses_html(result.diagnoses)
    yield from (f"<p>{_prose(note)}</p>" for note in result.unwritten)
    detailed = (
        result.failures[:1] if result.status == "error" else [case for case in result.failures if case.call]
    )
    for index, case in enumerate(detailed):
        yield f"<details{' open' * (index == 0)}><summary><b>{text(case.name)}</b>: {_prose(case.message)}</summary>"
        yield from _case(case, with_frames=index < MAX_CASES_WITH_FRAMES)
        yield "</details>"
    if result.status != "error" and len(detailed) < len(result.failures):
        others = count(len(result.failures) - len(detailed), "case")
        yield f'<p class="faint">Also failing: {others}, private or not run.</p>'


def _case(case: CaseResult, with_frames: bool) -> Iterator[str]:
    facts = "".join(f"<dt>{label}</dt><dd>{text(value)}</dd>" for label, value in case.facts().items())
    yield f"<dl>{facts}</dl>"
    for frame in case.frames:
        if len(case.frames) > 1:
            yield f"<p><b>{text(frame.label)}</b></p>"
        yield frame_view(frame) if with_frames else f"<pre>{text(chr(10).join(frame.explain()))}</pre>"
    for title, content in ("Traceback", case.traceback), ("It printed", case.output):
        if content.strip():
            yield f'<span class="faint">{title}</span><pre>{text(content)}</pre>'
