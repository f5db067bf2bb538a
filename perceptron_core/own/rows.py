"""A row of a file, and the limits on a table's size."""

from typing import NamedTuple

from .messages import TableError

MOST_BYTES, MOST_ROWS, MOST_COLUMNS = 50_000_000, 250_000, 1000
SAMPLE = 200  # The layout of a file is worked out from this many rows.


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def width(self) -> int:
        """The number of cells, without the empty ones at the end."""
        return max((place for place, cell in enumerate(self.cells, 1) if cell), default=0)


def check_size(count: int, most: int, things: str) -> None:
    if count > most:
        raise TableError(f"The limit is {most:,} {things}, and the table has more: keep fewer.")
