"""The Python side of the "Your data" page: describe a table, and run the analysis on it."""

import shutil
from collections import deque
from collections.abc import Callable
from contextlib import chdir, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from perceptron_core import load
from perceptron_core.own import Sheet, TableError, excel, read_table
from perceptron_core.own.delimited import TextFile
from perceptron_core.own.messages import counted
from perceptron_core.own.rows import Row

from .report import report
from .script import SCRIPT
from .suggestions import suggest

__all__ = ["SCRIPT", "answer"]
FIRST_ROWS, LAST_ROWS, MOST_DOUBTS = 5, 5, 20  # How many rows are shown.


def answer(job: dict[str, Any], send: Callable[[str], None]) -> dict[str, Any]:
    """`{table, upload, options}` gives a description. `{table, upload, code}` gives a report.

    `table` is the name of the reader's file, or None for the penguins, and `upload` is the path
    of its content, which is used up. `send` is told of each step.
    """
    with TemporaryDirectory() as folder, chdir(folder):
        path = job["table"] and Path(shutil.move(job["upload"], Path(job["table"]).name))
        if "code" in job:
            return report(job["code"], send)
        send("Reading the table")
        return _describe(path, job["options"], send)


def _describe(
    path: Path | None, options: dict[str, Any], send: Callable[[str], None]
) -> dict[str, Any]:
    sheets: list[str] = []
    try:
        if path and excel.is_workbook(content := path.read_bytes()):
            sheets = excel.sheet_names(content)
        table = read_table(path, **options) if path else Sheet.of(load("penguins"))
        suggestions = suggest(table, send, label="" if path else "sex")
    except TableError as error:
        rows = _rows_in_question(path, options, error.lines) if path and error.lines else []
        return vars(error) | {"error": str(error), "sheets": sheets, "rows": rows}
    shown = sorted({*range(len(table))[:FIRST_ROWS], *range(len(table))[-LAST_ROWS:]})
    lines = table.lines or range(1, len(table) + 1)
    return suggestions | {
        "size": f"{counted(len(table))} and {counted(len(table.columns), 'column')}.",
        "notes": table.notes,
        "sheets": sheets,
        "names": list(table.columns),
        "rows": [(lines[row], table.row(row)) for row in shown],
        "script": SCRIPT,
    }


def _rows_in_question(path: Path, options: dict[str, Any], doubts: list[int]) -> list[Row]:
    """The file's first and last rows, and those in doubt, each after the line above it."""
    if excel.is_workbook(content := path.read_bytes()):
        rows = excel.rows(content, options.get("sheet"))
    else:
        encoding = options.get("encoding", "utf-8-sig")
        rows = TextFile(content, encoding, options.get("separator")).rows()
    shown, last = list[Row](), deque[Row](maxlen=LAST_ROWS)
    with suppress(TableError):  # A fault further down is reported when this one is settled.
        for count, row in enumerate(rows):
            last.append(row)
            if count < FIRST_ROWS or row.line in doubts[:MOST_DOUBTS]:
                shown += list(last)[-2:]
    return sorted({row.line: row for row in (*shown, *last)}.values())
