"""Recognise the notes and the rows of totals below a table."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from ..inputs import Floats
from .cells import is_number, is_word, mostly_numbers, number, numbers, pack, unpack, words_in
from .messages import quoted
from .rows import Row

MOST_SUMMARY_ROWS = 8
FEWEST_EXAMPLES = 2
# These words support the arithmetic. They never cause a row to be skipped on their own.
SUMMARY_WORDS = {"total", "totals", "sum", "mean", "average", "median", "count"}
SUMMARY_WORDS |= {"min", "minimum", "max", "maximum"}
CONVINCING = 2  # How much evidence shows that a row is no example.


def without_footer(
    last: list[Row], earlier: Callable[[int], str], width: int
) -> tuple[list[Row], list[str]]:
    """The last rows of a table without its footer, and a note on each row that was skipped.

    `earlier(column)` gives the cells above `last`, packed.
    """
    rows, notes = list(last), list[str]()

    @lru_cache(maxsize=16)
    def earlier_numbers(column: int, mark: str) -> Floats:
        return _numbers_among(earlier(column), mark)

    def evidence(row: Row, above: list[Row]) -> int | None:
        """How many signs there are that `row` summarises those above. None if it does not."""
        signs = _signs_in_text(row, above, width)
        places = [column for column in range(width) if is_number(row.cell(column))]
        if signs is None or not places:
            return None
        for column in places:
            cells, matches = [other.cell(column) for other in above], []
            for mark in _possible_marks([*cells, row.cell(column)]):
                values = np.append(earlier_numbers(column, mark), _numbers_among(pack(cells), mark))
                matches.append(_match(row.cell(column), mark, values[~np.isnan(values)]))
            if not (found := [match for match in matches if match is not None]):
                return None
            signs += max(found)
        return signs

    def summary_rows() -> int:
        """The size of the smallest block at the end that summarises all the rows above it."""
        for count in range(1, min(MOST_SUMMARY_ROWS, len(rows) - FEWEST_EXAMPLES) + 1):
            strongest = 0
            for row in rows[-count:]:
                if (signs := evidence(row, rows[:-count])) is None:
                    break
                strongest = max(strongest, signs)
            else:
                if strongest >= CONVINCING:
                    return count
        return 0

    while len(rows) > 1:
        if count := summary_rows():
            reason = "its numbers are totals or other statistics of the rows above"
        elif _is_note(rows[-1], rows[:-1], width):
            count, reason = 1, "it is a note below the table"
        else:
            break
        notes[:0] = [f"{_named(row)} was skipped: {reason}." for row in rows[-count:]]
        del rows[-count:]
    for index, row in enumerate(rows):
        is_last = index == len(rows) - 1 and index >= FEWEST_EXAMPLES
        is_named = _has_summary_word(row) and _signs_in_text(row, rows[:index], width) is not None
        if is_named or (is_last and row.filled == width and evidence(row, rows[:index])):
            notes.append(_doubt(row))
    return rows, notes


def _is_note(row: Row, above: list[Row], width: int) -> bool:
    """Whether the row is a lone remark, or a short one such as "Source:,survey"."""
    column, first = next((column, cell) for column, cell in enumerate(row.cells) if cell)
    if not is_word(first) or any(other.cell(column) == first for other in above):
        return False
    is_out_of_place = ":" in first or mostly_numbers(other.cell(column) for other in above)
    return row.filled == 1 or (row.filled <= (width + 1) / 2 and is_out_of_place)


def _signs_in_text(row: Row, above: list[Row], width: int) -> int | None:
    """The evidence, apart from arithmetic, that the row is no example. None if it clearly is."""
    has_gap, is_labelled = False, _has_summary_word(row)
    for column in range(width):
        cell, cells = row.cell(column), [other.cell(column) for other in above]
        if is_word(cell) and cell in cells:
            return None  # It belongs to a class or category.
        has_gap |= not cell and all(cells)
        is_labelled |= is_word(cell) and mostly_numbers(cells)
    return CONVINCING if is_labelled else int(has_gap)


def _has_summary_word(row: Row) -> bool:
    words = words_in(next(filter(None, row.cells)))
    return len(words) <= 2 and bool(words) and words[-1] in SUMMARY_WORDS


def _match(cell: str, mark: str, values: Floats) -> int | None:
    """How unlikely the cell is in an example, if it is a statistic of `values`. Else None."""
    value = number(cell, mark)
    if value is None or not len(values):
        return None
    decimals = sum(map(str.isdigit, cell.partition(mark)[2])) + 2 * ("%" in cell)
    rounding = 0.501 * 10.0**-decimals + 1e-12 * abs(value)
    with np.errstate(all="ignore"):
        # The terms of a sum may have been rounded as well.
        is_sum = abs(value - values.sum()) <= rounding + 1e-3 * abs(value)
        if is_sum and not values.min() <= value <= values.max():
            return CONVINCING if abs(value) > 2 * np.abs(values).max() else 1
        if is_sum or abs(value - values.mean()) <= rounding:
            return int(value % 1 != 0 and value not in values and decimals > 1)
        deviations = [values.std(), values.std(ddof=len(values) > 1)]
        others = [values.min(), values.max(), np.median(values), len(values), *deviations]
        return 0 if any(abs(value - other) <= rounding for other in others) else None


def _possible_marks(cells: list[str]) -> list[str]:
    if not any("." in cell or "," in cell for cell in cells):
        return ["."]
    read = {mark: sum(number(cell, mark) is not None for cell in cells) for mark in ".,"}
    return [mark for mark in read if read[mark] == max(read.values())]


def _numbers_among(column: str, mark: str) -> Floats:
    if (values := numbers(column, mark)) is not None:
        return values
    return np.array([number(cell, mark) for cell in unpack(column)], dtype=float)


def _named(row: Row) -> str:
    return f"Line {row.line}, {quoted(', '.join(filter(None, row.cells)))},"


def _doubt(row: Row) -> str:
    return f"Warning: {_named(row)} was kept as an example. If it is a summary row, delete it."
