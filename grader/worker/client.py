"""The grader's end of a worker process: sends requests, and holds the solution to its limits."""

import contextlib
import json
import os
import re
import signal
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self

from grader.errors import WorkerError
from grader.worker.launch import FORKS, MEMORY_BYTES, launch
from grader.worker.outcome import FALLBACK_SCRATCH, Outcome, Problem, Recipe, load_request
from grader.worker.output import Output
from grader.worker.wire import MAX_MESSAGE_BYTES, decode_answer

IMPORT_SECONDS = 5.0
COMPILE_SECONDS = 15.0  # on top, for the import and each function's first call, once numba is in use
BUILD_SECONDS = 60.0
PROGRAM_START_SECONDS = 2.0  # on top, for a program's first call: a virtual machine is slow to start
START_SECONDS = 60.0
POLL_SECONDS = 0.1
WALL_CLOCK_FACTOR = 30  # the backstop, in multiples of the CPU limit
NO_REPLY = (
    "The program timed out: it waited, and never replied. It must reply to each line as soon as it has read"
    " it, with that line's id, a newline and a flush. It cannot read all of its input first, because the next"
    " line comes only after the reply."
)


class Worker:
    """A `Runner` in a child process. `prefix` is a command to run it under, such as a sandbox."""

    def __init__(self, prefix: Sequence[str] = (), memory: int = MEMORY_BYTES, forks: bool = FORKS) -> None:
        self._prefix, self._memory, self._forks = prefix, memory, forks
        self._process: subprocess.Popen[bytes] | None = None
        self._output: Output
        self._used = False
        self._jitted = False
        self._called: set[str] = set()
        self._files: tuple[str, ...] = ()
        self._program = False
        self._scratch = ""  # for builds. It is ours to remove, since a worker may be killed.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def warm(self) -> None:
        """Have a process ready in which no solution has run. Raises WorkerError if none can start."""
        if self._process and self._used and not (self._forks and self._recycle()):
            self._kill()
        if not self._process:
            try:
                self._process = launch(self._prefix, self._memory, self._forks)
            except OSError as fault:
                raise WorkerError(f"The worker process could not start: {fault}") from None
            assert self._process.stderr
            self._output = Output(self._process.stderr)
            ready = self._exchange(None, START_SECONDS) == {"ready": True}
            printed = self._output.take()[0].strip()
            if not ready:
                self._kill()
                raise WorkerError(f"The worker process could not start: {printed or 'it gave no reason'}")
        self._used = self._jitted = False
        self._called = set()

    def load(
        self, exercise: str, work: Path, answers: Mapping[str, Path], recipe: Recipe | None = None
    ) -> Outcome:
        self.warm()
        self._used, self._files, self._program = True, (str(answers[exercise]),), bool(recipe)
        request = load_request(exercise, work, answers)
        if not recipe:
            return self._run(request, IMPORT_SECONDS)
        from tempfile import mkdtemp

        self._scratch = self._scratch or mkdtemp(prefix="grader-build-")
        return self._run(request | {"recipe": recipe, "scratch": self._scratch}, BUILD_SECONDS)

    def call(self, function: str, arguments: list[Any], seconds: float) -> Outcome:
        seconds += PROGRAM_START_SECONDS * (self._program and not self._called)
        outcome = self._run({"call": function, "arguments": arguments}, seconds)
        self._called.add(function)
        return outcome

    def close(self) -> None:
        if self._process and self._forks:
            # The supervisor ends the solution and all that it started when its requests stop.
            with contextlib.suppress(OSError, subprocess.TimeoutExpired):
                assert self._process.stdin
                self._process.stdin.close()
                self._process.wait(2)
        self._kill()
        if self._scratch:
            from shutil import rmtree

            for folder in self._scratch, self._scratch + FALLBACK_SCRATCH:
                rmtree(folder, ignore_errors=True)
            self._scratch = ""

    def _recycle(self) -> bool:
        for request, expected in ({"end": True}, {"ended": 0}), (None, {"ready": True}):
            if self._exchange(request, 2) != expected:
                return False
        self._output.take()
        return True

    def _run(self, request: dict[str, Any], seconds: float) -> Outcome:
        assert self._process
        reply = self._exchange(request, seconds)
        if isinstance(reply, dict) and "fault" in reply and "recipe" in request:
            raise WorkerError(str(reply["fault"]))
        if isinstance(reply, dict) and "ended" not in reply:
            with contextlib.suppress(LookupError, TypeError, AttributeError):
                outcome = Outcome.from_reply(reply, self._output.take()[0])
                self._files = (*self._files[:1], *outcome.files)
                return outcome
        exhausted = isinstance(reply, str)
        if exhausted:
            from grader.worker.meter import ask_for_stack

            self._output.wait_for_stack(partial(ask_for_stack, self._process.pid), 0.5)
        elif reply is None:
            with contextlib.suppress(subprocess.TimeoutExpired):
                reply = {"ended": self._process.wait(1)}
        self._kill()
        printed, stack = self._output.take(1)
        file, line = self._place(stack)
        message = reply if isinstance(reply, str) else _ending(reply)
        return Outcome(
            None, Problem(message, (), file, line, fatal=True, exhausted=exhausted), printed, self._files
        )

    def _exchange(self, request: dict[str, Any] | None, seconds: float) -> Any:
        """The reply; or a sentence, if a limit was reached first; or None, if there is no reply to read."""
        assert self._process
        replies: list[Any] = []
        # On a thread, because Windows cannot wait on a pipe with a timeout.
        thread = threading.Thread(target=self._converse, args=(self._process, request, replies), daemon=True)
        thread.start()
        began, meter = time.monotonic(), None
        while thread.join(POLL_SECONDS) or thread.is_alive():  # type: ignore[func-returns-value]
            if request is None and time.monotonic() - began < seconds:
                continue  # no solution is running yet, and psutil is slow to import
            from grader.worker.meter import Meter

            meter = meter or Meter(self._process.pid)
            meter.read(POLL_SECONDS)
            compiling = self._jitted and (request or {}).get("call") not in self._called
            limit = seconds + COMPILE_SECONDS * compiling
            if meter.memory > self._memory:
                return (
                    f"The solution went past the memory limit of {self._memory >> 20:,} MiB and was stopped."
                )
            if (
                request is None
                or meter.seconds > limit
                or time.monotonic() - began > WALL_CLOCK_FACTOR * (limit + 1)
            ):
                if request and "recipe" in request:
                    return f"The build timed out: it was still running after {limit:g} s of CPU time."
                if request and self._program and meter.asleep > limit / 2:
                    return NO_REPLY
                return (
                    f"The solution timed out: it was still running after its time limit of {limit:g} s of CPU time."
                    " Look for a loop that never ends."
                )
        return replies[0] if replies else None

    def _converse(self, process: "subprocess.Popen[bytes]", request: Any, replies: list[Any]) -> None:
        assert process.stdin and process.stdout
        with contextlib.suppress(OSError, ValueError, TypeError, LookupError, RecursionError):
            if request:
                process.stdin.write(json.dumps(request).encode() + b"\n")
                process.stdin.flush()
            while isinstance(reply := decode_answer(process.stdout.readline(MAX_MESSAGE_BYTES)), dict):
                if "compiling" not in reply:
                    return replies.append(reply)
                self._jitted = True

    def _place(self, stack: str) -> tuple[str | None, int | None]:
        """The innermost of the student's lines in a stack from faulthandler, which escapes file names."""
        ours = {file.encode("ascii", "backslashreplace").decode(): file for file in self._files}
        for file, line in re.findall(r'File "(.*)", line (\d{1,9})', stack):
            if file in ours:
                return ours[file], int(line)
        return None, None

    def _kill(self) -> None:
        process, self._process = self._process, None
        if not process:
            return
        if process.poll() is None:
            from grader.worker.meter import kill_family

            kill_family(process.pid)
        if hasattr(os, "killpg"):
            with contextlib.suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        # A pipe cannot be closed while a thread reads it, and an escaped process could hold that up.
        threading.Thread(target=_close_pipes, args=(process,), daemon=True).start()


def _close_pipes(process: "subprocess.Popen[bytes]") -> None:
    for pipe in filter(None, (process.stdin, process.stdout)):
        with contextlib.suppress(OSError):
            pipe.close()


def _ending(reply: Any) -> str:
    code = reply.get("ended") if isinstance(reply, dict) else None
    if type(code) is not int:
        return "The solution disturbed the grader's connection to it, and no answer came through."
    if 0 <= code < 256:
        return f"The solution ended its own process (exit status {code}, as os._exit does) and so gave no answer."
    cause = signal.strsignal(-code) if 0 < -code < signal.NSIG else f"status {code:#x}"
    return f"The solution crashed ({cause}). In jitted code, look for an index outside an array."
