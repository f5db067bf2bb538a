"""The one runner of a page's steps. The build, the browser and the tests all go through it."""

from typing import Any

from perceptron_core.plots import Chart

from . import VISIBLE
from .running import run
from .values import settings_as_json, show
from .variables import Variables


def run_step(kind: str, code: str, name: str, variables: Variables, eagerly: bool = False) -> Any:
    """Run one step among the page's `variables`. `name` is what a traceback calls it.

    Returns:
        A value's text, a control's settings as JSON, or what a table or question block ends with.
    """
    with variables.step(kind in VISIBLE, eagerly) as scope:
        if kind == "value":
            return show(code, scope)
        last = run(code, scope, name)
        # A chart is shown as a picture, so it is not printed too.
        if kind == "shown" and last is not None and not isinstance(last, Chart):
            print(repr(last))
    if kind == "control":
        return settings_as_json(last)
    return last if kind in ("table", "question") else None
