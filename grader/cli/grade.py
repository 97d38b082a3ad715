"""`grader grade`"""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli.options import Assignment, Goldens
from grader.report.console import Console
from grader.text import shown_path

MAX_LISTED = 30


def command(
    submissions: Annotated[
        Path,
        typer.Argument(
            metavar="SUBMISSIONS",
            help="A folder or zip of folders and zips, or a Canvas or Moodle download.",
            show_default=False,
        ),
    ],
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Where the results go. Use it again to resume or regrade.")
    ],
    assignment: Assignment = None,
    goldens: Goldens = None,
    roster: Annotated[
        Path | None, typer.Option(metavar="CSV", help="The class list, to show who is missing.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Students at once. By default, one a core.")
    ] = None,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Run student code with your own rights.")
    ] = False,
) -> None:
    """Grade a whole class, confined, on the public cases and private ones."""
    from grader.classroom.class_page import summary
    from grader.classroom.pool import cores
    from grader.classroom.whole_class import CANVAS, GRADEBOOK, PAGE, grade_class

    graded = grade_class(submissions, out, jobs or cores(), assignment, goldens, roster, not unconfined)
    console = Console.of()
    records = [line.record for line in graded.book.lines if line.student]
    print(console.paint(summary(graded.book), "bold"))
    if reused := sum(record.reused for record in records):
        print(f"{reused:,} unchanged since the last run, and not graded again.")
    for title, items in ("Scores that moved", graded.moved), ("Needs attention", graded.notes):
        if items:
            print(f"\n{title}:")
        for item in items[:MAX_LISTED]:
            print(*console.wrap(item, "  ", "    "), sep="\n")
        if len(items) > MAX_LISTED:
            print(f"  and {len(items) - MAX_LISTED:,} more, in {PAGE}")
    written = f"{GRADEBOOK}, {CANVAS}, {PAGE}, and a folder to give each student"
    print("", *console.wrap(f"{shown_path(out.absolute())} holds {written}.", ""), sep="\n")
    if any(record.total is None for record in records):
        raise typer.Exit(2)
    raise typer.Exit(0 if all(set(record.statuses.values()) == {"passed"} for record in records) else 1)
