"""Judge one task of a student's answers on their own computer: in a notebook or at the terminal."""

import builtins
import re

from ..checker.catalogue import lesson_of
from ..checker.judging import check_source
from ..checker.verdict import Verdict
from ..runtime.capture import capturing
from . import cells
from .questions import Given, faults


def check_exercise(task: str, code: dict[str, str]) -> Verdict:
    """`code` has the student's answers by their ids, such as `exercise-and`."""
    answers = {other.removeprefix("exercise-"): source for other, source in code.items()}
    return check_source(task.removeprefix("exercise-"), code[task], answers)


def check_question(given: Given, key: str) -> Verdict:
    try:
        wrong = faults(cells.read_key(key), given)
    except ValueError as error:
        return Verdict(False, str(error))
    return Verdict(not wrong, "\n".join(wrong) or "Your answer is right.")


def check_cell(task: str, key: str = "") -> Verdict:
    """In a notebook, judge the text of a task's answer cell, as it was when it last ran.

    Marking reads the same text from the saved file, so it gives the same verdict.
    """
    history: list[str] = vars(builtins)["get_ipython"]().history_manager.input_hist_raw
    latest = {cells.task_of(source): index for index, source in enumerate(history)}
    line = f"“{cells.heading(task)}”"
    if task not in latest:
        return Verdict(False, f"Run your answer's cell first. It must start with the line {line}.")
    if task.startswith("question-"):
        return check_question(cells.read_question(history[latest[task]]), key)
    code = {other: history[at] for other, at in latest.items() if other.startswith("exercise-")}
    with capturing():  # The answer's own cell has shown its output already.
        verdict = check_exercise(task, code)
    name = task.removeprefix("exercise-")
    function = lesson_of(name)[name].function
    others = [source for source in history[latest[task] :] if not cells.task_of(source)]
    if any(re.search(rf"^(def|class) {function}\b", source, re.MULTILINE) for source in others):
        print(f"Another cell also defines {function}. Only the cell with the line {line} counts.")
    return verdict
