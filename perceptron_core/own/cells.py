"""What the text of a cell means: a number, a class, or a missing value."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from ..inputs import Floats

# Ways to say "unknown". "None" is not among them, because it is a common name for a class.
UNKNOWN = {"", "na", "n/a", "#n/a", "#nv", "<na>", "nan", "null", "?", ".", "-", "--", "–", "—"}
FORMULA_ERROR = re.compile(r"#\S+[!?]")  # Such as #DIV/0! and #NAME?
TRUTH = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
SPACES = " \u00a0\u202f"
THOUSANDS = {".": f",'’{SPACES}", ",": f".{SPACES}"}
NUMBER = {
    mark: re.compile(
        rf"[-+−]?(?=[{mark}]?\d)(\d*|[1-9]\d?\d?([{gaps}]\d{{3}})+)([{mark}]\d*)?([eE][-+]?\d+)?"
    )
    for mark, gaps in THOUSANDS.items()
}
TO_PYTHON = {mark: str.maketrans(f"−{mark}", "-.", gaps) for mark, gaps in THOUSANDS.items()}
UNIT = re.compile("[%$£¥\u20a0-\u20c0]")  # The range is Unicode's block of currency signs.


def number(cell: str, mark: str) -> float | None:
    """The cell as a number with this decimal mark, or None if it is not one.

    Examples:
        >>> [number(cell, ".") for cell in ("$4,271.00", "59%", "(12)", "yes", "12 kg")]
        [4271.0, 0.59, -12.0, 1.0, None]
    """
    if NUMBER[mark].fullmatch(cell):
        return float(cell.translate(TO_PYTHON[mark]))
    digits = re.sub(rf"^([-+−(]?){UNIT.pattern}\s*|\s*{UNIT.pattern}(\)?)$", r"\1\2", cell, count=1)
    if digits.startswith("(") and digits.endswith(")"):  # A negative amount, in accounts.
        digits = f"-{digits[1:-1]}"
    if NUMBER[mark].fullmatch(digits):
        # Dividing by 100 would round twice, and make 1.1% differ from 0.011.
        digits, _, power = digits.translate(TO_PYTHON[mark]).lower().partition("e")
        return float(f"{digits}e{int(power or 0) - 2 * ('%' in cell)}")
    return TRUTH.get(cell.lower())


def numbers(cells: Sequence[str], mark: str) -> Floats | None:
    """A column as numbers, with NaN where one is missing. None if it has other text."""
    # Usually there are only digits, signs and gaps, which NumPy reads many times faster.
    if not "".join(cells).encode().translate(None, f"+-0123456789eEnaNA?{mark}".encode()):
        text = " ".join(["nan" if cell in ("", "NA", "?") else cell for cell in cells])
        with suppress(ValueError):
            return np.loadtxt([text.replace(mark, ".")], ndmin=1)
    values: dict[str, float | None] = {}
    for cell in cells:
        if cell not in values:
            values[cell] = number(cell, mark)
            if values[cell] is None and not is_missing_number(cell):
                return None
    if "none" in map(str.lower, values) and not any(map(is_number, values)):
        return None  # Beside words such as "yes", it is an answer.
    return np.array([values[cell] for cell in cells], dtype=float)


def is_number(cell: str) -> bool:
    """Whether the cell is a number written in digits, with either decimal mark."""
    return cell.lower() not in TRUTH and any(number(cell, mark) is not None for mark in ".,")


def is_missing(cell: str) -> bool:
    return cell.lower() in UNKNOWN or bool(FORMULA_ERROR.fullmatch(cell))


def is_missing_number(cell: str) -> bool:
    return is_missing(cell) or cell.lower() == "none"


def is_word(cell: str) -> bool:
    """Whether the cell holds text that has no place in a column of numbers."""
    return not is_missing_number(cell) and not is_number(cell)


def mostly_numbers(cells: Sequence[str]) -> bool:
    known = [is_number(cell) for cell in cells[:30] if not is_missing_number(cell)]
    return sum(known) > len(known) / 2


def loosely(text: str) -> str:
    """The text without differences of letter case, spacing, or how letters are stored."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def meaning(cell: str) -> float | str:
    """What 1, 1.0, TRUE and yes have in common, or Male and male."""
    value = number(cell, "," if re.fullmatch(r"-?\d+,\d\d?", cell) else ".")
    return loosely(cell).removesuffix(".") if value is None else value


def classes_in(cells: Sequence[str]) -> dict[str, str]:
    """The class of each spelling: the commonest spelling of the same word or number."""
    spellings = [cell for cell, _ in Counter(cells).most_common() if cell]
    commonest = {meaning(cell): cell for cell in reversed(spellings)}
    known = [cell for cell in commonest.values() if not is_missing(cell)]
    if len(known) == 1 and isinstance(meaning(known[0]), str):
        return {cell: cell for cell in spellings}  # Only case tells them apart, as in AA and Aa.
    return {cell: commonest[meaning(cell)] for cell in spellings}


def known_classes(cells: Sequence[str], most: int) -> dict[str, str]:
    """`classes_in` without the missing values, in sorted order. Empty if there are over `most`."""
    if len(set(cells)) > 3 * most:  # A class may have several spellings.
        return {}
    class_of = classes_in(cells)
    known = {cell: name for cell, name in class_of.items() if not is_missing(name)}
    if set(known.values()) == {"+"} and "-" in class_of:
        known["-"] = "-"
    if len(set(known.values())) > most:
        return {}

    def numbers_first(item: tuple[str, str]) -> tuple[bool, float | str, str]:
        return isinstance(meaning(item[1]), str), meaning(item[1]), item[1]

    return dict(sorted(known.items(), key=numbers_first))
