"""On Linux, a fresh fork for each solution: it starts in a millisecond and inherits nothing from the last."""

import contextlib
import ctypes
import os
import select
import sys
from collections.abc import Callable
from typing import NoReturn

assert sys.platform == "linux"

PR_SET_CHILD_SUBREAPER = 36
POLL_MILLISECONDS = 50


def supervise(serve: Callable[[], NoReturn], requests: int, report_end: Callable[[int], None]) -> NoReturn:
    """Fork `serve` again whenever it ends, until the grader closes the `requests` descriptor."""
    # Orphans become our children, so a daemon that a solution started can still be found.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    while True:
        alive, held_by_child = os.pipe()
        if (child := os.fork()) == 0:
            try:
                serve()
            finally:
                os._exit(1)
        os.close(held_by_child)
        code = _wait(child, alive, requests)
        os.close(alive)
        _end_descendants()
        if code is None:
            os._exit(0)
        report_end(code)


def _wait(child: int, alive: int, requests: int) -> int | None:
    """The child's exit code, or None when the grader has gone."""
    hang_ups = select.poll()
    hang_ups.register(alive, select.POLLHUP)
    hang_ups.register(requests, select.POLLHUP)
    while True:
        if requests in dict(hang_ups.poll(POLL_MILLISECONDS)):
            os.kill(child, 9)
            os.waitpid(child, 0)
            return None
        ended, status = os.waitpid(child, os.WNOHANG)
        if ended:
            return os.waitstatus_to_exitcode(status)


def _end_descendants() -> None:
    with contextlib.suppress(ChildProcessError):  # none is left
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                import psutil

                for process in psutil.Process().children(recursive=True):
                    with contextlib.suppress(psutil.Error):
                        process.kill()
