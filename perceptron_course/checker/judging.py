"""Check an answer by what it does. Every route to a verdict goes through `Work.check`."""

import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..runtime.capture import capturing
from ..runtime.running import YOUR_CODE
from .calling import Answer, LineLimit
from .catalogue import lesson_of
from .environment import Names, first_names, repeatable, run_script
from .ipython import cell_of
from .source import is_untouched, names_in
from .tasks import TASKS, Task
from .verdict import Rejected, Verdict

# A loop that never ends meets a limit on lines, which is the same on every device. This is for
# code that hangs within one line. docs/assets/shared/python/limit.js has the same number.
SECONDS = 30
# The lines that try a function out may train for longer than any one call of the checker's.
MOST_LINES_OUTSIDE_A_CALL = 1_000_000
EARLIER = "your answer to exercise “{}”"  # What a traceback calls an earlier answer.
UNTOUCHED = Verdict(False, "You have not changed the code yet.", mistake="untouched")

_checked_cells: dict[str, str] = {}


def check_source(exercise: str, source: str, answers: Mapping[str, str] | None = None) -> Verdict:
    """Run `source`, then judge the function that the exercise asks for.

    Args:
        exercise: The exercise's name, such as "and".
        source: The code of the answer.
        answers: The student's code for other exercises, by name. `source` may call the functions
            of those that come earlier in the same lesson. The rest are ignored.
    """
    tasks = lesson_of(exercise)
    if is_untouched(source, tasks[exercise].starter):
        return UNTOUCHED
    return Work(tasks, {**(answers or {}), exercise: source}).check(exercise)


def check(exercise: str, function: Callable[..., Any]) -> Verdict:
    """Judge `function` as the answer to an exercise, such as `check("and", fit)`.

    In a notebook, the answer is the whole cell that defines the function, as it is when the
    notebook is marked. It may call the functions of earlier exercises that you have checked.
    """
    with capturing():
        if (cell := cell_of(function)) is None:
            return Work(lesson_of(exercise), _checked_cells).judge(exercise, function)
        _checked_cells[exercise] = cell
        return check_source(exercise, cell, _checked_cells)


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
            if verdict.mistake == "error" and callable(names.get(name)):
                verdict = _with_cause(verdict, self.judge(exercise, names[name]))
        return replace(verdict, evidence="\n".join(filter(None, [verdict.evidence, *notes])))

    def judge(self, exercise: str, function: Callable[..., Any]) -> Verdict:
        task = self.tasks[exercise]
        given = [self._stand_in(exercise)] if task.reference else []
        if used := TASKS.get(task.uses):
            given.append(self._earlier(exercise, used.function, []) or used.stand_in)
        answer = task.caller(function)
        try:
            with capturing(), repeatable():
                verdict = task.judge(answer, *map(Answer, given))
        except Rejected as rejected:
            verdict = rejected.verdict
        if not verdict.passed and verdict.case is None:
            verdict = replace(verdict, case=answer.last_case)
        return self._in_terms_of(exercise, verdict)

    def surroundings(self, exercise: str) -> tuple[Names, list[str]]:
        """The names that an answer starts with, on Run and on Check, and notes for the student.

        To `first_names` this adds the functions of earlier answers that it mentions. Their imports
        and variables are not shared, and nor is the function that this exercise itself asks for.
        A note is added to the list when a stand-in is first called.
        """
        names = first_names(self.tasks[exercise].starter)
        notes: list[str] = []
        mentioned, defined = names_in(self.answers.get(exercise, ""))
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
            return self.names_after(other)[name]
        for other in asking:
            if stand_in := self._stand_in(other):
                return _with_note(stand_in, name, notes)
        for other in latest_first:
            if name in names_in(self.answers.get(other, ""))[1]:
                return self.names_after(other).get(name)
        return None

    def _stand_in(self, exercise: str) -> Any:
        """A correct answer, or None. A reference runs without any of the student's code."""
        task = self.tasks[exercise]
        if not task.reference:
            return task.stand_in
        return Work(self.tasks, {exercise: task.reference}).names_after(exercise).get(task.function)

    def _is_right(self, exercise: str) -> bool:
        if exercise in self.answers and exercise not in self._passes:
            with capturing():
                self._passes[exercise] = self.check(exercise, EARLIER.format(exercise)).passed
        return self._passes.get(exercise, False)

    def names_after(self, exercise: str, label: str = "") -> Names:
        """An earlier answer's functions may work although its last lines fail."""
        names, _ = self.surroundings(exercise)
        with capturing(), suppress(Rejected):
            self._define(exercise, names, label or EARLIER.format(exercise))
        return names

    def _define(self, exercise: str, names: Names, label: str) -> None:
        limit = LineLimit(MOST_LINES_OUTSIDE_A_CALL, names)
        with repeatable():
            limit.run(lambda: run_script(self.answers[exercise], names, label))

    def _in_terms_of(self, exercise: str, verdict: Verdict) -> Verdict:
        """In a training function, the array that must take fractions in place is the weights."""
        if verdict.mistake == "integer-array" and self.tasks[exercise].function == "fit":
            return replace(verdict, mistake="integer-weights")
        return verdict


def _with_cause(crash: Verdict, verdict: Verdict) -> Verdict:
    """The lines that try a function out often fail because its result is wrong. Say that first."""
    if verdict.passed or verdict.mistake in ("error", "endless", "not-started"):
        return crash
    evidence = f"{verdict.evidence}\n\n{crash.message}\n{crash.evidence}".lstrip()
    return replace(verdict, evidence=evidence, mistake=crash.mistake)


def _with_note(stand_in: Callable[..., Any], name: str, notes: list[str]) -> Callable[..., Any]:
    note = f"Your own {name} does not pass yet, so a correct {name} was used in its place."

    def function(*arguments: Any, **options: Any) -> Any:
        if note not in notes:
            notes.append(note)
        return stand_in(*arguments, **options)

    return function
