"""Run the page's script, and collect what each of its sections prints and draws."""

import re
from collections.abc import Callable
from typing import Any

from perceptron_core import Table
from perceptron_core.own import TableError
from perceptron_core.tables import plain

from ..runtime.capture import MOST_CHARACTERS, capturing
from ..runtime.running import explain, run

MOST_TABLE_ROWS = 200
HEADING = re.compile(r"^(?=## )", re.MULTILINE)


def report(code: str, send: Callable[[str], None]) -> dict[str, Any]:
    """Run each `## ` section as a notebook runs a cell."""
    parts, sections, above = HEADING.split(code), [], ""
    names: dict[str, Any] = {"__name__": "__main__"}
    for number, part in enumerate(parts):
        title = part.partition("\n")[0][3:].strip() if number else ""
        send(f"Step {number} of {len(parts) - 1}: {title}" if number else "Starting")
        last, fault = None, ""
        with capturing() as captured:
            try:
                last = run(above + part, names, title or "your code")
            except TableError as error:  # The code is fine, so a traceback would not help.
                fault = str(error)
            except BaseException as error:
                fault = explain(error)
        text = captured.getvalue()
        table = cells_of(last) if isinstance(last, Table) else None
        if last is not None and not table:
            text += repr(last)[:MOST_CHARACTERS]
        if text or table or captured.charts:
            sections.append(
                {"title": title, "text": text, "table": table, "charts": captured.charts}
            )
        if fault:
            return {"sections": sections, "error": fault[-MOST_CHARACTERS:]}
        above += "\n" * part.count("\n")  # So that a traceback counts lines as the editor does.
    return {"sections": sections, "error": ""}


def cells_of(table: Table) -> list[list[str]]:
    rows = [[plain(value) for value in row] for row in table.rows[:MOST_TABLE_ROWS]]
    more = [["…"] * len(table.headers)] if len(table.rows) > MOST_TABLE_ROWS else []
    return [table.headers, *rows, *more]
