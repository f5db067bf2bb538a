"""Turn one column of a table into the labels 0 and 1."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..inputs import Floats
from ..tables import plain
from .cells import classes_in, is_missing, meaning
from .messages import TableError, counted, listed, quoted
from .sheet import Sheet

# Each row's label, or NaN if it has none; the names of class 0 and class 1; notes for the reader.
Labels = tuple[Floats, tuple[str, str], list[str]]


def by_class(sheet: Sheet, label: str, positive: object, negative: object) -> Labels:
    cells = sheet.columns[label]
    class_of = classes_in(cells)
    classes = sorted(set(class_of.values()))
    if not classes:
        raise TableError(f"Column {quoted(label)} is empty: choose another label.")

    def find(wanted: object) -> str:
        text = str(wanted).strip()
        for name in [text] if text in classes else classes:
            if meaning(name) == meaning(text):
                return name
        raise TableError(f"{quoted(label)} is never {quoted(text)}: it holds {listed(classes)}.")

    one = find(positive)
    rest = [name for name in classes if name != one]
    if negative is None:
        zeros = [name for name in rest if not is_missing(name)]
        zeros = zeros or sorted(rest, key=cells.count)[-1:]  # Such as the "-" beside a "+".
    elif one in (zeros := list(map(find, as_list(negative)))):
        raise TableError(f"{quoted(one)} cannot be both the positive and the negative class.")

    notes = [f"{quoted(label)} is missing in {counted(cells.count(''))}."] if "" in cells else []
    if merged := [cell for cell, name in class_of.items() if cell != name][:5]:
        notes += [f"{quoted(cell)} was read as {quoted(class_of[cell])}." for cell in merged]
    if left_out := sorted(set(rest) - set(zeros)):
        remedy = " To keep a class, list it in negative." if negative is None else ""
        notes.append(f"Rows where {quoted(label)} is {listed(left_out)} were dropped.{remedy}")
    if len(zeros) > 1:
        notes.append(f"Class 0 combines {listed(zeros)}.")
    value = {one: 1} | dict.fromkeys(zeros, 0)
    y = np.array([value.get(class_of.get(cell, ""), np.nan) for cell in cells], dtype=float)
    return y, (zeros[0] if len(zeros) == 1 else f"not {one}", one), notes


def by_threshold(sheet: Sheet, label: str, above: float) -> Labels:
    values = sheet.numbers(label)
    lacking = np.isnan(values)
    notes = [f"{quoted(label)} is missing in {counted(lacking.sum())}."] if lacking.any() else []
    limit = plain(above) if above.is_integer() else repr(above)
    classes = (f"{label} ≤ {limit}", f"{label} > {limit}")
    return np.where(lacking, np.nan, values > above), classes, notes


def as_list(values: Any) -> list[Any]:
    return list(values) if isinstance(values, Iterable) and not np.isscalar(values) else [values]
