"""The Python side of the "Your data" page: describe a table, and run the analysis on it."""

import base64
import re
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from perceptron_core import Table, load
from perceptron_core.own import Sheet, read_csv
from perceptron_core.own.cells import UNKNOWN, loosely
from perceptron_core.own.examples import MOST_FEATURES, classes_in, counts_rows
from perceptron_core.tables import plain

from ..runtime.capture import MOST_CHARACTERS, capturing
from ..runtime.running import explain, run

MOST_CLASSES = 50
MOST_TABLE_ROWS = 200
HEADING = re.compile(r"^(?=## )", re.MULTILINE)
# The page writes the lines that set `table`, `features` and `data`. The workbench has the rest too.
SCRIPT = """\
from perceptron_core import averaged, confusion_table, load, plots, pocket, train
from perceptron_core.own import choose, read_csv, split

## The rows
table = None
features = None
data = None
print(data)

## Split and scale
rows = split(data, test_share=0.3, seed=0)
print(rows)
rows.scaling()

## Training
epochs = min(30, 1 + 250_000 // len(data.y))  # Fewer for a large table.
run = train(*rows.training, max_epochs=epochs, seed=0)
ending = "Converged" if run.converged else "Not converged"
print(f"{ending} after {run.epochs} epochs and {run.mistakes:,} updates.")

## Accuracy
best = pocket(run, most_rows=5000)
models = {"last": run.model, "pocket": best, "averaged": averaged(run)}
rows.accuracies(models)

## Confusion table of the averaged perceptron, on the test rows
model = models["averaged"]
X_test, y_test = rows.test
confusion_table(y_test, model.predict(X_test), classes=data.classes)

## Weights on the scaled features
fig = plots.weights({"averaged perceptron": model.weights}, data.features)
rows.weights(models)

## Boundary of the averaged perceptron, among test rows
fig = rows.boundary(model)
"""


def answer(job: dict[str, Any], send: Callable[[str], None]) -> dict[str, Any]:
    """`{table, options}` gives a description, and `{table, code}` gives `{sections, error}`.

    `table` is `{name, base64}`, or None for the penguins. `send` is told of each step.
    """
    with TemporaryDirectory() as folder, chdir(folder):
        if file := job["table"]:
            path = Path(Path(file["name"]).name)
            path.write_bytes(base64.b64decode(file["base64"]))
        if "code" in job:
            return _report(job["code"], send)
        try:
            send("Reading the table")
            sheet = read_csv(path, **job["options"]) if file else Sheet.of(load("penguins"))
        except ValueError as error:
            return {"error": str(error)}
    columns = []
    for place, name in enumerate(sheet.columns, start=1):
        send(f"Reading column {place} of {len(sheet.columns)}")
        columns.append(_describe(sheet, name))
    for column in [column for column in columns if column["suggested"]][MOST_FEATURES:]:
        column["suggested"] = False
    if not (labels := [c for c in columns if len(c["classes"]) > 1 or c["median"] is not None]):
        return {"error": "No column can be the label: it needs numbers, or from 2 to 50 classes."}
    return {
        "summary": " ".join([f"{len(sheet):,} rows and {len(columns):,} columns.", *sheet.notes]),
        "head": _cells(sheet.head()),
        "columns": columns,
        "labels": [column["name"] for column in labels],
        "label": max(reversed(labels), key=lambda column: len(column["classes"]) == 2)["name"],
        "script": SCRIPT,
    }


def _describe(sheet: Sheet, name: str) -> dict[str, Any]:
    """How a column could serve as the label or as a feature, and why it might not."""
    cells = sheet.columns[name]
    classes: Counter[str] = Counter()
    if len(set(cells)) <= MOST_CLASSES + 1:
        class_of = classes_in(cells)
        classes.update(class_of[cell] for cell in cells if cell)
    known = [item for item in classes.items() if loosely(item[0]) not in UNKNOWN]
    column = {"name": name, "classes": sorted(known if len(known) > 1 else classes.items())}
    try:
        values = sheet.numbers(name)
    except ValueError as error:
        return column | {"median": None, "remark": str(error), "suggested": False}
    missing = np.isnan(values).mean()
    remark = "Mostly missing." if missing > 0.5 else ""
    remark = "Looks like a row number or an ID." if counts_rows(name, values) else remark
    median = float(f"{np.nanmedian(values):.12g}")
    return column | {"median": median, "remark": remark, "suggested": not remark}


def _report(code: str, send: Callable[[str], None]) -> dict[str, Any]:
    """Run each `## ` section as a notebook runs a cell."""
    parts, sections, above = HEADING.split(code), [], ""
    names: dict[str, Any] = {"__name__": "__main__"}
    for number, part in enumerate(parts):
        title = part.partition("\n")[0][3:].strip() if number else ""
        send(f"Step {number} of {len(parts) - 1}: {title}" if number else "Starting")
        fault = ""
        with capturing() as captured:
            try:
                run(above + part, names, title or "your code", echo=True)
            except BaseException as error:
                fault = _explain(error)
        last, text = captured.last, captured.getvalue()
        table = _cells(last) if isinstance(last, Table) else None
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


def _explain(error: BaseException) -> str:
    """A fault in the table is a sentence. One in the code is a traceback."""
    source = Path(traceback.extract_tb(error.__traceback__)[-1].filename)
    about_the_table = isinstance(error, ValueError) and source.parent.name == "own"
    return str(error) if about_the_table else explain(error)


def _cells(table: Table) -> list[list[str]]:
    rows = [[plain(value) for value in row] for row in table.rows[:MOST_TABLE_ROWS]]
    more = [["…"] * len(table.headers)] if len(table.rows) > MOST_TABLE_ROWS else []
    return [table.headers, *rows, *more]
