"""Turn one column of a table into features: its numbers, or a 0/1 column for each category."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..inputs import Floats
from .cells import TRUTH, is_number, known_classes
from .messages import TableError, listed, quoted
from .sheet import Sheet

MOST_FEATURES, MOST_CATEGORIES = 100, 20


class Feature(NamedTuple):
    """A column that can be a feature. With categories, `values` holds an index into them."""

    column: str
    values: Floats
    categories: Sequence[str] = ()
    note: str = ""

    @property
    def names(self) -> list[str]:
        """Two categories need only one 0/1 column."""
        shown = self.categories[1:] if len(self.categories) == 2 else self.categories
        return [f"{self.column} = {category}" for category in shown] or [self.column]

    def matrix(self) -> Floats:
        """One column for each name, with NaN in the rows that lack a value."""
        values = self.values[:, None]
        if len(self.categories) in (0, 2):
            return values
        return np.where(np.isnan(values), np.nan, values == np.arange(len(self.categories)))


def as_feature(sheet: Sheet, column: str) -> Feature:
    try:
        values = sheet.numbers(column)
    except TableError:
        if not (class_of := _categories(cells := sheet.columns[column])):
            raise
    else:
        row = int(np.isnan(values).argmin())
        cell = sheet.columns[column][row]
        is_plain = cell.lower() not in TRUTH and "%" not in cell
        note = "" if is_plain else f"{quoted(cell)} is read as {values[row]:g}."
        return Feature(column, values, note=note)
    categories = list(dict.fromkeys(class_of.values()))
    index = {cell: categories.index(category) for cell, category in class_of.items()}
    values = np.array([index.get(cell, np.nan) for cell in cells], dtype=float)
    if len(categories) == 2:
        note = f"{quoted(categories[1])} is 1 and {quoted(categories[0])} is 0."
    else:
        note = f"Each category gets a 0/1 column: {listed(categories, 5)}."
    return Feature(column, values, categories, note)


def _categories(cells: Sequence[str]) -> dict[str, str]:
    """The category of each spelling. Empty for free text, and for numbers with a typing error."""
    class_of = known_classes(cells, MOST_CATEGORIES)
    counts = Counter(class_of[cell] for cell in cells if cell in class_of)
    words = [count for name, count in counts.items() if not is_number(name)]
    if not words or len(counts) > max(3, counts.total() / 2):
        return {}
    # Among numbers, only a word that recurs is a category, such as the "3+" in 0, 1, 2, 3+.
    return class_of if len(words) == len(counts) or min(words) > 1 else {}
