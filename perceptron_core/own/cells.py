"""What the text of one cell means."""

import re
import unicodedata

# Ways to say "unknown". "None" is not among them, because it is a common name for a class.
UNKNOWN = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "?", "-"}
NO_NUMBER = UNKNOWN | {"none"}
TRUTH = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
SPACES = " \u00a0\u202f"
THOUSANDS = {".": f",{SPACES}", ",": f".{SPACES}"}
NUMBER = {
    mark: re.compile(
        rf"[-+−]?(?=[{mark}]?\d)(\d*|[1-9]\d?\d?([{gaps}]\d{{3}})+)([{mark}]\d*)?([eE][-+]?\d+)?"
    )
    for mark, gaps in THOUSANDS.items()
}
PLAIN = {mark: str.maketrans(f"−{mark}", "-.", gaps) for mark, gaps in THOUSANDS.items()}


def number(cell: str, mark: str) -> float | None:
    """The cell as a number with this decimal mark, or None if it is not one."""
    if NUMBER[mark].fullmatch(cell):
        return float(cell.translate(PLAIN[mark]))
    return TRUTH.get(cell.lower())


def is_number(cell: str) -> bool:
    """Whether the cell is written in digits, with either decimal mark."""
    return any(pattern.fullmatch(cell) for pattern in NUMBER.values())


def loosely(text: str) -> str:
    """The text without differences of letter case, spacing, or how accents are stored."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def quoted(text: str) -> str:
    """A cell as a message shows it."""
    return repr(text if len(text) <= 40 else f"{text[:40]}…")


def listed(texts: list[str], most: int = 12) -> str:
    more = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(map(quoted, texts[:most])) + more
