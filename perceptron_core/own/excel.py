"""Read the rows of an Excel workbook, with openpyxl."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from typing import Any

from .messages import TableError, listed, quoted
from .rows import MOST_COLUMNS, SAMPLE, Row

MOST_UNPACKED_BYTES = 100_000_000
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # The first bytes of each kind of file.
SAVE_AGAIN = 'Open it in your spreadsheet program, and save it as .xlsx or "CSV UTF-8".'


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, OLD_OFFICE))


def sheet_names(content: bytes) -> list[str]:
    return list(_worksheets(content))


def pick_sheet(content: bytes, wanted: str | None) -> str:
    """The name of the sheet to read. By default it is the first visible one that has a table."""
    sheets = _worksheets(content)
    if wanted is None:
        for name, sheet in sheets.items():
            wide = (row for row in islice(rows(content, name), SAMPLE) if row.filled > 1)
            if sheet.sheet_state == "visible" and len(list(islice(wide, 2))) == 2:
                return name
        return next(iter(sheets))
    if wanted not in sheets:
        raise TableError(
            f"No sheet is called {quoted(wanted)}: there are {listed(list(sheets))}.", "sheet"
        )
    return wanted


def rows(content: bytes, name: str, decimal: str = ".") -> Iterator[Row]:
    """The cells as text. A formula gives the value that was saved with it."""
    sheet = _worksheets(content)[name]
    sheet.reset_dimensions()  # Some programs record the wrong size, which would cut the table.
    with _reporting_damage():
        for line, values in enumerate(sheet.iter_rows(values_only=True), start=1):
            # One column past the limit is enough to refuse the table.
            if any(cells := [_text(value, decimal) for value in values[: MOST_COLUMNS + 1]]):
                yield Row(line, cells)


@lru_cache(maxsize=1)
def _worksheets(content: bytes) -> dict[str, Any]:
    if content.startswith(OLD_OFFICE):
        raise TableError(f"This is an old .xls file, or one with a password. {SAVE_AGAIN}")
    try:
        import openpyxl
    except ImportError:
        raise TableError("Reading an Excel file needs openpyxl: pip install openpyxl") from None
    with _reporting_damage(), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They are about styles and charts, which we do not use.
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
            raise TableError(
                f"The workbook is over {MOST_UNPACKED_BYTES // 10**6} MB when unpacked. "
                'Save the sheet that you need as "CSV UTF-8".'
            )
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    if not book.worksheets:
        raise TableError("The workbook has no sheet of cells.")
    return {sheet.title: sheet for sheet in book.worksheets}


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except TableError:
        raise
    except Exception as error:  # A damaged file can fail anywhere in zipfile, XML or openpyxl.
        raise TableError(f"The file is damaged, or is not an .xlsx file. {SAVE_AGAIN}") from error


def _text(value: object, decimal: str) -> str:
    if isinstance(value, float):
        digits = f"{value:.15g}"  # Excel shows at most 15.
        # 2.3170 cannot be mistaken for a number with a thousands separator, as 2.317 can.
        return re.sub(r"^-?[1-9]\d{0,2}\.\d{3}$", r"\g<0>0", digits).replace(".", decimal)
    return "" if value is None else str(value).strip().removesuffix(" 00:00:00")
