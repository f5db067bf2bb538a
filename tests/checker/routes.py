"""Each way to ask for a verdict. All take the exercise and the student's code by exercise, and
give the verdict as the text that the student reads."""

import builtins
import io
import json
import re
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from perceptron_course import Verdict, terminal
from perceptron_course.browser import answer
from perceptron_course.checker import judging
from perceptron_course.checker.catalogue import lesson_of
from perceptron_course.marking import mark
from perceptron_course.work.cells import IMPORT, heading


def as_text(fields):
    return repr(Verdict(fields["passed"], fields["message"], fields["evidence"]))


def check_button(exercise, answers):
    job = {"exercise": exercise, "code": answers[exercise], "answers": answers}
    return as_text(json.loads(answer(json.dumps(job), io.StringIO().write))["verdict"])


def marking(exercise, answers):
    return as_text(json.loads(mark(exercise, json.dumps(answers))))


def command_line(exercise, answers):
    sections = (f"# %% exercise-{name}\n{code}\n" for name, code in answers.items())
    return at_the_terminal(exercise, "".join(sections))


def saved_notebook(exercise, answers):
    cells = [{"cell_type": "code", "source": answer_cell(*pair)} for pair in answers.items()]
    return at_the_terminal(exercise, json.dumps({"cells": cells[::-1]}))


def answer_cell(name, code):
    return f"{heading(f'exercise-{name}')}\n{code}"


def at_the_terminal(exercise, text):
    with tempfile.TemporaryDirectory() as folder:
        work, output = Path(folder, "work"), Path(folder, "output.txt")
        work.write_text(text, "utf-8")
        with (
            output.open("w", encoding="utf-8") as stdout,
            patch.multiple(sys, argv=["", exercise, str(work)], stdout=stdout),
            # Forked, the command's own process writes to this file too.
            patch("multiprocessing.Process", terminal.multiprocessing.get_context("fork").Process),
        ):
            terminal.main()
        verdict = re.search(r"^(Passed|Not yet)\. .*", output.read_text("utf-8"), re.M | re.S)
        return verdict[0].strip()


@contextmanager
def ipython():
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))
    shell.enable_gui = lambda gui=None: None  # For %matplotlib. There is no window to draw in.
    try:
        with capture_output(), patch.dict(judging._checked_cells, clear=True):
            yield shell
    finally:
        shell.restore_sys_module_state()
        for name in ("get_ipython", "display", "__IPYTHON__"):
            vars(builtins).pop(name, None)


def notebook(exercise, answers):
    """None if the cell stops before it defines the function, so that there is nothing to check."""
    with ipython() as shell:
        shell.run_cell("import numpy as np\nfrom perceptron_course import check")
        for name, task in lesson_of(exercise).items():
            if name in answers:
                shell.run_cell(answers[name], store_history=True)
                shell.run_cell(f"verdict = None\nverdict = check({name!r}, {task.function})")
            if name == exercise:
                verdict = shell.user_ns["verdict"]
                return None if verdict is None else repr(verdict)


def lesson_notebook(exercise, answers):
    with ipython() as shell:
        for pair in answers.items():
            shell.run_cell(answer_cell(*pair), store_history=True)
        shell.run_cell(f"{IMPORT}\nverdict = check_cell('exercise-{exercise}')")
        return repr(shell.user_ns["verdict"])


ROUTES = [check_button, marking, command_line, saved_notebook, notebook, lesson_notebook]


def without_line_numbers(text):
    """The terminal counts lines from the top of the file."""
    return re.sub(r"([Ll]ine) \d+", r"\1", text)
