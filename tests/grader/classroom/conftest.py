import pytest

from tests.support import copy_course, grader


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    return copy_course(tmp_path_factory.mktemp("course"), "weights", "fill")


@pytest.fixture(scope="session")
def small_course(tmp_path_factory):
    return copy_course(tmp_path_factory.mktemp("course"), "weights")


@pytest.fixture(scope="session")
def private(small_course, tmp_path_factory):
    """Goldens with private cases."""
    folder = tmp_path_factory.mktemp("private")
    assert grader("regen", "--seed", 1, "--out", folder, cwd=small_course).returncode == 0
    return folder
