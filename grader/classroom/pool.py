"""Work shared among processes, behind a progress bar."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from grader.errors import GraderError

Item = TypeVar("Item")
Result = TypeVar("Result")

_task: Callable[[Any], Any]


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_parallel(
    task: Callable[[Item], Result], items: Sequence[Item], jobs: int, label: str
) -> Iterator[tuple[Item, Result]]:
    """Each item with its result, as they finish. Each process gets `task` once, so it can keep a cache."""
    if not items:
        return
    console = Console(stderr=True)
    if not console.is_terminal:
        console.print(f"{label}: {len(items):,} to do", highlight=False)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # Spawned, because a fork would inherit the lock on the results, and perhaps numba's threads.
    pool = ProcessPoolExecutor(min(jobs, len(items)), multiprocessing.get_context("spawn"), _start, (task,))
    try:
        with Progress(*columns, console=console, disable=not console.is_terminal) as progress:
            futures = {pool.submit(_run, item): item for item in items}
            for future in progress.track(as_completed(futures), len(items), description=label):
                yield futures.pop(future), future.result()
    except BrokenProcessPool:
        raise GraderError(
            "A grading process was killed, perhaps for lack of memory. Run the command again with fewer"
            " --jobs: it goes on from where it stopped."
        ) from None
    except BaseException:
        for process in multiprocessing.active_children():
            process.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start(task: Callable[[Any], Any]) -> None:
    global _task
    _task = task
    gc.set_threshold(50_000)  # or judging one large mesh has the collector walk all the cached goldens
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """An orphan would go on writing results under the feet of the next run."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _run(item: Any) -> Any:
    return _task(item)
