"""Find the rows that may be totals or notes. Only a plain last row of sums is certain."""

import re
from typing import NamedTuple

import numpy as np

from ..inputs import Floats, Ints
from .cells import is_word, mostly_numbers
from .messages import TableError
from .sheet import Sheet

TOTAL = re.compile(r"(?i)(\S+ ){0,2}(sub-?)?(totals?|sum)\W*( \S+){0,2}")
STATISTIC = re.compile(r"(?i)mean|average|median|count|min(imum)?|max(imum)?")
MOST_COLUMNS, LONGEST_GROUP = 20, 1000  # These limit the time that adding up takes.


class Totals(NamedTuple):
    suspects: set[int]  # The rows that are called a total, or that add up the group above them.
    ends_in_sums: bool  # The last row is certainly the sums of the columns.
    ends_in_doubt: bool  # The last row may be a summary or a note.


def find_totals(sheet: Sheet) -> Totals:
    numbers, named, is_odd, has_category = list[Floats](), set[int](), False, False
    for name in sheet.columns:
        try:
            numbers = [*numbers, sheet.numbers(name)][:MOST_COLUMNS]
        except TableError:
            *above, last = cells = sheet.columns[name]
            names = set(filter(TOTAL.fullmatch, set(cells)))
            named.update(row for row, cell in enumerate(cells) if cell in names)
            if is_word(last) and last in above:
                has_category = True
            elif is_word(last):
                is_odd |= bool(STATISTIC.fullmatch(last)) or mostly_numbers(above)
    if not numbers:  # Names that are repeated further down make every column text.
        repeats = [np.equal(np.array(sheet.columns[name], object), name) for name in sheet.columns]
        named.update(np.flatnonzero(np.all(repeats, axis=0)).tolist())
    X, end = np.reshape(numbers, (len(numbers), len(sheet))).T, len(sheet) - 1
    suspects = named | _subtotals(X)
    sums, large, others = (counts[end] for counts in _count_sums(X))
    is_plain = large > 1 or (named == {end} and sums + large > 1)
    is_odd |= sum(map(bool, sheet.row(end))) == 1 or _ends_in_means(X)
    is_certain = is_plain and not others and not has_category
    return Totals(suspects, is_certain, end in suspects or large > 0 or is_odd)


def _count_sums(X: Floats) -> tuple[Ints, Ints, Ints]:
    """For each row, how many of its numbers are sums of the rows above, large sums, and no sums.

    A large sum is over twice each of its terms, which seldom happens by chance.
    """
    above = np.nan_to_num(np.vstack([np.zeros_like(X[:1]), X[:-1]]))
    is_equal = np.isclose(X, above.cumsum(axis=0), rtol=1e-3, atol=0)  # Terms may be rounded.
    is_sum = is_equal & ((above != 0).cumsum(axis=0) > 1)
    is_large = is_sum & (np.abs(X) > 2 * np.maximum.accumulate(np.abs(above)))
    return is_sum.sum(axis=1), is_large.sum(axis=1), (~is_equal & ~np.isnan(X)).sum(axis=1)


def _subtotals(X: Floats) -> set[int]:
    rows, start = set[int](), 0
    while True:
        sums, large, others = _count_sums(X[start : start + LONGEST_GROUP])
        if not (found := np.flatnonzero((large > 0) & (sums > others))).size:
            return rows
        start += int(found[0]) + 1
        rows.add(start - 1)


def _ends_in_means(X: Floats) -> bool:
    X = X[:, ~np.isnan(X[-1])]
    is_mean = np.abs(X[-1] - np.nanmean(X, axis=0)) < np.nanstd(X, axis=0) / 20
    return len(is_mean) > 1 and bool(is_mean.all())
