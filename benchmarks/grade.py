"""`grader grade`, confined: the time for each student, and how time and memory grow with the class.

`python -m benchmarks.grade` grades classes of 300 and 3,000, which takes minutes. `measure()` has a tenth.
"""

import inspect
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import time
import zlib
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.timing import Row, table
from grader.authoring.build import attempt, build
from grader.authoring.regen import regenerate
from grader.course import MANIFEST
from grader.worker.outcome import Problem
from grader.worker.wire import decode_argument
from tests.samples import COURSE, ROOT, right_samples

# Answers that are looked up take no time of their own, yet travel and are judged like any others.
REPLAY = """
import pickle, zlib
ANSWERS = pickle.loads(zlib.decompress(open("answers.npy", "rb").read()))
def replaying(function):
    def answer(*arguments):
        if isinstance(found := ANSWERS[function][_key(arguments)], ValueError):
            raise found
        return found
    return answer
globals().update({function: replaying(function) for function in ANSWERS})
"""


def measure(students: int = 30) -> list[Row]:
    if sys.platform != "linux" or not shutil.which("bwrap"):
        return []
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        _write_goldens_and_answers(root / "goldens", root / "work")
        whole, _ = _grade(root, ROOT, students, "work")
        again, _ = _grade(root, ROOT, students, "work")
        one = root / "one"
        (one / MANIFEST).parent.mkdir(parents=True)
        (one / MANIFEST).write_text("[parts.All]\nweights = 6\n", encoding="utf-8")
        small, small_memory = _grade(root, one, students, "work/weights")
        large, large_memory = _grade(root, one, 10 * students, "work/weights")
    return [
        Row(f"grade: each of {students:,} students, the whole course", whole, target=1),
        Row("grade: the same class again, unchanged", again),
        Row(f"grade: each of {students:,}, one exercise ({small_memory >> 20} MiB at most)", small),
        Row(
            f"grade: each of {10 * students:,}, one exercise ({large_memory >> 20} MiB at most)",
            large,
            target=1.2 * small,
        ),
    ]


def _write_goldens_and_answers(goldens: Path, work: Path) -> None:
    for name, exercise in COURSE.exercises.items():
        built = build(COURSE, exercise, seed=1)
        regenerate(built, goldens)
        answers: dict[str, dict[bytes, object]] = {function: {} for function in built.key.functions}
        for case in built.golden.cases:
            if not case.full:
                answer = attempt(built.key.functions[case.function].answer, case)
                answers[case.function][_key(decode_argument(case.arguments))] = (
                    ValueError() if isinstance(answer, Problem) else answer
                )
        (work / name).mkdir(parents=True)
        source = (
            inspect.getsource(_key) + REPLAY
            if exercise.file.endswith(".py")
            else right_samples(name)[0].source
        )
        (work / name / exercise.file).write_text(source, encoding="utf-8")
        (work / name / "answers.npy").write_bytes(zlib.compress(pickle.dumps(answers)))


def _key(arguments: list[object]) -> bytes:
    return b"|".join(at.tobytes() if hasattr(at, "tobytes") else repr(at).encode() for at in arguments)


def _grade(root: Path, course: Path, students: int, work: str) -> tuple[float, int]:
    """The seconds for each student, and the peak memory of the largest process."""
    submissions = root / f"{Path(work).name}-{students}"
    for number in range(0 if submissions.exists() else students):
        shutil.copytree(root / work, submissions / f"student{number}", copy_function=os.link)
    command = [sys.executable, "-m", "grader", "grade", str(submissions), "--out", f"{submissions}-out"]
    start = time.perf_counter()
    process = subprocess.Popen(
        [*command, "--goldens", str(root / "goldens")], cwd=course, stdout=subprocess.DEVNULL
    )
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            peak = max(peak, *(at.memory_info().rss for at in (parent, *parent.children())))
        time.sleep(0.1)
    if process.returncode:
        raise RuntimeError("A class of right answers did not pass.")
    return (time.perf_counter() - start) / students, peak


if __name__ == "__main__":
    print(table(measure(300)))
