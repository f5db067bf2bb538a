"""The Python side of the "Your data" page: describe a table, and run the analysis on it."""

import shutil
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from perceptron_core import load
from perceptron_core.own import Sheet, TableError, excel, read_table
from perceptron_core.own.messages import counted

from .report import cells_of, report
from .script import SCRIPT
from .suggestions import suggest

__all__ = ["SCRIPT", "answer"]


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
        sheets = _sheet_names(path) if path else []
        table = read_table(path, **options) if path else Sheet.of(load("penguins"))
        suggestions = suggest(table, send, label=None if path else "sex")
    except TableError as error:
        return {"error": str(error), "option": error.option, "sheets": sheets}
    return suggestions | {
        "size": f"{counted(len(table))} and {counted(len(table.columns), 'column')}.",
        "notes": table.notes,
        "sheets": sheets,
        "head": cells_of(table.head()),
        "script": SCRIPT,
    }


def _sheet_names(path: Path) -> list[str]:
    content = path.read_bytes()
    return excel.sheet_names(content) if excel.is_workbook(content) else []
