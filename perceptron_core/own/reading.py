"""Find the table in a file, or say which line stands in the way."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, islice, takewhile
from numbers import Integral
from os import PathLike
from pathlib import Path
from statistics import mode

from . import excel
from .delimited import TextFile
from .header import could_be_names, find_start
from .labels import as_list
from .messages import TableError, counted, listed
from .rows import MOST_BYTES, MOST_COLUMNS, MOST_ROWS, SAMPLE, Row, check_size
from .sheet import Sheet
from .totals import find_totals


def read_table(
    path: str | PathLike[str],
    *,
    sheet: str | None = None,
    encoding: str = "utf-8-sig",
    separator: str | None = None,
    decimal: str | None = None,
    header_line: int | None = None,
    last_line: int | None = None,
    skip_lines: Sequence[int] | None = None,
) -> Sheet:
    """Read a table from a text file, such as CSV, or from an Excel workbook (.xlsx).

    Blank rows are skipped. So are a title, and a last row that is plainly the sums of the columns;
    the result's `notes` say so. If another row may be no example, a `TableError` names its line
    and the option to set. Columns without names are called "column 1", "column 2" and so on.
    The limits are 50 MB, 250,000 rows and 1,000 columns.

    Args:
        path: The file. A workbook needs the package openpyxl.
        sheet: The name of a workbook's sheet. Needed if several sheets are in use.
        encoding: How a text file is stored, if not as UTF-8: "cp1252" or "utf-16", for example.
        separator: The character between values, where " " means any run of spaces and tabs.
            Left out, it is found among commas, semicolons, tabs, bars and spaces.
        decimal: "." or ",". Needed only if the file leaves it open, as `1,234` does.
        header_line: The line that holds the column names, from 1, or 0 if there are none.
        last_line: The line of the last example. Everything below it is skipped.
        skip_lines: Other lines that are no examples, such as subtotals. `[]` keeps them all.
    """
    if not isinstance(path, str | PathLike):
        raise TableError(f'Give the name of a file, as in "my-table.csv", not {type(path)}.')
    if not isinstance(encoding, str):
        raise TableError(f'encoding must be a name, as in "cp1252", not {encoding!r}.')
    if separator is not None and (
        not isinstance(separator, str) or len(separator) != 1 or separator in "\"'\r\n"
    ):
        raise TableError(f'separator must be one character, as in ";", not {separator!r}.')
    if decimal not in (None, ".", ","):
        raise TableError(f'decimal must be "." or ",", not {decimal!r}.')
    for name, line in {"header_line": header_line, "last_line": last_line}.items():
        if line is not None and (not isinstance(line, Integral) or line < 0):
            raise TableError(f"{name} must be a whole number from 0, not {line!r}.")
    skipped = None if skip_lines is None else tuple(as_list(skip_lines))
    if not all(isinstance(line, Integral) for line in skipped or ()):
        raise TableError(f"skip_lines must be a list, as in [5, 9], not {skip_lines!r}.")
    if Path(path).stat().st_size > MOST_BYTES:
        raise TableError(f"The file is over {MOST_BYTES // 10**6} MB: keep fewer rows or columns.")
    content = Path(path).read_bytes()
    return _read(content, sheet, encoding, separator, decimal, header_line, last_line, skipped)


@lru_cache(maxsize=1)  # The page reads the same file for every run.
def _read(
    content: bytes,
    sheet: str | None,
    encoding: str,
    separator: str | None,
    decimal: str | None,
    header_line: int | None,
    last_line: int | None,
    skip_lines: tuple[int, ...] | None,
) -> Sheet:
    text, notes, skipped = None, [], set(skip_lines or ())
    if excel.is_workbook(content):
        rows = excel.rows(content, sheet, decimal or ".")
    elif sheet is not None:
        raise TableError("This is a text file, which has no sheets: leave sheet out.")
    else:
        text = TextFile(content, encoding, separator)
        rows = text.rows()
    rows = (row for row in rows if row.line not in skipped)
    if skipped:
        notes.append(f"{counted(len(skipped), 'line')} skipped, as skip_lines says.")
    if last_line is not None:
        rows = takewhile(lambda row: row.line <= last_line, rows)
        notes.append(f"Anything below line {last_line} was skipped, as last_line says.")

    sample = list(islice(rows, SAMPLE + min(header_line or 0, SAMPLE * 10)))
    if not sample:
        raise TableError(" ".join(["The table is empty.", *notes]))
    if all(row.width == 1 for row in sample):
        raise TableError(
            "There is only one column, but a label and a feature need two. Put commas, semicolons "
            "or tabs between the values, or set separator.",
            "separator",
        )
    start, has_header = find_start(sample, header_line)
    first, below = sample[start], sample[start + has_header :]
    if not below:
        raise TableError(f"There are no rows below the column names on line {first.line}.")
    if start:
        notes.append(f"The table starts on line {first.line}. The lines above it were skipped.")
    names, usual = first.cells[: first.width], mode(len(row.cells) for row in below)
    if not has_header:
        names = [""] * usual
        notes.append(f"Line {first.line} was read as an example, so the columns are numbered.")
    if not text:  # A workbook's cells cannot slip into the wrong column.
        names += [""] * (max(row.width for row in sample[start:]) - len(names))
    check_size(len(names), MOST_COLUMNS, "columns")

    lines, cells = [], []
    for row in chain(below, rows):
        lines.append(row.line)
        check_size(len(lines), MOST_ROWS, "rows")
        cells += _fit(row, first, len(names), usual, not text)
    columns = [cells[place :: len(names)] for place in range(len(names))]
    commas = bool(text and text.separator == ",")
    table = Sheet(zip(names, columns, strict=True), lines, notes, decimal, commas)
    totals = find_totals(table)
    if last_line is None and totals.ends_in_sums:
        notes.append(f"Line {lines.pop()} was skipped: it holds the sums of the columns.")
        columns = [column[:-1] for column in columns]
        table = Sheet(zip(names, columns, strict=True), lines, notes, decimal, commas)
    elif last_line is None and totals.ends_in_doubt:
        raise TableError(
            f"Line {lines[-1]} could be an example, a summary or a note: "
            f"{listed(table.row(-1), 6)}. Set last_line to the line of the last example.",
            "last_line",
            lines[-1:],
        )
    suspects = set(totals.suspects)
    for index, row in enumerate(below):
        if not could_be_names(row, below[index + 1 :]):
            break
        suspects.add(index)
    if doubts := sorted(row for row in suspects if row < len(lines) and lines[row] != last_line):
        asked = [lines[row] for row in doubts]
        doubt = (
            f"Line {asked[0]} could be an example, a total or more column names: "
            f"{listed(table.row(doubts[0]), 6)}. To leave out such lines, list them in skip_lines: "
            f"{asked[:50]}{' and so on' if asked[50:] else ''}."
        )
        if skip_lines is None:
            raise TableError(f"{doubt} To keep them, set it to [].", "skip_lines", asked)
        table.notes.append(f"{doubt} They were kept.")
    return table


def _fit(row: Row, first: Row, width: int, usual: int, is_grid: bool) -> list[str]:
    """Pad or trim a row. Refuse it if its values might belong to other columns."""
    if (count := len(row.cells)) == width:
        return row.cells
    if (is_grid or count == usual > width) and not any(row.cells[width:]):
        return row.cells[:width] + [""] * (width - count)
    if is_grid:
        count, remedy = row.width, "Give that column a name, or delete the value."
    elif count < width:
        remedy = "Give it a value, or an empty cell, for every column."
    else:
        remedy = "Is a name missing? A value with the separator, like 5,1, needs quotation marks."
    raise TableError(
        f"Line {row.line} has {counted(count, 'value')}, but the table that starts on line "
        f"{first.line} has {width} columns. {remedy} If the table ends above it, set last_line. "
        'If tabs or spaces align its columns, set separator to " " (spaces).',
        "last_line",
        [row.line],
    )
