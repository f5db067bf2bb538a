"""Tables that print in a terminal and render in a page or a notebook."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .inputs import as_labels, as_pair


def plain(value: Any) -> str:
    """A value as a person writes it: `2`, not `2.0`; fractions to six significant digits.

    Examples:
        >>> plain(np.array([2.0, 0.1 + 0.2]))
        '[2, 0.3]'
    """
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e15 else f"{value:g}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(plain, value))}]"
    return str(value)


def minus(text: str) -> str:
    """With a true minus sign before each negative number."""
    return re.sub(r"(?<![\w)])-(?=\d|inf\b)", "−", text)


class Table:
    """Rows of values under headers.

    Examples:
        >>> print(Table(["Gate", "Weights"], [["AND", [2.0, 1.0]], ["OR", [1.0, 1.0]]]))
        Gate  Weights
        ----  -------
         AND   [2, 1]
          OR   [1, 1]
    """

    def __init__(self, headers: Sequence[str], rows: Iterable[Iterable[Any]]) -> None:
        try:
            self.headers = [str(header) for header in headers]
            self.rows = [list(row) for row in rows]
        except TypeError as error:
            raise ValueError(f"Give a list of headers and a list of rows: {error}.") from error
        if any(len(row) != len(self.headers) for row in self.rows):
            raise ValueError(f"Every row needs {len(self.headers)} values, one per header.")

    def __repr__(self) -> str:
        cells = [[plain(value) for value in row] for row in self.rows]
        widths = [max(map(len, column)) for column in zip(self.headers, *cells, strict=True)]
        lines = [self.headers, ["-" * width for width in widths], *cells]
        return "\n".join("  ".join(map(str.rjust, line, widths)) for line in lines)

    def _repr_html_(self) -> str:
        head = "".join(f'<th scope="col">{escape(header)}</th>' for header in self.headers)
        rows = ("".join(f"<td>{escape(plain(value))}</td>" for value in row) for row in self.rows)
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def confusion_table(
    y: ArrayLike, predicted: ArrayLike, *, classes: tuple[str, str] = ("0", "1")
) -> Table:
    """Count the rows of each true class (down) that got each prediction (across)."""
    truth, guess = as_labels(y), as_labels(predicted, "predicted")
    classes = as_pair(classes, "classes")
    if len(truth) != len(guess):
        raise ValueError(f"{len(truth)} labels but {len(guess)} predictions: give one of each.")
    counts = np.bincount((2 * truth + guess).astype(np.intp), minlength=4).reshape(2, 2).tolist()
    return Table(
        ["True class", *(f"Predicted {name}" for name in classes)],
        [[name, *row] for name, row in zip(classes, counts, strict=True)],
    )
