"""How a problem with a table is reported."""

from collections.abc import Sequence


class TableError(ValueError):
    """A problem with a table, or with the columns chosen from it. The message says what to do.

    Attributes:
        option: The argument of `read_table` that may solve it, or "".
        lines: The lines of the file that are in doubt.
    """

    def __init__(self, message: str, option: str = "", lines: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.option, self.lines = option, list(lines)


def quoted(text: str) -> str:
    """A cell as a message shows it."""
    return repr(text if len(text) <= 40 else f"{text[:40]}…")


def listed(texts: Sequence[str], most: int = 12) -> str:
    more = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(map(quoted, texts[:most])) + more


def counted(count: int, noun: str = "row") -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
