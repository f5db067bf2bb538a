"""Read the rows of an Excel workbook, with openpyxl."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from .messages import TableError, listed
from .rows import MOST_COLUMNS, Row

MOST_UNPACKED_BYTES = 100_000_000
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # The first bytes of each kind of file.
SAVE_AGAIN = 'Open it in your spreadsheet program, and save it as .xlsx or "CSV UTF-8".'


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, OLD_OFFICE))


def sheet_names(content: bytes) -> list[str]:
    return list(_worksheets(content))


def rows(content: bytes, name: str | None, decimal: str = ".") -> Iterator[Row]:
    """The cells of a sheet as text. A formula gives the value that was saved with it."""
    names = sheet_names(content)
    if name is None:
        name, *others = [each for each in names if any(_cells(content, each))] or names
        if others:
            raise TableError(
                f"There are several sheets: set sheet to one of {listed([name, *others])}.", "sheet"
            )
    if name not in names:
        raise TableError(f"No sheet is called {name!r}: there are {listed(names)}.", "sheet")
    saved = enumerate(_cells(content, name, data_only=True), start=1)  # Read only for formulas.
    for line, written in enumerate(_cells(content, name), start=1):
        cells = written
        if formulas := [place for place, cell in enumerate(written) if cell.data_type == "f"]:
            cells = next(row for number, row in saved if number == line)
        for cell in (cells[place] for place in formulas):
            if cell.value is None and cell.data_type != "str":  # "str" marks a result of "".
                raise TableError(
                    f"The formula in {cell.coordinate} has no saved value. {SAVE_AGAIN}"
                )
        if any(texts := [_text(cell.value, decimal) for cell in cells]):
            yield Row(line, [*texts, ""])  # Unlike a line of text, a row always has more cells.


def _cells(content: bytes, name: str, data_only: bool = False) -> Iterator[Any]:
    sheet = (_worksheets(content, True) if data_only else _worksheets(content))[name]
    sheet.reset_dimensions()  # Some programs record the wrong size, which would cut the table.
    with _reporting_damage():
        # One column past the limit is enough to refuse the table.
        yield from (row[: MOST_COLUMNS + 1] for row in sheet.iter_rows())


@lru_cache(maxsize=2)
def _worksheets(content: bytes, data_only: bool = False) -> dict[str, Any]:
    if content.startswith(OLD_OFFICE):
        raise TableError(f"This is an old .xls file, or one with a password. {SAVE_AGAIN}")
    import openpyxl  # Only a workbook needs it.

    with _reporting_damage(), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They are about styles and charts, which we do not use.
        archive = zipfile.ZipFile(io.BytesIO(content))
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise TableError(
                f"The workbook is over {MOST_UNPACKED_BYTES // 10**6} MB when unpacked. "
                'Save the sheet that you need as "CSV UTF-8".'
            )
        if b"purl.oclc.org/ooxml" in archive.read("_rels/.rels"):
            raise TableError('The file is "Strict Open XML". Save it as "Excel Workbook" instead.')
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=data_only)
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
