"""What all the benchmarks share: a row of results, a stopwatch and a table."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """One measurement. Times are in seconds, and `target` is the most that `ours` may take."""

    work: str
    ours: float
    peer: float | None = None
    target: float | None = None
    peer_name: str = ""

    @property
    def met(self) -> bool:
        return self.target is None or self.ours <= self.target


def best_times(*jobs: Callable[[], object], rounds: int = 7, burst: int = 1) -> list[float]:
    """Each job's shortest time in seconds, after one run to warm up.

    The jobs take turns, `burst` runs at a time, so that a busy spell on the machine slows them alike.
    """
    for job in jobs:
        job()
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            for _ in range(burst):
                start = time.perf_counter()
                job()
                best[index] = min(best[index], time.perf_counter() - start)
    return best


def table(rows: Iterable[Row]) -> str:
    """The rows as a Markdown table."""
    lines = ["| work | ours | peer | peer / ours | target | met |", "|---|---|---|---|---|---|"]
    for row in rows:
        peer = f"{_duration(row.peer)} {row.peer_name}".strip()
        ratio = "" if row.peer is None else f"{row.peer / row.ours:.1f}×"
        met = "" if row.target is None else "yes" if row.met else "no"
        lines.append(
            f"| {row.work} | {_duration(row.ours)} | {peer} | {ratio} | {_duration(row.target)} | {met} |"
        )
    return "\n".join(lines)


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"
