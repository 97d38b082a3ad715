"""Running and timing whole commands as a user would."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

# Users' Pythons keep their bytecode, whatever the shell that runs the benchmark says.
ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
GRADER = shutil.which("grader", path=Path(sys.executable).parent) or "grader"


def command(*words: object, cwd: Path, status: int = 0) -> Callable[[], str]:
    """A job that runs the command, and fails unless it exits with `status`."""

    def run() -> str:
        done = subprocess.run(list(map(str, words)), cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
        if done.returncode != status:
            raise RuntimeError(f"{words} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout

    return run
