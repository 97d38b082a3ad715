"""`grader watch`"""

from contextlib import suppress

from grader.checker import Checker
from grader.cli.options import Assignment, OneExercise
from grader.locate import locate_one
from grader.worker.client import Worker


def command(exercise: OneExercise = None, assignment: Assignment = None) -> None:
    """Check again each time you save."""
    from grader.progress import Progress
    from grader.watching import Watch

    course, targets, chosen = locate_one(exercise, assignment)
    progress = Progress(Checker(course), targets)
    with Worker() as worker, suppress(KeyboardInterrupt):
        Watch(progress, worker, chosen or progress.unfinished(worker) or targets[-1]).run()
