"""The one runner of a page's steps. The build, the browser and the tests all go through it."""

import ast
import sys
from typing import Any

from perceptron_core.plots import Chart

from . import VISIBLE
from .running import parse, run
from .values import settings_as_json, show
from .variables import Variables

ENDS_IN_A_RESULT = ("table", "question", "control")


def run_step(kind: str, code: str, name: str, variables: Variables, eagerly: bool = False) -> Any:
    """Run one step among the page's `variables`. `name` is what a traceback calls it.

    Returns:
        A value's text, a control's settings as JSON, or what a table or question block ends with.
    """
    with variables.step(kind in VISIBLE, eagerly) as scope:
        if kind == "value":
            return show(code, scope)
        echoes = kind == "shown" and _ends_in_a_value(code, name)
        if not echoes and kind not in ENDS_IN_A_RESULT:
            return run(code, scope, name)
        last = _last_value(code, scope, name)
        if echoes:  # A chart is drawn already.
            return None if last is None or isinstance(last, Chart) else print(repr(last))
    return settings_as_json(last) if kind == "control" else last


def _ends_in_a_value(code: str, name: str) -> bool:
    """Whether a notebook would show the last line's value. A semicolon after it hides it."""
    statements = parse(code, name).body
    return bool(statements) and isinstance(statements[-1], ast.Expr) and code.rstrip()[-1] != ";"


def _last_value(code: str, scope: dict[str, Any], name: str) -> Any:
    echoed: list[Any] = [None]
    before, sys.displayhook = sys.displayhook, echoed.append
    try:
        run(code, scope, name, echo=True)
    finally:
        sys.displayhook = before
    return echoed[-1]
