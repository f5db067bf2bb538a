"""A table of text, whose columns become numbers only when asked."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..inputs import Floats
from ..tables import Table
from .cells import NO_NUMBER, is_number, listed, loosely, number, quoted

LARGEST = 1e150  # Its square must fit in a float.


class Sheet:
    """The cells of a table as they were written. `read_csv` makes one.

    Attributes:
        columns: Each column's cells, by its name.
        notes: What was skipped or renamed on the way.
    """

    def __init__(
        self,
        columns: Iterable[tuple[str, Sequence[str]]],
        lines: Sequence[int] = (),
        notes: Sequence[str] = (),
        decimal: str | None = None,
        commas_separate: bool = False,
    ) -> None:
        self.columns: dict[str, Sequence[str]] = {}
        self.notes: list[str] = list(notes)
        for place, (name, cells) in enumerate(columns, start=1):
            name = " ".join(name.split()) or f"column {place}"
            while name in self.columns:
                self.notes.append(f"Column {place} repeats the name {quoted(name)}.")
                name = f"{name} (column {place})"
            self.columns[name] = cells
        self._lines, self._decimal, self._commas_separate = lines, decimal, commas_separate
        self._readings: dict[str, dict[str, Floats]] = {}

    @classmethod
    def of(cls, table: Any) -> "Sheet":
        """A sheet as it is, or one made from a dict of columns or a DataFrame."""
        if isinstance(table, cls):
            return table
        if not hasattr(table, "items"):
            raise ValueError('Give a table, as in read_csv("my-table.csv"), or a dict of columns.')
        columns = [(str(name), list(map(_text, values))) for name, values in table.items()]
        if len({len(cells) for _, cells in columns}) != 1:
            raise ValueError("Every column needs the same number of rows.")
        return cls(columns, decimal=".")

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def __repr__(self) -> str:
        return f"<Sheet: {len(self):,} rows of {listed(list(self.columns))}>"

    def head(self, rows: int = 5) -> Table:
        """The first rows."""
        cells = (column[:rows] for column in self.columns.values())
        return Table(list(self.columns), zip(*cells, strict=True))

    def name(self, wanted: str) -> str:
        """The column of that name, or else the only one that differs just in case or spacing."""
        if (wanted := str(wanted)) in self.columns:
            return wanted
        close = [name for name in self.columns if loosely(name) == loosely(wanted)]
        if len(close) != 1:
            raise ValueError(f"No column is {quoted(wanted)}: there are {listed([*self.columns])}.")
        return close[0]

    def numbers(self, name: str) -> Floats:
        """A column as numbers, with NaN where a value is missing. True and yes count as 1."""
        name = self.name(name)
        cells, readings = self.columns[name], self._read(name)
        if not readings:
            raise ValueError(self._no_numbers(name))
        values, other = readings[min(readings)], readings[max(readings)]
        if (doubtful := np.flatnonzero((values != other) & ~np.isnan(values))).size:
            values = readings[self._settle(name, doubtful[0])]
        if np.isnan(values).all():
            raise ValueError(f"Column {quoted(name)} is empty: leave it out.")
        if (huge := np.flatnonzero(np.abs(values) > LARGEST)).size:
            raise ValueError(f"{self._holds(name, cells[huge[0]])}, which is too large to use.")
        return values.copy()

    def _read(self, name: str) -> dict[str, Floats]:
        """The column under each decimal mark that makes sense of all its cells."""
        if name not in self._readings:
            cells, self._readings[name] = self.columns[name], {}
            for mark in self._decimal or ".,":
                if (values := _all_numbers(cells, mark)) is not None:
                    self._readings[name][mark] = values
        return self._readings[name]

    @cached_property
    def _proven_marks(self) -> set[str]:
        return {
            mark for name in self.columns if len(self._read(name)) == 1 for mark in self._read(name)
        }

    def _settle(self, name: str, row: int) -> str:
        """The decimal mark for a column that reads both ways, if the rest of the file shows it."""
        cell = self.columns[name][row]
        if len(self._proven_marks) == 1:
            mark = min(self._proven_marks)
            note = f"{quoted(cell)} was read as {number(cell, mark):g}, going by the other columns."
            if mark == "." and not self._commas_separate and note not in self.notes:
                self.notes.append(note)  # Those columns might be dates, such as 31.12.
            return mark
        if self._commas_separate and "." in cell:
            return "."
        one, other = (number(cell, mark) for mark in ".,")
        raise ValueError(
            f"{self._holds(name, cell)}, which could be {one:g} or {other:g}: "
            'set decimal to "." or ",".'
        )

    def _no_numbers(self, name: str) -> str:
        cells = [cell for cell in self.columns[name] if cell.lower() not in NO_NUMBER]
        for cell in cells:
            if not is_number(cell) and number(cell, ".") is None:
                return f"{self._holds(name, cell)}, which is not a plain number."
        marks = self._decimal or ".,"
        odd = [next(cell for cell in cells if number(cell, mark) is None) for mark in marks]
        if self._decimal:
            return f'{self._holds(name, odd[0])}, but decimal is set to "{self._decimal}".'
        return f"{self._holds(name, odd[0])}, and elsewhere {quoted(odd[1])}: use one decimal mark."

    def _holds(self, name: str, cell: str) -> str:
        row = self.columns[name].index(cell)
        place = f"On line {self._lines[row]}" if self._lines else f"In row {row + 1}"
        return f"{place}, column {quoted(name)} holds {quoted(cell)}"


def _all_numbers(cells: Sequence[str], mark: str) -> Floats | None:
    known = {}
    for cell in set(cells):
        if (value := number(cell, mark)) is None and cell.lower() not in NO_NUMBER:
            return None
        known[cell] = value
    return np.array([known[cell] for cell in cells], dtype=float)


def _text(value: object) -> str:
    text = str(value).strip()
    return "" if not isinstance(value, str) and text in ("None", "nan", "<NA>", "NaT") else text
