"""Running the real command line from a test."""

import json
import os
import shutil
import subprocess
import sys

from tests.samples import ROOT


def grader(*arguments, cwd=ROOT, env=None, **options):
    """Run `python -m grader` to its end. Our own traceback is never an acceptable result."""
    done = subprocess.run(
        [sys.executable, "-m", "grader", *map(str, arguments)],
        cwd=cwd,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        **options,
    )
    assert "Traceback (most recent call last)" not in done.stderr, done.stderr
    return done


def grader_json(*arguments, **options):
    return json.loads(grader(*arguments, "--json", **options).stdout)


def copy_course(folder, *exercises):
    """A scratch course in `folder` with these exercises of ours, each worth 6 points: stubs, keys and goldens."""
    for name in exercises:
        for part in ("exercises", "goldens"):
            shutil.copytree(
                ROOT / part / name, folder / part / name, ignore=shutil.ignore_patterns("__pycache__")
            )
    manifest = "format = 1\n[parts.All]\n" + "".join(f"{name} = 6\n" for name in exercises)
    (folder / "exercises" / "course.toml").write_text(manifest, encoding="utf-8")
    return folder
