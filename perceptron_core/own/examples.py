"""Turn chosen columns of a table into rows and labels, and account for every row left out."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..inputs import Floats, Ints, as_number
from ..tables import plain
from .cells import UNKNOWN, listed, loosely, number, quoted
from .sheet import Sheet

MOST_FEATURES = 100
NAME_OF_AN_ID = re.compile(r"(.*[ _])?(id|index)|row|no\.?|#|column 1|unnamed: 0")


@dataclass(frozen=True, repr=False, eq=False)
class Examples:
    """What `choose` kept. Print it for the counts, and for anything that you should know.

    Attributes:
        X: One row of features per example, in the table's own units.
        y: 1 for the positive class, else 0.
        features: The names of the columns of `X`.
        classes: The names of class 0 and class 1.
        notes: What was left out and why, and any warning.
    """

    X: Floats
    y: Ints
    features: tuple[str, ...]
    classes: tuple[str, str]
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        return "\n".join(self.notes)


def choose(
    table: Any,
    features: Sequence[str],
    *,
    label: str,
    positive: object = None,
    negative: object = None,
    above: float | None = None,
) -> Examples:
    """Pick the features and the label. Rows that lack any of them are dropped, and counted.

    Args:
        table: From `read_csv` or `load`, or a DataFrame.
        features: Up to 100 columns of numbers. True/false and yes/no count as 1/0.
        label: The column that holds the answer.
        positive: Its value for class 1. `1`, `"1"` and `"1.0"` are the same.
        negative: Its value for class 0, or a list of them. Left out, that is every other value
            but those that mean "unknown", such as NA.
        above: Give this in place of `positive`, and class 1 is a label above this number.

    Examples:
        >>> table = {"size": [1, 2, 3], "price": [90, None, 120]}
        >>> choose(table, ["size"], label="price", above=100).y.tolist()
        [0, 1]
    """
    sheet = Sheet.of(table)
    label = sheet.name(label)
    names = tuple(dict.fromkeys(map(sheet.name, _as_list(features))))
    if not 0 < len(names) <= MOST_FEATURES:
        raise ValueError(f"Choose from 1 to {MOST_FEATURES} features, not {len(names)}.")
    if label in names:
        raise ValueError(f"{quoted(label)} is the answer: take it out of the features.")
    if (positive is None) == (above is None) or (above is not None and negative is not None):
        raise ValueError("Give either the positive class, or a number for the label to be above.")
    if above is None:
        y, classes, notes = _by_class(sheet, label, positive, negative)
    else:
        y, classes, notes = _by_threshold(sheet, label, as_number(above, "above"))

    columns = {name: sheet.numbers(name) for name in names}
    for name, values in columns.items():
        if lacking := np.isnan(values).sum():
            notes.append(f"{quoted(name)} is missing in {_rows(lacking)}.")
        if counts_rows(name, values):
            notes.append(
                f"Warning: {quoted(name)} looks like a row number or an ID. It tells nothing about "
                "a new row, and gives the answer away if the file is sorted. Leave it out."
            )
    X = np.column_stack(list(columns.values()))
    kept = ~np.isnan(X).any(axis=1) & ~np.isnan(y)
    counts = [int((y[kept] == value).sum()) for value in (0, 1)]
    summary = [
        f"{_rows(kept.sum())} kept, {(~kept).sum():,} dropped.",
        f"Class 1 is {classes[1]}: {_rows(counts[1])}. "
        f"Class 0 is {classes[0]}: {_rows(counts[0])}.",
        *sheet.notes,
        *notes,
    ]
    if not all(counts):
        raise ValueError(" ".join(["Training needs rows of both classes.", *summary]))
    return Examples(X[kept], y[kept].astype(np.int64), names, classes, tuple(summary))


def counts_rows(name: str, values: Floats) -> bool:
    """Whether a column's whole numbers hardly repeat, and have few gaps or the name of an ID."""
    values = values[~np.isnan(values)]
    if len(values) < 5 or (values % 1).any() or len(np.unique(values)) < 0.95 * len(values):
        return False
    words = loosely(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    return bool(np.ptp(values) < 1.5 * len(values) or NAME_OF_AN_ID.fullmatch(words))


def classes_in(cells: Sequence[str]) -> dict[str, str]:
    """The class of each spelling: the commonest spelling of the same word or number."""
    spellings = [cell for cell, _ in Counter(cells).most_common() if cell]
    commonest = {_meaning(cell): cell for cell in reversed(spellings)}
    if len(commonest.keys() - UNKNOWN) == 1 and not any(isinstance(m, float) for m in commonest):
        return {cell: cell for cell in spellings}  # Only case tells them apart, as in AA and Aa.
    return {cell: commonest[_meaning(cell)] for cell in spellings}


def _by_class(
    sheet: Sheet, label: str, positive: object, negative: object
) -> tuple[Floats, tuple[str, str], list[str]]:
    cells = sheet.columns[label]
    class_of = classes_in(cells)
    classes = sorted(set(class_of.values()))
    if not classes:
        raise ValueError(f"Column {quoted(label)} is empty: choose another label.")

    def find(wanted: object) -> str:
        text = str(wanted).strip()
        for name in [text] if text in classes else classes:
            if _meaning(name) == _meaning(text):
                return name
        raise ValueError(f"{quoted(label)} is never {quoted(text)}: it holds {listed(classes)}.")

    one = find(positive)
    rest = [name for name in classes if name != one]
    if negative is None:
        zeros = [name for name in rest if loosely(name) not in UNKNOWN]
        zeros = zeros or sorted(rest, key=cells.count)[-1:]  # Such as the "-" beside a "+".
    elif one in (zeros := list(map(find, _as_list(negative)))):
        raise ValueError(f"{quoted(one)} cannot be both the positive and the negative class.")

    notes = [f"{quoted(label)} is missing in {_rows(cells.count(''))}."] if "" in cells else []
    if merged := [cell for cell, name in class_of.items() if cell != name][:5]:
        notes += [f"{quoted(cell)} was read as {quoted(class_of[cell])}." for cell in merged]
    if left_out := sorted(set(rest) - set(zeros)):
        remedy = " To keep a class, list it in negative." if negative is None else ""
        notes.append(f"Rows where {quoted(label)} is {listed(left_out)} were dropped.{remedy}")
    if len(zeros) > 1:
        notes.append(f"Class 0 gathers {listed(zeros)}.")
    value = {one: 1} | dict.fromkeys(zeros, 0)
    y = np.array([value.get(class_of.get(cell, ""), np.nan) for cell in cells], dtype=float)
    return y, (zeros[0] if len(zeros) == 1 else f"not {one}", one), notes


def _by_threshold(
    sheet: Sheet, label: str, above: float
) -> tuple[Floats, tuple[str, str], list[str]]:
    values = sheet.numbers(label)
    lacking = np.isnan(values)
    notes = [f"{quoted(label)} is missing in {_rows(lacking.sum())}."] if lacking.any() else []
    limit = plain(above) if above.is_integer() else repr(above)
    classes = (f"{label} ≤ {limit}", f"{label} > {limit}")
    return np.where(lacking, np.nan, values > above), classes, notes


def _meaning(cell: str) -> float | str:
    """What 1, 1.0, TRUE and yes have in common, or Male and male."""
    value = number(cell, "," if re.fullmatch(r"-?\d+,\d\d?", cell) else ".")
    return loosely(cell) if value is None else value


def _as_list(values: Any) -> list[Any]:
    return [values] if np.isscalar(values) else list(values)


def _rows(count: Any) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"
