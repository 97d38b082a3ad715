"""Running a solution in the grader's own process, for `--debug`: no limits, and breakpoint() works."""

import bdb
import contextlib
import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from unittest import mock

from grader.worker.outcome import Outcome, load_request
from grader.worker.session import Session
from grader.worker.wire import decode_answer


class InProcess:
    """A `Runner`."""

    def __init__(self) -> None:
        self._session = Session(("reference",))
        self._path = sys.path.copy()
        self._folder = Path.cwd()

    def load(self, exercise: str, work: Path, answers: Mapping[str, Path]) -> Outcome:
        importer = self._session.importer
        for name in importer.helpers():
            del sys.modules[name]
        if importer in sys.meta_path:
            sys.meta_path.remove(importer)
        sys.path[:] = self._path
        self._folder = answers[exercise].parent
        return self._run(load_request(exercise, work, answers))

    def call(self, function: str, arguments: list[Any], seconds: float) -> Outcome:
        return self._run({"call": function, "arguments": arguments})

    def _run(self, request: dict[str, Any]) -> Outcome:
        # Left alone, os._exit(0) would end the grader with the status of a pass.
        with contextlib.chdir(self._folder), mock.patch.object(os, "_exit", sys.exit):
            outcome = Outcome.from_reply(decode_answer(json.dumps(self._session.handle(request))))
        if outcome.problem and {bdb.BdbQuit.__name__, KeyboardInterrupt.__name__} & set(
            outcome.problem.raised
        ):
            raise KeyboardInterrupt
        return outcome
