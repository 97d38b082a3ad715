"""`grader init`"""

from pathlib import Path
from typing import Annotated

import typer

from grader.cli.options import Assignment
from grader.text import count, printable


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    assignment: Assignment = None,
    update: Annotated[
        bool, typer.Option("--update", help="Add to a handout. Edited files are never touched.")
    ] = False,
) -> None:
    """Make a student's copy of the course, with no reference and no keys."""
    from grader.handout.folder import source_course, write_handout

    written = write_handout(source_course(), folder, assignment, update)
    if not update:
        print(
            printable(
                f"Wrote {count(len(written.exercises), 'exercise')} to {folder}. In that folder, start with:"
            )
        )
        print(f"  uv run grader check {written.exercises[0]}")
        return
    added = f" New exercises: {', '.join(written.exercises)}." if written.exercises else ""
    print(printable(f"{folder}: {count(len(written.changed), 'file')} updated.{added}"))
    if written.kept:
        print("The course has a newer copy of these, but they were edited, so they are left as they are.")
        print(
            printable("\n  ".join(["To get the newer one, rename the file and update again.", *written.kept]))
        )
