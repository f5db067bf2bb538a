"""Turn what a step made into its `Result`. Runs inside the worker."""

import ast
import inspect
import io
import pkgutil
import sys
import textwrap
from contextlib import suppress
from typing import Any

import numpy as np

from perceptron_core import Table
from perceptron_core.tables import minus

from ...checker.catalogue import Exercise, task_for
from ...checker.judging import Work
from ...checker.verdict import Verdict
from ...paths import SOURCES
from ...runtime.capture import capturing
from ...runtime.variables import Blocked
from ...work.questions import is_near
from ..read.document import Step
from .result import Result


def open_figures() -> int:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return len(pyplot.get_fignums()) if pyplot else 0


def close_figures() -> None:
    if open_figures():
        sys.modules["matplotlib.pyplot"].close("all")


def figure(name: str) -> Result:
    import matplotlib.pyplot as plt

    if open_figures() != 1:
        raise ValueError(f"A figure block must draw one figure, not {open_figures()}.")
    svg = io.StringIO()
    with plt.rc_context({"svg.fonttype": "none", "svg.hashsalt": name}):
        plt.gcf().savefig(svg, format="svg")  # plt.savefig would draw it once more afterwards.
    plt.close()
    return Result(markup=svg.getvalue())


def table(last: Any) -> Result:
    if (pandas := sys.modules.get("pandas")) and isinstance(last, pandas.DataFrame | pandas.Series):
        frame = last.reset_index(allow_duplicates=True)  # A notebook shows the index too.
        levels = (name if isinstance(name, tuple) else [name] for name in frame.columns)
        headers = [" ".join(map(str, name)).strip() for name in levels]
        last = Table(headers, frame.itertuples(index=False))
    if not isinstance(last, Table):
        raise TypeError(f"End a table block with a Table or DataFrame, not {type(last).__name__}.")
    return Result(markup=minus(last._repr_html_()))


def question(last: Any) -> Result:
    """`{label: answer}`, where an answer is a number, a bool, or `{option: whether right}`.

    In place of an answer, `(answer, {wrong answer: reason})` also says why those are wrong.
    A third item, `{old text: new text}`, keeps saved choices of options that were reworded.
    """
    if not isinstance(last, dict) or not last:
        raise TypeError("A question block must end with a dict of labels and answers.")
    yes_or_no = all(isinstance(answer, bool | np.bool_) for answer in last.values())
    if len(last) > 1 and yes_or_no and not any("?" in str(label) for label in last):
        raise ValueError(
            'For one choice, give these options a label: {"Which?": {"a": True, "b": False}}. '
            'For several yes/no questions, write an answer as {"Yes": True, "No": False}.'
        )
    pairs = (each if isinstance(each, tuple) else (each, {}) for each in last.values())
    return Result(fields=[_field(label, *pair) for label, pair in zip(last, pairs, strict=True)])


def _field(label: str, answer: Any, reasons: dict[Any, str], renamed: Any = None) -> dict[str, Any]:
    if isinstance(answer, bool | np.bool_):
        answer = {"Yes": answer, "No": not answer}
    if isinstance(answer, dict):
        if not any(answer.values()):
            raise ValueError(f"No option of {label!r} is right.")
        field: dict[str, Any] = {"label": label, "options": {k: bool(v) for k, v in answer.items()}}
        misplaced = [option for option in reasons if answer.get(option, True)]
    else:
        if not np.isfinite(answer):
            raise ValueError(f"The answer to {label!r} is {answer}.")
        field = {"label": label, "number": float(answer)}
        reasons = {float(number): reason for number, reason in reasons.items()}
        misplaced = [number for number in reasons if is_near(number, float(answer))]
    if misplaced:
        raise ValueError(f"{misplaced[0]!r} has a reason, but is no wrong answer to {label!r}.")
    extras = {"reasons": reasons, "renamed": renamed}
    return field | {name: [*map(list, pairs.items())] for name, pairs in extras.items() if pairs}


def control(settings: str, name: str) -> Result:
    if not (SOURCES / f"docs/assets/controls/{name}.js").is_file():
        raise ValueError(f"There is no control named {name} in docs/assets/controls.")
    return Result(text=settings)


def listing(name: str) -> Result:
    """A function's source, without its docstring."""
    lines = textwrap.dedent(inspect.getsource(pkgutil.resolve_name(name))).splitlines(True)
    definition: Any = ast.parse("".join(lines)).body[0]
    if ast.get_docstring(definition):
        del lines[definition.body[0].lineno - 1 : definition.body[0].end_lineno]
    return Result(text="".join(lines))


def starter(step: Step, steps: list[Step]) -> Result:
    task = task_for(step)
    if step.reference:  # Checked here, since a build without solutions has no step for it.
        _require_a_pass(step.name, {step.name: step.reference}, steps)
    verdict = _check(step.name, {step.name: step.code}, steps)
    if verdict.passed or verdict.mistake in ("error", "no-function"):
        raise ValueError(f"Starter code must run and then fail its check, but: {verdict}")
    return Result(function=task.function)


def solution(step: Step, steps: list[Step]) -> None:
    """Require a solution to pass. Like a student's answer, it may call earlier solutions."""
    if not any(other.name == step.solves and other.reference == step.code for other in steps):
        solutions = {other.solves: other.code for other in [*steps, step] if other.solves}
        _require_a_pass(step.solves, solutions, steps)


def _require_a_pass(exercise: str, answers: dict[str, str], steps: list[Step]) -> None:
    if not (verdict := _check(exercise, answers, steps)):
        raise ValueError(f"Run on its own, the solution fails its check: {verdict}")


def _check(exercise: str, answers: dict[str, str], steps: list[Step]) -> Verdict:
    starters: dict[str, Any] = {step.name: step for step in steps if step.kind == "exercise"}
    tasks = {} if exercise in starters else {exercise: task_for(Exercise(exercise))}
    for name, step in starters.items():
        with suppress(ValueError, SyntaxError):  # That step reports it, with its own line.
            tasks[name] = task_for(step)
    if exercise not in tasks:
        raise Blocked(exercise)
    with capturing():
        return Work(tasks, answers).check(exercise)
