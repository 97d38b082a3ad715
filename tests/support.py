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


def solution(exercise, name):
    return (ROOT / "tests" / "solutions" / exercise / f"{name}.py").read_text(encoding="utf-8")


def answer(course, exercise, source):
    """Save `source`, text or bytes, as the student's answer in a scratch course."""
    file = course / "exercises" / exercise / f"{exercise}.py"
    file.write_bytes(source if isinstance(source, bytes) else source.encode())
    return file


RIGHT_WEIGHTS = solution("weights", "right_areas")
WRONG_WEIGHTS = RIGHT_WEIGHTS.replace("whole = edge(a, b, c)", "whole = abs(edge(a, b, c))")
RIGHT_FILL = """import numpy as np
def edge(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])
def fill(a, b, c, width, height):
    y, x = np.mgrid[:height, :width] + 0.5
    sides = np.array([edge(a, b, (x, y)), edge(b, c, (x, y)), edge(c, a, (x, y))])
    return ((sides >= 0).all(axis=0) | (sides <= 0).all(axis=0)) & (abs(edge(a, b, c)) >= 1e-6)
"""
WRONG_FILL = RIGHT_FILL.replace(" + 0.5", "")
