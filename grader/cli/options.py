"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Exercises = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[EXERCISE]...", help="A name, folder or file. None means all.", show_default=False
    ),
]
Assignment = Annotated[
    str | None, typer.Option(metavar="NAME", help="Only this assignment's exercises, with its points.")
]
Goldens = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR", exists=True, file_okay=False, help="Judge by these goldens instead of the course's."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Html = Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a self-contained page.")]
OneExercise = Annotated[
    str | None,
    typer.Argument(metavar="[EXERCISE]", help="A name, folder or file.", show_default="the first unfinished"),
]
