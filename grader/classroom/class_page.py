"""The staff's page: what needs attention, how each exercise went, the commonest mistakes, and everyone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean, median
from urllib.parse import quote

from grader.classroom.gradebook import Gradebook, Line, figure
from grader.classroom.records import FEEDBACK
from grader.classroom.storage import STAFF
from grader.report.html import diagnoses_html
from grader.report.page import page, text
from grader.result import Diagnosis
from grader.text import count

MAX_MISTAKES = 15
STATUSES = ("passed", "failed", "error", "todo")


def class_page(book: Gradebook, notes: Sequence[str], moved: Sequence[str]) -> str:
    body = [
        f"<p><b>{text(summary(book))}</b></p>",
        _list("Needs attention", notes),
        _list("Scores that moved", moved),
        _table("Exercises", ["exercise", "points", "mean", "", *STATUSES], _exercises(book)),
        *_mistakes(book),
        _table(
            "Students",
            ["student", "late", "score", *(exercise.name for exercise in book.exercises)],
            (_student(line, book) for line in book.lines),
        ),
    ]
    return page(book.title, "\n".join(body))


def summary(book: Gradebook) -> str:
    statuses = Counter(line.status for line in book.lines)
    tally = ", ".join(
        f"{statuses[status]:,} {status}" for status in ("graded", "ungraded", "missing") if statuses[status]
    )
    middle = f" Median {figure(median(book.totals))} of {figure(book.most)} points." if book.totals else ""
    return f"{count(len(book.lines), 'student')}: {tally}.{middle}"


def _list(title: str, items: Sequence[str]) -> str:
    return f"<h2>{title}</h2><ul>{''.join(f'<li>{text(item)}</li>' for item in items)}</ul>" if items else ""


def _table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells of `rows` are HTML."""
    head = "".join(f"<th>{text(heading)}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>\n" for row in rows)
    table = f"<table><tr>{head}</tr>\n{body}</table>"
    return f'<h2>{title}</h2><div style="overflow-x: auto; white-space: nowrap">{table}</div>'


def _exercises(book: Gradebook) -> Iterator[list[str]]:
    records = [line.record for line in book.lines if line.status == "graded"]
    for exercise in book.exercises if records else ():
        mean = fmean(record.scores[exercise.name] for record in records)
        statuses = Counter(record.statuses[exercise.name] for record in records)
        bar = f'<meter value="{mean}" max="{exercise.points}"></meter>'
        yield [
            text(exercise.name),
            figure(exercise.points),
            figure(mean),
            bar,
            *(str(statuses[at]) for at in STATUSES),
        ]


def _mistakes(book: Gradebook) -> Iterator[str]:
    found = [mistake for line in book.lines for mistake in line.record.mistakes]
    messages = {(exercise, id): message for exercise, id, message in found}
    times = Counter(
        at
        for line in book.lines
        for at in dict.fromkeys((exercise, id) for exercise, id, _ in line.record.mistakes)
    )
    yield "<h2>Commonest mistakes</h2>" if times else ""
    for (exercise, id), students in times.most_common(MAX_MISTAKES):
        yield diagnoses_html(
            [Diagnosis(f"{exercise}: {id}, {count(students, 'student')}", messages[exercise, id])]
        )


def _student(line: Line, book: Gradebook) -> list[str]:
    if not line.student or line.status != "graded":
        return [text(line.name), line.late, f'<span class="todo">{line.status}</span>']
    link = f"{STAFF}/students/{quote(line.student.folder)}/{FEEDBACK}"
    scores = (
        f'<span class="{line.record.statuses[at.name]}">{figure(line.record.scores[at.name])}</span>'
        for at in book.exercises
    )
    return [
        f'<a href="{link}">{text(line.name)}</a>',
        line.late,
        f"<b>{figure(line.record.total)}</b>",
        *scores,
    ]
