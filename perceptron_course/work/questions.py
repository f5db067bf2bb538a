"""Judge the answers to a question, for a notebook and the terminal.

A lesson's page does this without Python, in assets/shared/work/answers.js. tests/work holds the
two to the same sentences.
"""

import math
import re
import unicodedata
from typing import Any

# As in assets/tasks.json: a `label`, its `number` or its `options`, and any `reasons`, which are
# pairs of a wrong answer and why it is wrong.
Field = dict[str, Any]
Given = list[tuple[str, str]]  # A field's label, and what was typed or ticked.

DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}", re.ASCII)


def faults(fields: list[Field], given: Given) -> list[str]:
    """A sentence for each field that is wrong, so none if all are right."""
    found = []
    for field in fields:
        values = [value for label, value in given if label == field["label"]]
        reasons = dict(field.get("reasons", ()))
        if "options" in field:
            fault = _choice_fault(field["options"], values, reasons)
        else:
            fault = _number_fault(field["number"], values, reasons)
        if fault:
            found.append(f"“{field['label']}”: {fault}")
    return found


def read_number(text: str) -> float:
    """A number as people type it: 0.5, .5, 0,5 or 1/2."""
    tidy = re.sub("[−–]", "-", unicodedata.normalize("NFKC", text))
    tidy = re.sub(r"^\s*([+-])\s+", r"\1", tidy)
    parts = [part.strip() for part in re.split("[/⁄]", tidy)]
    for part in filter(GROUPED.fullmatch, parts):
        readings = f"{part.replace(',', '')} or {part.replace(',', '.')}"
        raise ValueError(f"{part} could mean {readings}. Type one of those.")
    if len(parts) <= 2 and all(map(DECIMAL.fullmatch, parts)):
        top, bottom, *_ = (float(part.replace(",", ".")) for part in [*parts, "1"])
        if bottom and math.isfinite(top / bottom):
            return top / bottom
    raise ValueError("Type a number, such as 0.5 or 1/2.")


def is_near(number: float, answer: float) -> bool:
    """An answer such as one third may be rounded to two places."""
    return abs(number - answer) <= (1e-9 if abs(answer - round(answer, 4)) < 1e-9 else 0.005)


def _number_fault(answer: float, values: list[str], reasons: dict[float, str]) -> str:
    if len(values) > 1:
        return "Give one number."
    typed = values[0] if values else ""
    try:
        number = read_number(typed)
    except ValueError as error:
        return str(error)
    if is_near(number, answer):
        return ""
    for wrong, reason in reasons.items():
        if is_near(number, wrong):
            return reason
    return "Check the sign." if is_near(-number, answer) else f"It is not {typed.strip()}."


def _choice_fault(options: dict[str, bool], chosen: list[str], reasons: dict[str, str]) -> str:
    if not chosen:
        return "Choose an answer."
    right = {option for option, is_right in options.items() if is_right}
    for option in chosen:
        if option not in right:
            return f"It is not “{option}”. {reasons.get(option, '')}".rstrip()
    return "" if right <= set(chosen) else "There are more."
