"""Find where a table starts, and whether its first row holds names or an example."""

from collections import Counter
from itertools import pairwise
from statistics import mode

from .cells import TRUTH, is_missing_number, is_number, is_word, loosely, mostly_numbers
from .messages import TableError
from .rows import Row

UNLIKELY = 0.02  # A first row is taken for names if an example has less chance to look like it.


def find_start(rows: list[Row], header_line: int | None) -> tuple[int, bool]:
    """The index of the table's first row, below any title, and whether that row is a header."""
    if header_line:
        for index, row in enumerate(rows):
            if row.line == header_line:
                return index, True
        raise TableError(
            f"header_line is {header_line}, but no row begins on that line.", "header_line"
        )
    first = _first_full_row(rows)
    while first and _has_numbers_like(rows[first - 1], rows[first]):
        first -= 1  # The first examples have missing values.
    if header_line == 0:
        return first, False
    row, below = rows[first], rows[first + 1 :]
    if len(below) > 1 and _is_all_names(below[0], below[1:]):
        raise TableError(
            f"Lines {row.line} and {below[0].line} both look like column names. "
            f"Delete one or, if the first is a title, set header_line to {below[0].line}.",
            "header_line",
        )
    if not below or _is_header(row, below):
        return first, True
    for index in reversed(range(first)):  # A header with too few names is not a full row.
        if rows[index].filled < max(2, row.filled / 2):
            break
        if not any(map(is_number, rows[index].cells)):
            return index, True
    return first, False


def has_row_names(header: Row, below: list[Row]) -> bool:
    """Whether each row starts with a name or number that has no heading, as R writes them."""
    names = {row.cells[0] for row in below}
    return (
        len(names) == len(below) > 0
        and all(name.isdigit() or is_word(name) for name in names)
        and all(len(row.cells) == len(header.cells) + 1 for row in below)
        and any(row.cells[-1] for row in below)
    )


def _first_full_row(rows: list[Row]) -> int:
    wide = [row for row in reversed(rows) if row.filled > 1] or rows
    width, filled = mode(row.width for row in wide), mode(row.filled for row in wide)
    full = (i for i, row in enumerate(rows) if row.width >= width and row.filled >= filled - 1)
    return next(full, 0)


def _has_numbers_like(row: Row, below: Row) -> bool:
    """Whether `row` has numbers where the row below has them, and is no title."""
    above = [row.cell(column) for column, cell in enumerate(below.cells) if is_number(cell)]
    is_short = len(row.cells) < len(below.cells) or row.filled <= (below.filled + 1) / 2
    is_title = is_short and is_word(row.cells[0])  # Such as "Rows:,150,,".
    return any(map(is_number, above)) and not any(map(is_word, above)) and not is_title


def _over_numbers(row: Row, below: list[Row]) -> list[str]:
    """The cells of `row` that stand above columns of numbers."""
    return [
        cell
        for column, cell in enumerate(row.cells)
        if mostly_numbers(other.cell(column) for other in below[:30])
    ]


def _is_all_names(row: Row, below: list[Row]) -> bool:
    cells = _over_numbers(row, below)
    return any(map(is_word, cells)) and all(is_word(cell) or not cell for cell in cells)


def _is_header(row: Row, below: list[Row]) -> bool:
    """Compare each cell with the column below it. Ask the reader if the evidence is mixed."""
    cells = _over_numbers(row, below)
    words, numbers = sum(map(is_word, cells)), [cell for cell in cells if is_number(cell)]
    if words and words >= len(numbers):
        return True
    repeated, chance = _compare_text(row, below)
    if numbers and not words:
        if repeated or (chance > 2 * UNLIKELY and not _are_evenly_spaced(numbers)):
            return False
    elif not numbers:
        if repeated > (row.filled - len(cells)) / 2:
            return False
        if not repeated and chance < UNLIKELY:
            return True
    raise TableError(
        f"Line {row.line} could hold the column names or the first example: "
        f"{', '.join(cell[:20] for cell in row.cells[:6])}. "
        f"Set header_line to {row.line} if these are names, or to 0 if the table has no names.",
        "header_line",
    )


def _compare_text(row: Row, below: list[Row]) -> tuple[int, float]:
    """How many words of `row` recur in their columns, and an example's chance to have the rest."""
    repeated, chance = 0, 1.0
    for column, cell in enumerate(row.cells):
        others = [loosely(other.cell(column)) for other in below]
        counts = Counter(other for other in others if not is_missing_number(other))
        if not is_word(cell) or not counts:
            continue
        if loosely(cell) in counts:
            repeated += 1
        elif counts.keys() <= TRUTH.keys() and loosely(cell) not in TRUTH:
            chance = 0
        else:
            # The share of values seen only once estimates the chance of a new value (Good, Turing).
            chance *= (list(counts.values()).count(1) + 1) / (counts.total() + 1)
    return repeated, chance


def _are_evenly_spaced(cells: list[str]) -> bool:
    """Whether these could be names such as 0, 1, 2, 3 or 2010, 2015, 2020."""
    if len(cells) < 2 or not all(cell.isdecimal() for cell in cells):
        return False
    steps = {int(right) - int(left) for left, right in pairwise(cells)}
    are_years = all(1900 <= int(cell) <= 2100 for cell in cells)
    return len(steps) == 1 and min(steps) > 0 and (len(cells) > 2 or are_years)
