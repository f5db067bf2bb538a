import sys

import pytest

from perceptron_course import check_source
from perceptron_course.terminal import read_answers
from support import ROOT, call

# Downloaded from release 1. Its last `fit` is the unfixed debug task, and its XOR does not parse.
WORK = (ROOT / "tests/samples/work-1.txt").read_text("utf-8")


def section(text, exercise):
    return read_answers(text, f"exercise-{exercise}").code[f"exercise-{exercise}"]


def command(folder, text, *arguments):
    (folder / "work.py").write_text(text, "utf-8-sig", newline="\r\n")
    program = [sys.executable, "-m", "perceptron_course", *arguments, "work.py"]
    return call(*program, cwd=folder, PYTHONPATH=str(ROOT))


def test_each_section_of_a_released_work_file_is_judged_alone():
    mistakes = {"or": "count", "boundary": "not-started", "xor": "error"}
    assert {name: check_source(name, section(WORK, name)).mistake for name in mistakes} == mistakes
    # With a line added, it is not the starter, whichever lessons the course has.
    assert check_source("debug", section(WORK, "debug") + "\npass").mistake == "wrong-sign"
    line = WORK.splitlines().index("    return [") + 1
    assert f"line {line}" in check_source("xor", section(WORK, "xor")).evidence


def test_a_students_own_cell_marks_do_not_end_a_section():
    assert "b = 2" in section("# %% exercise-or\na = 1\n# %% my notes\nb = 2\n", "or")
    assert section("# %%\na = 1\n", "or") == "# %%\na = 1\n"


@pytest.mark.parametrize(
    ("text", "arguments", "status", "said"),
    [
        (WORK, ["AND"], 0, "Passed"),
        (WORK, ["or"], 1, "number of correct examples"),
        (WORK, ["margin"], 2, "has no answer to exercise-margin"),
        (WORK + WORK, ["and"], 1, "more than one answer"),
        ("import time; time.sleep(99)", ["and", "--seconds=1"], 1, "still running after 1 s"),
        ("import os; os._exit(0)", ["and"], 1, "ended Python"),
        (WORK, ["question-update"], 1, "on the marking page"),
        (WORK, ["nand"], 2, "Unknown exercise"),
        ('{"cells": []}', ["and"], 2, "no answer cells"),
        ("# %% exercise-gone\n1", [], 1, "No verdict. Unknown exercise"),
    ],
    ids=range(10),
)
def test_the_command_on_a_file_saved_on_windows(tmp_path, text, arguments, status, said):
    result = command(tmp_path, text, *arguments)
    assert result.returncode == status and said in result.stdout, result.stdout
