"""Find the table in a CSV file, or say which line stands in the way."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from os import PathLike
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from .cells import NO_NUMBER, is_number, loosely, quoted
from .sheet import Sheet

MOST_BYTES, MOST_ROWS, MOST_COLUMNS = 50_000_000, 250_000, 1000
SEPARATORS = "\t;|,"  # The comma is last, since it also turns up in numbers and in text.
SAMPLE = 200
TOTALS = {"total", "totals", "grand total", "sum", "mean", "average"}


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def reach(self) -> int:
        """The number of cells, without the empty ones at the end."""
        return max((place for place, cell in enumerate(self.cells, 1) if cell), default=0)


def read_csv(
    path: str | PathLike[str],
    *,
    encoding: str = "utf-8-sig",
    decimal: str | None = None,
    header_line: int | None = None,
) -> Sheet:
    """Read a table whose values are separated by commas, semicolons, tabs or bars.

    Blank rows are skipped. So are a title above the header, and notes or totals below the last
    row; the sheet's `notes` say so. The limits are 50 MB, 250,000 rows and 1,000 columns.

    Args:
        path: The file.
        encoding: How its text is stored, if not as UTF-8: "cp1252" or "utf-16", for example.
        decimal: "." or ",". Needed only if the file leaves it open, as `1,234` does.
        header_line: The line that holds the columns' names, from 1. Left out, it is found.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if Path(path).stat().st_size > MOST_BYTES:
        raise ValueError(f"The file is over {MOST_BYTES // 10**6} MB: keep fewer rows or columns.")
    try:
        text = Path(path).read_bytes().decode(encoding)
    except UnicodeError:
        raise ValueError(
            f"The file is not {encoding.removesuffix('-sig').upper()} text. Save it from your "
            'spreadsheet as "CSV UTF-8", or set encoding: "cp1252" reads Windows-1252, which '
            'Excel\'s plain CSV often is, and "utf-16" reads its Unicode text.'
        ) from None
    return _sheet(text, decimal, header_line)


@lru_cache(maxsize=1)  # The page reads the same file for every run.
def _sheet(text: str, decimal: str | None, header_line: int | None) -> Sheet:
    separator = max(SEPARATORS, key=lambda separator: _rows_divided(text, separator))
    rows = list(islice(_rows(text, separator), MOST_ROWS + SAMPLE))
    if not rows:
        raise ValueError("The file is empty.")
    if all(len(row.cells) == 1 for row in rows):
        raise ValueError("There is only one column: part values by commas, semicolons or tabs.")
    first = _find_header(rows[:SAMPLE]) if header_line is None else _on_line(rows, header_line)
    header, body = rows[first], rows[first + 1 :]
    if len(body) > MOST_ROWS or header.reach > MOST_COLUMNS:
        raise ValueError(f"The limit is {MOST_ROWS:,} rows and {MOST_COLUMNS:,} columns.")
    notes = [f"The columns' names are on line {header.line}; the lines above were skipped."]
    notes = notes if first else []
    while body and _is_footer(body):
        line, cells = body.pop()
        notes.append(f"Line {line}, {quoted(next(filter(None, cells)))}, was skipped.")
    if not body:
        raise ValueError(f"There are no rows below the columns' names, on line {header.line}.")
    _check_widths(header, body)
    names = header.cells[: header.reach]
    columns = zip(*(row.cells for row in body), strict=False)
    lines = [row.line for row in body]
    return Sheet(zip(names, columns, strict=False), lines, notes, decimal, separator == ",")


def _rows(text: str, separator: str, strict: bool = True) -> Iterator[Row]:
    lines = io.StringIO(text, newline="")
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict), 1
    try:
        for cells in reader:
            if any(cells := list(map(str.strip, cells))):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"Check the quotation marks from line {line} on: {error}.") from None


def _rows_divided(text: str, separator: str) -> int:
    count = 0
    with suppress(ValueError):  # The wrong separator can make nonsense of the quotation marks.
        for row in islice(_rows(text[: 10**6], separator, strict=False), SAMPLE):
            count += len(row.cells) > 1
    return count


def _on_line(rows: list[Row], line: int) -> int:
    for index, row in enumerate(rows):
        if row.line == line:
            return index
    raise ValueError(f"header_line is {line!r}, but no row begins on that line.")


def _find_header(rows: list[Row]) -> int:
    """The first row about as full as those of the table, unless that is already data."""
    wide = [row for row in reversed(rows) if row.filled > 1] or rows
    reach, filled = mode(row.reach for row in wide), mode(row.filled for row in wide)
    full = (i for i, row in enumerate(rows) if row.reach >= reach and row.filled >= filled - 1)
    first = next(full, 0)
    if len(three := rows[first : first + 3]) == 3 and _heads(three[1], three[2]):
        raise ValueError(
            f"Lines {three[0].line} and {three[1].line} both look like the columns' names. "
            f"Delete one or, if the first is a title, set header_line to {three[1].line}."
        )
    if first + 1 == len(rows) or not _alike(rows[first], rows[first + 1]):
        return first
    while first and _alike(rows[first - 1], rows[first]):
        first -= 1
    if first and rows[first - 1].filled > 1:
        return first - 1
    raise ValueError(
        f"Line {rows[first].line} holds numbers where the columns' names should be. Add a row of "
        f"names above it or, if those are the names, set header_line to {rows[first].line}."
    )


def _alike(row: Row, below: Row) -> bool:
    """Whether `row` holds numbers in most of the places where the row below does."""
    pairs = zip(row.cells, below.cells, strict=False)
    numeric = [is_number(cell) for cell, under in pairs if cell and is_number(under)]
    return sum(numeric) > len(numeric) / 2


def _heads(row: Row, below: Row) -> bool:
    """Whether `row` holds words wherever the row below holds numbers."""
    pairs = zip(row.cells, below.cells, strict=False)
    above = [cell.lower() for cell, under in pairs if is_number(under)]
    return bool(above) and not any(cell in NO_NUMBER or is_number(cell) for cell in above)


def _is_footer(body: list[Row]) -> bool:
    """Whether the last row is a lone remark, or a total unlike every other row."""
    last = body[-1].cells
    place, word = next((place, cell) for place, cell in enumerate(last) if cell)
    if loosely(word).rstrip(":") in TOTALS:
        return all(row.cells[place : place + 1] != [word] for row in body[:-1])
    return len(last) == 1 and not is_number(word)


def _check_widths(header: Row, body: list[Row]) -> None:
    """Refuse a row whose values might belong to other columns than they seem to."""
    names, usual = header.reach, mode(len(row.cells) for row in body)
    for line, cells in body:
        if len(cells) < names:
            remedy = "Give it a value, or an empty cell, for every column."
        elif any(cells[names:]) or len(cells) not in (names, usual):
            remedy = (
                "Is a name missing, or is a comma inside a value, such as 5,1? Put such values "
                "in quotation marks, or separate the columns with semicolons."
            )
        else:
            continue
        raise ValueError(
            f"Line {line} has {len(cells)} values, but the header on line {header.line} names "
            f"{names} columns. {remedy}"
        )
