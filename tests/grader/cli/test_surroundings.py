"""What all commands share: help, closed streams, interruptions, and files that cannot be written."""

import os
import sys

import pytest
from typer.main import get_command

from grader import __main__, cli
from grader.files import write_output
from tests.support import RIGHT_WEIGHTS, answer, grader


@pytest.mark.skipif(sys.platform == "win32", reason="needs preexec_fn")
@pytest.mark.parametrize("closed", [(1,), (0, 1, 2)])
def test_closed_streams_change_no_verdict(course, closed):
    answer(course, "weights", RIGHT_WEIGHTS)
    done = grader("check", "weights", cwd=course, preexec_fn=lambda: list(map(os.close, closed)))
    assert done.returncode == 0


def test_ctrl_c_while_starting_ends_quietly(monkeypatch):
    def interrupted(arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(cli, "run", interrupted)
    monkeypatch.setattr(sys, "argv", ["grader", "list"])
    with pytest.raises(SystemExit, match="130"):
        __main__.main()


def test_the_systems_refusal_is_a_sentence_about_the_file(course):
    done = grader("pack", "-o", "exercises/course.toml/all.zip", cwd=course)
    assert done.returncode == 2 and "course.toml: " in done.stderr and "Errno" not in done.stderr


def test_a_failed_write_names_the_file_and_not_its_draft(tmp_path, monkeypatch):
    def refuse(path, data):
        raise OSError(30, "Read-only file system", str(path))

    monkeypatch.setattr(type(tmp_path), "write_bytes", refuse)
    with pytest.raises(OSError) as fault:
        write_output(tmp_path / "report.html", "")
    assert fault.value.filename.endswith(f"{os.sep}report.html")


def test_help_explains_every_option_and_argument():
    for name, command in get_command(cli.build_app()).commands.items():
        assert [at.name for at in command.params if not at.help] == [], name
