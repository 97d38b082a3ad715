"""Sharing a kernel's work among the cores.

The work is cut into numbered parts that write to separate memory. Each thread takes the next number
until none is left, so the result does not depend on how many threads there are.
"""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import numpy as np
from numba import config, types
from numba.extending import intrinsic

from reference.jit import formula

# One thread for each core that this process may use, unless the variable NUMBA_NUM_THREADS says otherwise.
THREADS: int = config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]

# How many corners or triangles make one part: a multiple of 64, so that parts share no word of bits.
BATCH = 1024
# How much work repays the waking of a thread.
ITEMS_PER_THREAD = 4096
PIXELS_PER_THREAD = 150_000


def share(task: Callable[..., None], *arguments: Any, threads: int) -> None:
    """Run `task(counter, *arguments)` on up to `threads` threads. It gets its work from `my_parts`."""
    counter = np.zeros(1, np.int64)
    helpers = [_pool(os.getpid()).submit(task, counter, *arguments) for _ in range(min(threads, THREADS) - 1)]
    task(counter, *arguments)
    for helper in helpers:
        # A helper that has not woken yet would find nothing left to do.
        if not helper.cancel():
            helper.result()


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """A pool for each process id, because a forked child inherits its parent's pool without the threads."""
    return ThreadPoolExecutor(THREADS, thread_name_prefix=f"reference-{process}")


@formula
def my_parts(counter: np.ndarray, parts: int) -> Iterator[int]:
    """Within a kernel: those numbers below `parts` that this thread is the first to take."""
    while True:
        part: int = _take_number(counter)  # type: ignore[call-arg]
        if part >= parts:
            return
        yield part


@formula
def batch_count(items: int) -> int:
    return (items + BATCH - 1) // BATCH


@formula
def batch_items(batch: int, items: int) -> range:
    return range(batch * BATCH, min((batch + 1) * BATCH, items))


@intrinsic
def _take_number(typing: Any, counter: Any) -> Any:
    """The counter's value, and one added to it, as a step that no thread can interrupt."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(counter)(context, builder, arguments[0])
        return builder.atomic_rmw("add", array.data, context.get_constant(types.int64, 1), "monotonic")

    return types.int64(counter), generate
