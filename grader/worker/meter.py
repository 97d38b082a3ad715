"""Measuring and stopping a worker together with every process that it started."""

import contextlib
import signal
import sys

import psutil


def family(pid: int) -> list[psutil.Process]:
    try:
        worker = psutil.Process(pid)
        return [worker, *worker.children(recursive=True)]
    except psutil.Error:
        return []


class Meter:
    """Counts CPU time, and time spent asleep. Waiting for a busy machine's CPU is neither."""

    def __init__(self, pid: int) -> None:
        self.pid = pid
        self.seconds = 0.0
        self.asleep = 0.0  # of those
        self.memory = 0
        self._cpu: float | None = None

    def read(self, interval: float) -> None:
        """Take a reading, `interval` seconds after the last."""
        cpu, asleep, self.memory = 0.0, True, 0
        for process in family(self.pid):
            with contextlib.suppress(psutil.Error), process.oneshot():
                cpu += sum(process.cpu_times()[:4])
                self.memory += process.memory_info().rss
                asleep &= process.status() not in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        if self._cpu is not None:
            slept = interval * (asleep and cpu == self._cpu)
            self.asleep += slept
            self.seconds += slept + max(cpu - self._cpu, 0)
        self._cpu = cpu


def ask_for_stack(pid: int) -> None:
    """The worker prints its stack on SIGURG, which other processes ignore."""
    if sys.platform != "win32":
        for process in family(pid):
            with contextlib.suppress(psutil.Error):
                process.send_signal(signal.SIGURG)


def kill_family(pid: int) -> None:
    # Children first: while the worker lives, their orphans are still its descendants.
    for process in reversed(family(pid)):
        with contextlib.suppress(psutil.Error):
            process.kill()
