"""A lesson's `{{ value }}` and a control's settings as text, for the build and the browser."""

import json
import re
from itertools import accumulate
from numbers import Real
from typing import Any

import numpy as np

from perceptron_core import Perceptron, Run
from perceptron_core.tables import minus, plain

WITH_FORMAT = re.compile(r"(.*):\s*([+,]*(?:\.\d+)?[defg%]?)")
MOST_NET_INPUTS = 50_000


def show(code: str, scope: dict[str, Any]) -> str:
    """Evaluate an expression, which may end in a format as in an f-string.

    Examples:
        >>> show("-share:.0%", {"share": 0.25})
        '−25%'
    """
    expression, spec = split_format(code)
    result = eval(expression, scope)
    if result is None or callable(result):
        raise ValueError(f"The value is {result!r}, which is no result to show.")
    items = np.asarray(result, dtype=object)
    numeric = items.size and all(isinstance(item, Real) for item in items.flat)
    if numeric and np.isnan(items.astype(float)).any():
        raise ValueError("The value is NaN.")
    if spec:
        text = format(result, spec)
    else:
        text = plain(result)
        text = f"{int(text):,}" if numeric and text.lstrip("-").isdigit() else text
    return minus(text) if numeric else text


def split_format(code: str) -> tuple[str, str]:
    """A value's expression, and its format if it has one."""
    match = WITH_FORMAT.fullmatch(code)
    return (match[1], match[2]) if match else (code, "")


def settings_as_json(settings: dict[str, Any]) -> str:
    """Besides what JSON has, they may hold arrays, a `Perceptron` or a `Run`."""
    return json.dumps(settings, default=_plain_data, allow_nan=False, separators=(",", ":"))


def _plain_data(item: Any) -> Any:
    if isinstance(item, Perceptron):
        return {part: getattr(item, part) for part in ("weights", "bias", "fire_at_zero")}
    if isinstance(item, Run):
        return _recording(item)
    return item.tolist() if isinstance(item, np.ndarray | np.generic) else list(item)


def _recording(run: Run) -> dict[str, Any]:
    """The run, for assets/shared/perceptron/recording.js, which describes each part."""
    if run.mistakes * len(run.y) > MOST_NET_INPUTS:
        raise ValueError(f"A run of {run.mistakes:,} updates is too long to step through.")
    updates = list(run.updates)
    models = [*(update.before for update in updates), run.model]
    visits_before = accumulate(visits for _, _, visits in run.trail())
    return {
        "X": run.X,
        "y": run.y,
        "epochs": run.epochs,
        "rate": abs(models[1].bias - models[0].bias) if updates else 1,
        "updates": [
            {"step": before + 1, "row": update.row}
            for update, before in zip(updates, visits_before, strict=False)
        ],
        "neurons": [{"model": model, "z": model.net_input(run.X)} for model in models],
        "converged": run.converged,
    }
