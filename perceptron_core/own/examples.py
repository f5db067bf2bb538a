"""Turn chosen columns of a table into examples, and account for every row left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..inputs import Floats, Ints, as_number
from .features import MOST_FEATURES, Feature, as_feature
from .labels import as_list, by_class, by_threshold
from .messages import TableError, counted, quoted
from .sheet import Sheet


@dataclass(frozen=True, repr=False, eq=False)
class Examples:
    """What `choose` kept. Print it for the counts, and for anything that you should know.

    Attributes:
        X: One row of features per example, in the table's own units.
        y: 1 for the positive class, else 0.
        features: The names of the columns of `X`.
        classes: The names of class 0 and class 1.
        notes: What was left out and why, and how the columns were read.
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
        table: From `read_table` or `load`, or a DataFrame.
        features: Columns of numbers, or of up to 20 categories. True/false and yes/no count as 1/0.
            Two categories become one 0/1 column, named as in "sex = male"; with more, each gets
            its own (one-hot encoding). The limit is 100 columns in all.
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
    names = tuple(dict.fromkeys(map(sheet.name, as_list(features))))
    if not names:
        raise TableError("Choose at least one feature.")
    if label in names:
        raise TableError(f"{quoted(label)} is the label: remove it from the features.")
    if (positive is None) == (above is None) or (above is not None and negative is not None):
        raise TableError("Give either the positive class, or a number for the label to be above.")
    if above is None:
        y, classes, notes = by_class(sheet, label, positive, negative)
    else:
        y, classes, notes = by_threshold(sheet, label, as_number(above, "above"))

    chosen = [as_feature(sheet, name) for name in names]
    columns = tuple(name for feature in chosen for name in feature.names)
    if len(columns) > MOST_FEATURES:
        raise TableError(
            f"With a column for each category, there are {len(columns)} features. "
            f"The limit is {MOST_FEATURES}: choose fewer."
        )
    kept = ~np.isnan(y)
    for feature in chosen:
        kept &= ~np.isnan(feature.values)
    notes += _how_features_were_read(chosen)
    zeros, ones = (int((y[kept] == value).sum()) for value in (0, 1))
    summary = [
        f"{counted(zeros + ones)} kept, {(~kept).sum():,} dropped.",
        f"Class 1 is {classes[1]}: {counted(ones)}. Class 0 is {classes[0]}: {counted(zeros)}.",
        *sheet.notes,
        *notes,
    ]
    if not zeros or not ones:
        raise TableError(" ".join(["Training needs examples of both classes.", *summary]))
    X = np.hstack([feature.matrix()[kept] for feature in chosen])
    return Examples(X, y[kept].astype(np.int64), columns, classes, tuple(summary))


def _how_features_were_read(chosen: list[Feature]) -> list[str]:
    gaps = [(quoted(feature.column), int(np.isnan(feature.values).sum())) for feature in chosen]
    notes = [" ".join(f"{name} is missing in {counted(rows)}." for name, rows in gaps if rows)]
    notes.append(
        " ".join(f"In {quoted(f.column)}, {f.note}" for f in chosen if f.note and not f.categories)
    )
    if first := next((feature for feature in chosen if feature.categories), None):
        notes.append(
            f"Categories became 0/1 features. For example, {quoted(first.names[-1])} is 1 where "
            f"{quoted(first.column)} is {quoted(first.categories[-1])}, and otherwise 0."
        )
    return list(filter(None, notes))
