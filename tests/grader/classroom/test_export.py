import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import numpy as np
import pytest

from grader.classroom.bundle import PYTHON
from grader.classroom.platforms import PLATFORMS
from grader.judge.difference import Difference
from grader.result import CaseResult, ExerciseResult, Report
from tests.classes import OTHER_RIGHT, RIGHT, written, zipped
from tests.support import grader

as_a_platform = pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0, reason="the platforms run a bundle as root, on Linux"
)
BLANK_FILL = """
def fill(a, b, c, width, height):
    print("<b>", a)
    return [[False] * width] * height
"""


@pytest.fixture(scope="module")
def machine():
    """A folder that any user can enter, as / is."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture(scope="module")
def platforms(course, machine):
    """Each platform's folder and the script that it runs, with the bundles in place and set up."""
    archive, question = machine / "bundle.zip", machine / "question"
    assert grader("export", "gradescope", "--out", archive, cwd=course).returncode == 0
    with zipfile.ZipFile(archive) as bundle:
        assert not [name for name in bundle.namelist() if "key.py" in name or "authoring" in name]
        assert bundle.getinfo("run_autograder").external_attr >> 16 & 0o111
        bundle.extractall(machine / "autograder/source")
    shutil.copy(machine / "autograder/source/run_autograder", machine / "autograder")
    options = ["--out", question, "--goldens", machine / "autograder/source/goldens", "--minutes", 0.2]
    assert grader("export", "prairielearn", *options, cwd=course).returncode == 0
    shutil.copytree(question / "tests", machine / "grade/tests")
    try:
        script(machine, "autograder/source/setup.sh")
    except subprocess.CalledProcessError:
        if not shutil.which(f"python{PYTHON}", path="/usr/local/bin:/usr/bin"):
            pytest.skip(f"the system has no Python {PYTHON}, and uv may be unable to download it")
        raise
    return {"gradescope": "autograder/run_autograder", "prairielearn": "grade/tests/run.sh"}


def script(machine, name, runtime="runtime"):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"GRADER_RUNTIME": str(machine / runtime), "PATH": path}
    subprocess.run(["sh", machine / name], env=environment, check=True)


@pytest.fixture
def submit(machine, platforms):
    def submitted(platform, files, **options):
        root = machine / Path(platforms[platform]).parts[0]
        shutil.rmtree(root / PLATFORMS[platform].submission, ignore_errors=True)
        written(root / PLATFORMS[platform].submission, files)
        script(machine, platforms[platform], **options)
        return json.loads((root / "results/results.json").read_bytes())

    return submitted


def test_setup_asks_for_the_python_that_the_libraries_were_pinned_on(course, tmp_path):
    assert grader("export", "prairielearn", "--out", tmp_path, cwd=course).returncode == 0
    version = "{}.{}".format(*sys.version_info)
    assert f'--python "{version}"' in (tmp_path / "tests/setup.sh").read_text(encoding="utf-8")


@as_a_platform
def test_gradescope_shows_scores_pictures_and_text(submit):
    results = submit("gradescope", {"weights.py": RIGHT, "fill.py": BLANK_FILL})
    weights, fill = results["tests"]
    assert (results["score"], weights["status"], fill["status"]) == (6, "passed", "failed")
    assert "data:image/png" in fill["output"]
    assert "&lt;b&gt;" in fill["output"]
    assert "<b>" not in fill["output"]


@as_a_platform
@pytest.mark.parametrize("platform", PLATFORMS)
def test_student_code_reaches_neither_bundle_nor_result(submit, machine, platforms, platform):
    root = machine / Path(platforms[platform]).parts[0]
    paths = [str(root / PLATFORMS[platform].bundle / "goldens/weights/cases.json"), str(root / "results")]
    closed = f"import os\nassert os.getuid() and not any(map(os.path.exists, {paths}))\n{RIGHT}"
    assert submit(platform, {"work.zip": zipped({"weights.py": closed})})["score"] in (6, 0.5)


@as_a_platform
def test_numba_and_a_helper_at_the_root_work_on_a_platform(submit):
    jitted = f"import numba\n@numba.njit(cache=True)\ndef one(): return 1\none()\n{RIGHT}"
    files = {"exercises/weights/weights.py": "from tools import *", "tools.py": jitted}
    assert submit("gradescope", files)["score"] == 6


@as_a_platform
def test_a_slow_exercise_costs_only_its_own_points(submit):
    slow = "import time\ndef fill(*arguments):\n    time.sleep(600)"
    results = submit("prairielearn", {"weights.py": RIGHT, "fill.py": slow})
    assert (results["gradable"], results["score"]) == (True, 0.5)
    assert "timed out" in results["tests"][1]["output"]


@as_a_platform
def test_there_is_a_result_even_when_nothing_can_be_graded(submit):
    ambiguous = submit("prairielearn", {"weights.py": RIGHT, "old/weights.py": OTHER_RIGHT})
    assert (ambiguous["gradable"], "different answers" in ambiguous["format_errors"][0]) == (False, True)
    assert "did not finish" in submit("gradescope", {"weights.py": RIGHT}, runtime="absent")["output"]


def test_exporting_a_question_again_keeps_its_identity(small_course, private, tmp_path):
    def info(*options):
        grader("export", "prairielearn", "--out", tmp_path, "--goldens", private, *options, cwd=small_course)
        return json.loads((tmp_path / "info.json").read_bytes())

    first, second = info("--image", "school/raster"), info("--minutes", 2)
    first["externalGradingOptions"]["timeout"] = 120
    assert second == first


@pytest.mark.parametrize("platform", PLATFORMS)
def test_results_fit_the_limit_and_hide_private_cases(platform):
    noise = np.random.default_rng(0).integers(0, 256, (2, 140, 200, 3), np.uint8)
    frame = Difference("picture", *noise, np.ones((140, 200), bool), np.array([], np.intp), 0)
    public = CaseResult("a", "f", "g", "failed", "\U0001f600 " * 8000, call="f()", frames=(frame,))
    private = CaseResult("b", "f", "g", "failed", "SECRET", private=True, call="SECRET", output="SECRET")
    cases = [(private,), *[(public, private)] * 12]
    report = Report(tuple(ExerciseResult("e", Path("e.py"), Path(), "failed", 0, 1, own) for own in cases))
    document = PLATFORMS[platform].results(report)
    assert len(document.encode()) < 1_000_000
    assert "SECRET" not in document
    assert len(json.loads(document)["tests"]) == len(cases)
