"""Check an answer by what it does. Every route to a verdict goes through `Work.check`."""

import ast
import builtins
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from ..runtime.capture import capturing
from ..runtime.running import YOUR_CODE, import_as_in_browser, run
from .calling import Answer, LineLimit, fixed_randomness
from .catalogue import lesson_of
from .ipython import cell_of
from .tasks import TASKS, Task
from .verdict import Rejected, Verdict

# A loop that never ends meets a limit on lines, which is the same on every device. This is for
# code that hangs within one line. docs/assets/shared/python/limit.js has the same number.
SECONDS = 30
# The lines that try a function out may train for longer than any one call of the checker's.
MOST_LINES_OUTSIDE_A_CALL = 1_000_000
EARLIER = "your answer to exercise “{}”"  # What a traceback calls an earlier answer.

Names = dict[str, Any]
_checked_cells: dict[str, str] = {}


def check_source(exercise: str, source: str, answers: Mapping[str, str] | None = None) -> Verdict:
    """Run `source`, then judge the function that the exercise asks for.

    Args:
        exercise: The exercise's name, such as "and".
        source: The code of the answer.
        answers: The student's code for other exercises, by name. `source` may call the functions
            of those that come earlier in the same lesson. The rest are ignored.
    """
    return Work(lesson_of(exercise), {**(answers or {}), exercise: source}).check(exercise)


def check(exercise: str, function: Callable[..., Any]) -> Verdict:
    """Judge `function` as the answer to an exercise, such as `check("and", fit)`.

    In a notebook, the answer is the whole cell that defines the function, as it is when the
    notebook is marked. It may call the functions of earlier exercises that you have checked.
    """
    work = Work(lesson_of(exercise), _checked_cells)
    with capturing():
        if (cell := cell_of(function)) is None:
            return work.judge(exercise, function)
        _checked_cells[exercise] = cell
        return work.check(exercise)


