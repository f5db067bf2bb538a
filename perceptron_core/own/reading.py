"""Find the table in a file, or say which line stands in the way."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from numbers import Integral
from os import PathLike
from pathlib import Path
from statistics import mode

from . import excel
from .cells import pack
from .delimited import TextFile
from .footer import without_footer
from .header import find_start, has_row_names
from .messages import TableError, counted, listed, quoted
from .rows import MOST_BYTES, SAMPLE, Row, check_size
from .sheet import Sheet

CELLS_AT_ONCE = 100_000
LAST_ROWS = 40  # Notes and totals are looked for in this many rows at the end.


def read_table(
    path: str | PathLike[str],
    *,
    sheet: str | None = None,
    encoding: str = "utf-8-sig",
    separator: str | None = None,
    decimal: str | None = None,
    header_line: int | None = None,
) -> Sheet:
    """Read a table from a text file, such as CSV, or from an Excel workbook (.xlsx).

    Blank rows are skipped. So are a title above the table, and notes or totals below it; the
    result's `notes` say so. Columns without names are called "column 1", "column 2" and so on.
    The limits are 50 MB, 250,000 rows and 1,000 columns.

    Args:
        path: The file. A workbook needs the package openpyxl.
        sheet: The name of a workbook's sheet. Left out, it is the first that holds a table.
        encoding: How a text file is stored, if not as UTF-8: "cp1252" or "utf-16", for example.
        separator: The character between values, where " " means any run of spaces and tabs.
            Left out, it is found among commas, semicolons, tabs, bars and spaces.
        decimal: "." or ",". Needed only if the file leaves it open, as `1,234` does.
        header_line: The line that holds the column names, from 1, or 0 if there are none.
            Left out, it is found.
    """
    if not isinstance(path, str | PathLike):
        raise TableError(f'Give the name of a file, as in "my-table.csv", not {type(path)}.')
    if not isinstance(sheet, str | None):
        raise TableError(f'sheet must be a name, as in "Sheet1", not {sheet!r}.')
    if not isinstance(encoding, str):
        raise TableError(f'encoding must be a name, as in "cp1252", not {encoding!r}.')
    if separator is not None and (
        not isinstance(separator, str) or len(separator) != 1 or separator in "\"'\r\n"
    ):
        raise TableError(f'separator must be one character, as in ";", not {separator!r}.')
    if decimal not in (None, ".", ","):
        raise TableError(f'decimal must be "." or ",", not {decimal!r}.')
    if header_line is not None and (not isinstance(header_line, Integral) or header_line < 0):
        raise TableError(f"header_line must be a whole number from 0, not {header_line!r}.")
    if Path(path).stat().st_size > MOST_BYTES:
        raise TableError(f"The file is over {MOST_BYTES // 10**6} MB: keep fewer rows or columns.")
    return _read(Path(path).read_bytes(), sheet, encoding, separator, decimal, header_line)


read_csv = read_table


@lru_cache(maxsize=1)  # The page reads the same file for every run.
def _read(
    content: bytes,
    sheet: str | None,
    encoding: str,
    separator: str | None,
    decimal: str | None,
    header_line: int | None,
) -> Sheet:
    text, notes = None, []
    if excel.is_workbook(content):
        sheet = excel.pick_sheet(content, sheet)
        if others := [name for name in excel.sheet_names(content) if name != sheet]:
            notes.append(f"This is the sheet {quoted(sheet)}. The file also has {listed(others)}.")
        rows = excel.rows(content, sheet, decimal or ".")
    elif sheet is not None:
        raise TableError("This is a text file, which has no sheets: leave sheet out.")
    else:
        text = TextFile(content, encoding, separator)
        rows = text.rows()

    sample = list(islice(rows, SAMPLE + min(header_line or 0, SAMPLE * 10)))
    if not sample:
        raise TableError("The file is empty.")
    if all(row.width == 1 for row in sample):
        raise TableError(
            "There is only one column, but a label and a feature need two. Put commas, semicolons "
            "or tabs between the values, or set separator.",
            "separator",
        )
    start, has_header = find_start(sample, header_line)
    first, below = sample[start], sample[start + has_header :]
    if start:
        notes.append(f"The table starts on line {first.line}. The lines above it were skipped.")
    names = first.cells[: first.width]
    if not has_header:
        names = [""] * mode(len(row.cells) for row in below)
        notes.append(f"Line {first.line} was read as an example, so the columns are numbered.")
    # With commas, a value too many is more likely to come from a decimal comma.
    elif text and (text.separator != "," or text.starts_quoted) and has_row_names(first, below):
        names = ["", *names]
        notes.append("There is one name too few, so the first column was read as row names.")
    if not text:  # A workbook's cells cannot slip into the wrong column.
        names += [""] * (max(row.width for row in sample[start:]) - len(names))
    check_size(columns=len(names))

    body = _Body(first, len(names), below, is_grid=not text)
    notes += body.read(chain(below, rows))
    columns = ((name, body.column(place)) for place, name in enumerate(names))
    return Sheet(columns, body.lines, notes, decimal, bool(text and text.separator == ","))


class _Body:
    """Collects the rows below the header into columns, a batch at a time to save memory."""

    def __init__(self, first: Row, width: int, sample: list[Row], is_grid: bool) -> None:
        if not sample:
            raise TableError(f"There are no rows below the column names on line {first.line}.")
        self.lines: list[int] = []
        self._batches: list[list[str]] = []
        self._first, self._width, self._is_grid = first, width, is_grid
        self._padded_width = mode(len(row.cells) for row in sample)

    def read(self, rows: Iterator[Row]) -> list[str]:
        """Add all rows but the footer. Returns the notes on what was skipped."""
        last: list[Row] = []
        while batch := list(islice(rows, CELLS_AT_ONCE // self._padded_width + 1)):
            last += batch
            self._add(last[:-LAST_ROWS])
            last = last[-LAST_ROWS:]
        last, notes = without_footer(last, self.column, self._width)
        self._add(last)
        return notes

    def column(self, place: int) -> str:
        return pack(batch[place] for batch in self._batches)

    def _add(self, rows: list[Row]) -> None:
        if rows:
            check_size(rows=len(self.lines) + len(rows))
            cells = [row.cells if len(row.cells) == self._width else self._fit(row) for row in rows]
            self._batches.append([pack(column) for column in zip(*cells, strict=True)])
            self.lines += [row.line for row in rows]

    def _fit(self, row: Row) -> list[str]:
        """Pad or trim a row. Refuse it if its values might belong to other columns."""
        count, width = len(row.cells), self._width
        is_padded = count == self._padded_width > width
        if (self._is_grid or is_padded) and not any(row.cells[width:]):
            return row.cells[:width] + [""] * (width - count)
        if self._is_grid:
            remedy = "Give that column a name, or delete the value."
        elif count < width:
            remedy = "Give it a value, or an empty cell, for every column."
        else:
            remedy = (
                "Is a name missing, or is the separator inside a value, like the comma in 5,1? "
                "Put such values in quotation marks."
            )
        raise TableError(
            f"Line {row.line} has {counted(count, 'value')}, but the table that starts on line "
            f"{self._first.line} has {width} columns. {remedy}",
            "" if self._is_grid else "separator",
        )
