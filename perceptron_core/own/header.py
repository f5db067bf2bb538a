"""Find where a table starts. If its first row could be names or an example, ask."""

from collections import Counter
from itertools import zip_longest
from statistics import mode

from .cells import is_missing_number, is_number, mostly_numbers
from .messages import TableError, listed
from .rows import Row


def find_start(rows: list[Row], header_line: int | None) -> tuple[int, bool]:
    """The index of the table's first row, below any title, and whether that row is a header."""
    if header_line:
        if header_line not in (lines := [row.line for row in rows]):
            raise TableError(f"No row begins on line {header_line}.", "header_line")
        return lines.index(header_line), True
    # A line with no separator is a title.
    first = next(index for index, row in enumerate(rows) if len(row.cells) > 1)
    if header_line == 0 or first == len(rows) - 1:
        return first, header_line is None
    usual = mode([row.filled for row in reversed(rows) if row.filled > 1] or [1])
    full = next(index for index, row in enumerate(rows) if row.filled >= usual)
    for index in range(full, first - 1, -1):  # A header may lack the name of the first column.
        row, width = rows[index], min(rows[full].width, len(rows[index].cells))
        if row.filled >= usual - 1 and row.width >= width and _is_header(row, rows[index + 1 :]):
            return index, True
    row = rows[first]
    if _is_example(row, rows[first + 1 :]):
        return first, False
    raise TableError(
        f"Line {row.line} could be the column names, a title or the first example: "
        f"{listed(row.cells, 6)}. Set header_line to the line with the names, or to 0 if "
        "there are none.",
        "header_line",
        [row.line],
    )


def could_be_names(row: Row, below: list[Row]) -> bool:
    """Whether the row has only new words, in some column of numbers or categories."""
    cells = _cells(row, below)
    is_new = not any(is_number(cell) or cell in column for cell, column in cells)
    return is_new and not all(_is_free_text(column) for _, column in cells)


def _is_header(row: Row, below: list[Row]) -> bool:
    """Whether new words stand above numbers, or above two long columns of fixed categories."""
    cells = _cells(row, below)
    fixed = [len(column) for _, column in cells if min(Counter(column).values(), default=0) > 2]
    over_numbers = any(cell[0].isalpha() and mostly_numbers(column) for cell, column in cells)
    is_clear = over_numbers or (len(fixed) > 1 and sum(fixed) >= 40)
    return is_clear and could_be_names(row, below)


def _is_example(row: Row, below: list[Row]) -> bool:
    """Whether the row has numbers where its columns do, and no new category."""
    cells = _cells(row, below)
    numbers = [cell for cell, _ in cells if is_number(cell)]
    words = [(cell, column) for cell, column in cells if not is_number(cell)]
    if any(is_number(cell) != mostly_numbers(column) for cell, column in cells):
        return False
    if words:
        new = [column for cell, column in words if cell not in column]
        return not new or (bool(numbers) and len(new) < len(words) and all(map(_is_free_text, new)))
    whole = [float(cell) for cell in numbers if cell.isdecimal()]  # Names may be 0, 1, 2, or years.
    return len(set(whole)) < len(numbers) or sorted(whole) not in (whole, whole[::-1])


def _is_free_text(column: list[str]) -> bool:
    return len(set(column)) >= 0.9 * len(column) and not mostly_numbers(column)


def _cells(row: Row, below: list[Row]) -> list[tuple[str, list[str]]]:
    """Each value of the row with the values below it, all in lower case."""
    columns = zip_longest(*(map(str.lower, other.cells) for other in (row, *below)), fillvalue="")
    return [
        (cell, [other for other in column if not is_missing_number(other)])
        for cell, *column in columns
        if not is_missing_number(cell)
    ]