class Work:
    """One student's answers to one lesson.

    Args:
        tasks: The lesson's exercises by name, in order.
        answers: The code of each answer, by the name of its exercise.
    """

    def __init__(self, tasks: Mapping[str, Task], answers: Mapping[str, str]) -> None:
        self.tasks, self.answers = tasks, answers
        self._passes: dict[str, bool] = {}

    def check(self, exercise: str, label: str = YOUR_CODE) -> Verdict:
        """Run an answer, then judge its function. What it prints as it runs is passed on."""
        name = self.tasks[exercise].function
        names, notes = self.surroundings(exercise)
        try:
            with capturing(sys.stdout.write):
                self._define(exercise, names, label)
            if not callable(names.get(name)):
                raise Rejected("no-function", f"Define a function named {name}.")
            verdict = self.judge(exercise, names[name])
        except Rejected as rejected:
            verdict = self._in_terms_of(exercise, rejected.verdict)
        return replace(verdict, evidence="\n".join(filter(None, [verdict.evidence, *notes])))

    def judge(self, exercise: str, function: Callable[..., Any]) -> Verdict:
        task = self.tasks[exercise]
        given = [self._stand_in(exercise)] if task.reference else []
        if used := TASKS.get(task.uses):
            given.append(self._earlier(exercise, used.function, []) or used.stand_in)
        try:
            with capturing(), _repeatable():
                verdict = task.judge(Answer(function), *map(Answer, given))
        except Rejected as rejected:
            verdict = rejected.verdict
        return self._in_terms_of(exercise, verdict)

    def surroundings(self, exercise: str) -> tuple[Names, list[str]]:
        """The names that an answer starts with, on Run and on Check, and notes for the student.

        The names are the functions of earlier answers that it mentions. Imports and variables are
        not shared, and nor is the function that this exercise itself asks for. A note is added to
        the list when a stand-in is first called.
        """
        names: Names = {"__name__": "__main__", "__builtins__": _builtins()}
        notes: list[str] = []
        mentioned, defined = _names_in(self.answers.get(exercise, ""))
        for name in sorted(mentioned - defined - {self.tasks[exercise].function}):
            if (function := self._earlier(exercise, name, notes)) is not None:
                names[name] = function
        return names, notes

    def _earlier(self, exercise: str, name: str, notes: list[str]) -> Any:
        """The function of this name from an earlier exercise, or None.

        The student's latest one that passes is best, and a stand-in is next, so that one mistake
        does not cost the marks of later exercises too.
        """
        order = list(self.tasks)
        latest_first = order[: order.index(exercise)][::-1]
        asking = [other for other in latest_first if self.tasks[other].function == name]
        for other in filter(self._is_right, asking):
            return self._names_after(other)[name]
        for other in asking:
            if stand_in := self._stand_in(other):
                return _with_note(stand_in, name, notes)
        for other in latest_first:
            if name in _names_in(self.answers.get(other, ""))[1]:
                return self._names_after(other).get(name)
        return None

    def _stand_in(self, exercise: str) -> Any:
        """A correct answer, or None. A reference runs without any of the student's code."""
        task = self.tasks[exercise]
        if not task.reference:
            return task.stand_in
        return (
            Work(self.tasks, {exercise: task.reference})._names_after(exercise).get(task.function)
        )

    def _is_right(self, exercise: str) -> bool:
        if exercise in self.answers and exercise not in self._passes:
            with capturing():
                self._passes[exercise] = self.check(exercise, EARLIER.format(exercise)).passed
        return self._passes.get(exercise, False)

    def _names_after(self, exercise: str) -> Names:
        """An earlier answer's functions may work although its last lines fail."""
        names, _ = self.surroundings(exercise)
        with capturing(), suppress(Rejected):
            self._define(exercise, names, EARLIER.format(exercise))
        return names

    def _define(self, exercise: str, names: Names, label: str) -> None:
        limit = LineLimit(MOST_LINES_OUTSIDE_A_CALL, names)
        with _repeatable():
            limit.run(lambda: run_script(self.answers[exercise], names, label))

    def _in_terms_of(self, exercise: str, verdict: Verdict) -> Verdict:
        """In a training function, the array that must take fractions in place is the weights."""
        if verdict.mistake == "integer-array" and self.tasks[exercise].function == "fit":
            return replace(verdict, mistake="integer-weights")
        return verdict


def run_script(source: str, names: Names, label: str = YOUR_CODE) -> None:
    """As Python runs a file, where `sys.exit(0)` is a normal end."""
    try:
        run(source, names, label)
    except SystemExit as ending:
        if ending.code:
            raise


def _builtins() -> Names:
    """The same on every route. IPython adds names of its own, and takes `exit` away."""
    names = {k: v for k, v in vars(builtins).items() if k not in ("display", "get_ipython")}
    return names | {"__import__": import_as_in_browser, "exit": sys.exit, "quit": sys.exit}


def _with_note(stand_in: Callable[..., Any], name: str, notes: list[str]) -> Callable[..., Any]:
    note = f"Your own {name} does not pass yet, so a correct {name} was used in its place."

    def function(*arguments: Any, **options: Any) -> Any:
        if note not in notes:
            notes.append(note)
        return stand_in(*arguments, **options)

    return function


@lru_cache(maxsize=64)
def _names_in(source: str) -> tuple[set[str], set[str]]:
    """The names that the code mentions, and the functions and classes that it defines."""
    try:
        module = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set(), set()
    defined = set()
    for statement in module.body:
        match statement:
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Assign([ast.Name(name)], ast.Lambda())
            ):
                defined.add(name)
    return {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}, defined


@contextmanager
def _repeatable() -> Iterator[None]:
    """Seeds and settings that do not depend on what ran before, and do not outlast the check."""
    with (
        fixed_randomness(),
        np.errstate(all="ignore"),
        np.printoptions(),
        warnings.catch_warnings(action="ignore"),
    ):
        yield
