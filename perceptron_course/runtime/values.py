"""A lesson's `{{ value }}` as text, the same in the build and in the browser."""

import re
from numbers import Real
from typing import Any

import numpy as np

from perceptron_core.tables import minus, plain

WITH_FORMAT = re.compile(r"(.*):\s*([+,]*(?:\.\d+)?[defg%]?)")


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
