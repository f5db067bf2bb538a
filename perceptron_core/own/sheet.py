"""A table of text, whose columns become numbers only when asked."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

import numpy as np

from ..inputs import Floats
from ..tables import Table
from .cells import UNIT, loosely, number, numbers
from .messages import TableError, listed, quoted

LARGEST = 1e150  # Its square must fit in a float.


class Sheet:
    """The cells of a table as they were written. `read_table` makes one.

    Attributes:
        columns: Each column's cells, by its name.
        lines: The line of the file on which each row begins.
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
        named: dict[str, Sequence[str]] = {}
        self.columns: Mapping[str, Sequence[str]] = MappingProxyType(named)
        self.notes: list[str] = list(notes)
        self._length, self._numbers = 0, dict[str, Floats]()
        for place, (name, cells) in enumerate(columns, start=1):
            if not name and not any(cells):
                continue  # A margin beside the table.
            name = " ".join(name.split()) or f"column {place}"
            while name in named:
                self.notes.append(f"Column {place} repeats the name {quoted(name)}.")
                name = f"{name} (column {place})"
            named[name], self._length = tuple(cells), len(cells)
        self.lines, self._decimal, self._commas_separate = lines, decimal, commas_separate

    @classmethod
    def of(cls, table: Any) -> "Sheet":
        """A sheet as it is, or one made from a dict of columns or a DataFrame."""
        if isinstance(table, cls):
            return table
        if not hasattr(table, "items"):
            raise TableError(
                'Give a table: read_table("my-table.csv"), a DataFrame, or a dict of columns.'
            )
        columns = []
        for name, values in table.items():
            if isinstance(values, str) or not isinstance(values, Iterable):
                raise TableError(f"Column {quoted(str(name))} must be a list of values.")
            columns.append((str(name), list(map(_text, values))))
        if not any(cells for _, cells in columns):
            raise TableError("The table has no rows.")
        if len({len(cells) for _, cells in columns}) != 1:
            raise TableError("Every column needs the same number of rows.")
        return cls(columns, decimal=".")

    def __len__(self) -> int:
        return self._length

    def __repr__(self) -> str:
        return f"<Sheet: {len(self):,} rows of {listed(list(self.columns))}>"

    def head(self, rows: int = 5) -> Table:
        """The first rows."""
        return Table(list(self.columns), map(self.row, range(len(self))[:rows]))

    def row(self, index: int) -> list[str]:
        """The cells of one row. The last has the index -1."""
        return [cells[index] for cells in self.columns.values()]

    def first_cells(self, name: str, rows: int) -> list[str]:
        """The top of a column."""
        return list(self.columns[self.name(name)][:rows])

    def name(self, wanted: str) -> str:
        """The column of that name, or else the only one that differs just in case or spacing."""
        if (wanted := str(wanted)) in self.columns:
            return wanted
        close = [name for name in self.columns if loosely(name) == loosely(wanted)]
        if len(close) != 1:
            raise TableError(f"No column is {quoted(wanted)}: there are {listed([*self.columns])}.")
        return close[0]

    def numbers(self, name: str) -> Floats:
        """A column as numbers, with NaN where a value is missing. Yes is 1, and 59% is 0.59."""
        name = self.name(name)
        if name not in self._numbers:
            values = self._read_numbers(name)
            if np.isnan(values).all():
                raise TableError(f"Column {quoted(name)} is empty: leave it out.")
            if (huge := np.flatnonzero(np.abs(values) > LARGEST)).size:
                cell = self.columns[name][huge[0]]
                raise TableError(f"{self._holds(name, cell)}, which is too large to use.")
            self._check_units(name, values)
            self._numbers[name] = values
        return self._numbers[name].copy()

    def _read_numbers(self, name: str) -> Floats:
        """Try each decimal mark. If both fit and give different numbers, ask."""
        text = "".join(cells := self.columns[name])
        marks = self._decimal or (".," if "." in text or "," in text else ".")
        readings = [values for mark in marks if (values := numbers(cells, mark)) is not None]
        if not readings:
            raise self._why_not_numbers(name)
        ambiguous = np.flatnonzero((readings[0] != readings[-1]) & ~np.isnan(readings[0]))
        if ambiguous.size and ("," in text or not self._commas_separate):
            cell = cells[ambiguous[0]]
            raise TableError(
                f"{self._holds(name, cell)}, which could be {number(cell, '.'):g} or "
                f'{number(cell, ","):g}: set decimal to "." or ",".',
                "decimal",
            )
        return readings[0]

    def _check_units(self, name: str, values: Floats) -> None:
        """Refuse two currencies in one column, or 59% beside 60."""
        units = set(UNIT.findall("".join(cells := self.columns[name])))
        examples = [next(cell for cell in cells if unit in cell) for unit in sorted(units)]
        if "%" in units:
            sized = (cells[row] for row in np.flatnonzero(np.abs(values) > 0).tolist())
            examples += [cell for cell in sized if "%" not in cell][:1]
        if len(examples) > 1:
            raise TableError(
                f"{self._holds(name, examples[1])}, and elsewhere {quoted(examples[0])}: "
                "use one unit."
            )

    def _why_not_numbers(self, name: str) -> TableError:
        cells = self.columns[name]
        for cell in dict.fromkeys(cells):
            if numbers([cell], ".") is None and numbers([cell], ",") is None:
                return TableError(f"{self._holds(name, cell)}, which is not a number.")
        odd = [
            next(cell for cell in cells if numbers([cell], mark) is None)
            for mark in self._decimal or ".,"
        ]
        if self._decimal:
            problem = f'but the decimal mark is "{self._decimal}"'
        else:
            problem = f"and elsewhere {quoted(odd[1])}: use one decimal mark"
        return TableError(f"{self._holds(name, odd[0])}, {problem}.", "decimal")

    def _holds(self, name: str, cell: str) -> str:
        row = self.columns[name].index(cell)
        place = f"On line {self.lines[row]}" if self.lines else f"In row {row + 1}"
        return f"{place}, column {quoted(name)} holds {quoted(cell)}"


def _text(value: object) -> str:
    text = str(value).replace("\0", "").strip()
    return "" if not isinstance(value, str) and text in ("None", "nan", "<NA>", "NaT") else text
