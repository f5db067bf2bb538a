"""Check an answer by what it does. The checker never reads its text."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import replace
from typing import Any

import numpy as np

from .calling import Answer, crashed, fixed_randomness
from .runtime.running import no_keyboard, run
from .tasks import TASKS, Task
from .verdict import Rejected, Verdict


def check(exercise: str, function: Callable[..., Any]) -> Verdict:
    """Judge `function` as the answer to an exercise, such as `check("and", fit)`."""
    task = _task(exercise)
    return _judge(task, function, *_stand_ins(task).values())


def check_source(exercise: str, source: str, earlier: str = "") -> Verdict:
    """Run `source` on its own, then judge the function that the exercise asks for.

    Some exercises call the `fit` of an earlier one. They get the one that the code in `earlier`
    defines if it passes, and a right one if not, so `earlier` never decides the verdict.
    """
    task = _task(exercise)
    own = _earlier_answer(task.uses, earlier) if task.uses and earlier else {}
    given = own or _stand_ins(task)
    try:
        function = _define(task.function, source, given)
    except Rejected as rejected:
        return check_source(exercise, source) if own else _in_terms_of(task, rejected.verdict)
    verdict = _judge(task, function, *given.values())
    if given and earlier and not own:
        note = f"Your own {', '.join(given)} does not pass yet, so a right one stood in for it."
        return replace(verdict, evidence=f"{verdict.evidence}\n{note}".lstrip())
    return verdict


def _task(exercise: str) -> Task:
    if exercise not in TASKS:
        raise ValueError(f"Unknown exercise {exercise!r}: choose from {', '.join(TASKS)}.")
    return TASKS[exercise]


def _define(name: str, source: str, given: dict[str, Any]) -> Callable[..., Any]:
    namespace = {"__name__": "__main__", **given}
    try:
        with no_keyboard():
            run(source, namespace)
    except (Exception, SystemExit) as error:
        raise crashed(error) from None
    if not callable(namespace.get(name)):
        raise Rejected("no-function", f"Define a function named {name}.")
    return namespace[name]


def _judge(task: Task, function: Callable[..., Any], *given: Callable[..., Any]) -> Verdict:
    try:
        with _quiet(), fixed_randomness():
            verdict = task.judge(Answer(function), *map(Answer, given))
    except Rejected as rejected:
        verdict = rejected.verdict
    return _in_terms_of(task, verdict)


def _in_terms_of(task: Task, verdict: Verdict) -> Verdict:
    """In a training function, the array that must take fractions in place is the weights."""
    if verdict.mistake == "integer-array" and task.function == "fit":
        return replace(verdict, mistake="integer-weights")
    return verdict


def _stand_ins(task: Task) -> dict[str, Any]:
    return {TASKS[task.uses].function: TASKS[task.uses].stand_in} if task.uses else {}


def _earlier_answer(exercise: str, source: str) -> dict[str, Any]:
    name = TASKS[exercise].function
    with _quiet(), suppress(Rejected):
        function = _define(name, source, {})
        if check(exercise, function):
            return {name: function}
    return {}


@contextmanager
def _quiet() -> Iterator[None]:
    """A function is called many times: its prints and warnings would bury the verdict."""
    with (
        redirect_stdout(io.StringIO()),
        np.errstate(all="ignore"),
        warnings.catch_warnings(action="ignore"),
        no_keyboard(),
    ):
        yield
