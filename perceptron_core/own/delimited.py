"""Split a text file into rows of cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from .messages import TableError
from .rows import MOST_COLUMNS, SAMPLE, Row, check_size

SEPARATORS = "\t;|,"  # The comma is last, since it also turns up in numbers and in text.


class TextFile:
    """A CSV file or one of its relatives. The separator " " stands for any run of blanks."""

    def __init__(self, content: bytes, encoding: str, separator: str | None) -> None:
        self._content, self._encoding = content, encoding
        sample = [line.rstrip("\r\n") for line in islice(filter(str.strip, self._lines()), SAMPLE)]
        if any(line.lower().startswith("@relation") for line in sample):
            raise TableError("This is an ARFF file. Open it in Weka, and save it as CSV.")
        self.separator = separator or _find_separator(sample)
        width = max((row.width for row in _split(sample, self.separator)), default=0)
        check_size(width, MOST_COLUMNS, "columns")
        text = "\n".join(sample)
        in_apostrophes = re.findall(r"(?m)(?:^|[\t;|, ])'[^'\n]*'(?=[\t;|, ]|$)", text)
        self._quote = "'" if '"' not in text and len(in_apostrophes) >= len(sample) else '"'
        # A spreadsheet that opened the file as one column may have added ";;" to every line.
        padding = (mark for mark in ";," if all(line.endswith(mark) for line in sample))
        self._padding = "".join(padding).replace(self.separator, "")

    def rows(self) -> Iterator[Row]:
        lines = self._lines()
        if self._padding:
            lines = (line.rstrip(f"\r\n{self._padding}") + "\n" for line in lines)
        return _rows(lines, self.separator, self._quote, strict=True)

    def _lines(self) -> Iterator[str]:
        try:
            for line in io.TextIOWrapper(io.BytesIO(self._content), self._encoding, newline=""):
                if "\0" in line:  # The file is UTF-16, or is no text at all.
                    raise UnicodeError
                yield line.removeprefix("\ufeff")
        except (LookupError, UnicodeError):
            raise TableError(
                f"The file cannot be read as {self._encoding.removesuffix('-sig').upper()} text. "
                'Save it as .xlsx or "CSV UTF-8", or set encoding: "cp1252" reads Windows-1252 '
                '(ANSI), which Excel\'s plain CSV often is, and "utf-16" its Unicode text.',
                "encoding",
            ) from None


def _rows(lines: Iterable[str], separator: str, quote: str, strict: bool) -> Iterator[Row]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(
        lines, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for cells in reader:
            if any(cells := list(map(str.strip, cells))):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise TableError(f"Check the quotation marks from line {line} on: {error}.") from None


def _split(sample: list[str], separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(TableError):  # The wrong separator can make nonsense of the quotation marks.
        rows.extend(_rows(sample, separator, '"', strict=False))
    return rows


def _find_separator(sample: list[str]) -> str:
    """The one that divides the most rows. Blanks also occur in text, so they need more evidence."""
    tried = {separator: _split(sample, separator) for separator in f"{SEPARATORS} "}
    divided = {mark: sum(row.width > 1 for row in rows) for mark, rows in tried.items()}
    best = max(SEPARATORS, key=divided.__getitem__)
    only_decimal_commas = best == "," and not re.search(r"\D,|,\D", "\n".join(sample))
    return " " if divided[" "] > divided[best] * (1 if only_decimal_commas else 4) else best
