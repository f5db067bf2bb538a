"""The one runner of a page's steps. The build, the browser and the tests all go through it."""

import json
import sys
from typing import Any

import numpy as np

from perceptron_core import Perceptron

from . import VISIBLE
from .running import run
from .values import show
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
        if kind not in ENDS_IN_A_RESULT:
            return run(code, scope, name)
        last = _last_value(code, scope, name)
    if kind == "control":
        return json.dumps(last, default=_as_json, allow_nan=False, separators=(",", ":"))
    return last


def _last_value(code: str, scope: dict[str, Any], name: str) -> Any:
    echoed: list[Any] = [None]
    before, sys.displayhook = sys.displayhook, echoed.append
    try:
        run(code, scope, name, echo=True)
    finally:
        sys.displayhook = before
    return echoed[-1]


def _as_json(item: Any) -> Any:
    if isinstance(item, Perceptron):
        return {part: getattr(item, part) for part in ("weights", "bias", "fire_at_zero")}
    return item.tolist() if isinstance(item, np.ndarray | np.generic) else list(item)
