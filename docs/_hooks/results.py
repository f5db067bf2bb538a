"""Turn what a block produced into data for the page. Runs inside the worker.

The core is imported late, so that a worker started in advance still gets the newest code.
"""

import io
import re
from contextlib import redirect_stdout
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

Result = dict[str, Any]


def value(code: str, scope: dict[str, Any]) -> Result:
    from perceptron_course.values import show

    return {"text": show(code, scope)}


def figure(_: Any, name: str) -> Result:
    if len(plt.get_fignums()) != 1:
        raise ValueError(f"A figure block must draw one figure, not {len(plt.get_fignums())}.")
    svg = io.StringIO()
    with plt.rc_context({"svg.fonttype": "none", "svg.hashsalt": name}):
        plt.savefig(svg, format="svg")
    plt.close()
    return {"svg": svg.getvalue()}


def table(last: Any, _: str) -> Result:
    from perceptron_core import Table

    if not isinstance(last, Table):
        raise TypeError(f"A table block must end with a Table, not {type(last).__name__}.")
    return {"html": re.sub(r"(?<=[>\[ ])-(?=\d)", "−", last._repr_html_()), "text": repr(last)}


def question(last: Any, _: str) -> Result:
    """`{label: answer}`, where an answer is a number, a bool, or `{option: whether right}`."""
    if not isinstance(last, dict) or not last:
        raise TypeError("A question block must end with a dict of labels and answers.")
    fields: list[Result] = []
    for label, answer in last.items():
        if isinstance(answer, bool | np.bool_):
            answer = {"Yes": answer, "No": not answer}
        if not isinstance(answer, dict):
            if not np.isfinite(answer):
                raise ValueError(f"The answer to {label!r} is {answer}.")
            fields.append({"label": label, "number": float(answer)})
        elif any(answer.values()):
            fields.append({"label": label, "options": {k: bool(v) for k, v in answer.items()}})
        else:
            raise ValueError(f"No option of {label!r} is right.")
    return {"fields": fields}


def starter(exercise: str, code: str) -> Result:
    from perceptron_course.tasks import TASKS

    verdict = _check(exercise, code)
    if verdict.passed or verdict.mistake in ("error", "no-function"):
        raise AssertionError(f"Starter code must run and then fail its check, but: {verdict}")
    return {"function": TASKS[exercise].function}


def solution(exercise: str, code: str) -> None:
    if not (verdict := _check(exercise, code)):
        raise AssertionError(f"Run on its own, the solution fails its check: {verdict}")


def _check(exercise: str, code: str) -> Any:
    from perceptron_course import check_source

    with redirect_stdout(io.StringIO()):
        return check_source(exercise, code)
