"""The page's Python and the workbench, on the same file."""

import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from perceptron_course.your_data import SCRIPT, answer

NOTEBOOK = json.loads((Path(__file__).parents[2] / "docs/workbench.ipynb").read_text("utf-8"))
CELLS = ["".join(cell["source"]) for cell in NOTEBOOK["cells"] if cell["cell_type"] == "code"]
X = np.random.default_rng(1).integers(0, 100, (60, 2)) / [10, 1]
Y = (X @ [10, 1] + np.random.default_rng(2).normal(0, 25, 60) > 100).astype(int)
TEXT = "id;hours;income;passed;name\n" + "".join(
    f"{row};{hours};{income:g};{['no', 'yes'][label]};N{row}\n".replace(".", ",")
    for row, ((hours, income), label) in enumerate(zip(X, Y, strict=True))
)
CODE = (
    SCRIPT.replace("table = None", 'table = read_table("mine.csv")')
    .replace("features = None", 'features = ["hours", "income"]')
    .replace("data = None", 'data = choose(table, features, label="passed", positive="yes")')
)


@pytest.fixture
def ask(tmp_path):
    def ask(text=TEXT, send=lambda step: None, **job):
        (upload := tmp_path / "upload").write_text(text, "utf-8")
        return answer({"table": "mine.csv", "upload": str(upload), "options": {}} | job, send)

    return ask


def columns_of(reply):
    return {column["name"]: column for column in reply["columns"]}


def as_text(**columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def test_the_workbench_runs_the_pages_analysis():
    lines = [line for line in SCRIPT.splitlines() if line and not line.startswith("## ")]
    shared = [line for line in lines if not line.endswith("= None")]
    assert [line for cell in CELLS for line in cell.splitlines() if line in shared] == shared


def test_the_accuracies_are_those_of_a_plain_loop(ask):
    seen, hidden = np.split(np.random.default_rng(0).permutation(60), [42])
    rows = np.c_[(X - X[seen].mean(axis=0)) / X[seen].std(axis=0), np.ones(60)]
    held, rng = [np.zeros(3)], np.random.default_rng(0)
    for row in np.concatenate([seen[rng.permutation(42)] for _ in range(30)]):
        held.append(held[-1] + (Y[row] - (rows[row] @ held[-1] > 0)) * rows[row])

    def score(w, part):
        return np.mean((rows[part] @ w > 0) == Y[part])

    expected = {
        "baseline": [0, 0, Y[seen].mean() - 0.5],
        "last": held[-1],
        "pocket": max(held, key=lambda w: score(w, seen)),
        "averaged": np.mean(held[1:], axis=0),
    }
    steps = []
    reply = ask(code=CODE, send=steps.append)
    sections = {section["title"].split()[0]: section for section in reply["sections"]}
    assert sections["Accuracy"]["table"][1:] == [
        [name, f"{score(w, seen):.1%}", f"{score(w, hidden):.1%}"] for name, w in expected.items()
    ]
    assert [len(sections[name]["charts"]) for name in ("Weights", "Boundary")] == [1, 1]
    assert "Step 3 of 8: Training" in steps


def test_the_first_choices_are_sensible(ask):
    reply = ask()
    assert reply["label"] == "passed"
    columns = columns_of(reply)
    assert [name for name in columns if columns[name]["suggested"]] == ["hours", "income", "passed"]
    assert "row number" in columns["id"]["remark"]
    assert columns["passed"]["classes"] == [("no", 60 - Y.sum()), ("yes", Y.sum())]


@pytest.mark.parametrize(
    ("old", "new", "beginning"),
    [
        ('"yes"', '"Ja"', "'passed' is never 'Ja'"),
        (
            "max_epochs=epochs",
            "max_epochs=epoch",
            'Traceback (most recent call last):\n  File "Training", line 17',
        ),
    ],
)
def test_a_fault_in_the_table_is_a_sentence_and_one_in_the_code_has_its_line(
    ask, old, new, beginning
):
    assert ask(code=CODE.replace(old, new))["error"].startswith(beginning)


SIZES, TWO, OTHER_TWO, THREE = np.arange(12) / 4, [0, 1] * 6, [0, 0, 1] * 4, [1, 2, 3, 3] * 3


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"size": SIZES, "Survived": TWO, "class": THREE, "alone": OTHER_TWO}, "Survived"),
        ({"size": SIZES, "is_fraud": TWO, "abroad": OTHER_TWO}, "is_fraud"),
        ({"size": SIZES, "kind": THREE}, "kind"),
        ({"size": SIZES, "sex": TWO, "sick": OTHER_TWO}, "sick"),
        ({"a": TWO, "b": OTHER_TWO, "y": TWO}, "y"),
        ({"size": SIZES, "sex": TWO, "kind": THREE}, ""),
        ({"size": SIZES, "sex": TWO, "price": SIZES * 3}, ""),
        ({"size": SIZES, "edible": TWO, "bruises": OTHER_TWO, "habitat": THREE}, ""),
        ({"size": SIZES, "class": THREE, "happy": TWO}, ""),
        ({"size": SIZES, "default": TWO, "y": OTHER_TWO}, ""),
    ],
)
def test_the_default_label(ask, columns, label):
    assert ask(as_text(**columns))["label"] == label


@pytest.mark.parametrize(
    ("name", "values", "warned"),
    [
        ("n", range(1, 61), True),
        ("hours", range(1, 11), False),
        ("age", range(60, 20, -2), False),
        ("No.", range(1, 11), True),
        ("patient_id", [7, 7, 8, 8, 9, 9], True),
        ("body mass index", [20, 31, 25, 22], False),
        ("Student ID", range(1000, 2000, 100), True),
        ("StudentID", range(1000, 2000, 100), True),
        ("paid", range(1000, 2000, 100), False),
        ("n", [1, 2, 3, 4, 5] * 2, False),
    ],
)
def test_a_row_number_is_pointed_out(ask, name, values, warned):
    reply = ask(as_text(**{name: values, "y": np.arange(len(values)) % 2}))
    assert ("Looks like a row number" in columns_of(reply)[name]["remark"]) == warned


def test_a_question_comes_with_the_rows_around_it(ask):
    lines = TEXT.splitlines(keepends=True)
    reply = ask("".join([*lines[:29], "Subtotal;1;2;;\n", *lines[29:]]))
    assert (reply["option"], reply["lines"]) == ("skip_lines", [30])
    assert [line for line, _ in reply["rows"]] == [1, 2, 3, 4, 5, 29, 30, 58, 59, 60, 61, 62]


@pytest.mark.parametrize(("rows", "epochs"), [(60, 30), (8333, 30), (100_000, 2), (250_000, 1)])
def test_training_visits_at_most_250_000_examples(rows, epochs):
    (line,) = [line for line in SCRIPT.splitlines() if line.startswith("epochs =")]
    exec(line, names := {"data": SimpleNamespace(y=range(rows))})
    assert names["epochs"] == epochs


def test_the_default_class_is_never_empty(ask):
    columns = columns_of(ask(as_text(score=[*range(1, 6), *[9] * 7], kind=THREE)))
    assert columns["kind"]["positive"] == "3"
    assert (columns["score"]["positive"], columns["score"]["threshold"]) == ("", 5)


def test_what_starts_unticked(ask):
    alive = ["", *(["no", "yes"] * 6)[1:]]
    patients, deck = np.arange(12) // 2, [1.5, 2.5, *[""] * 10]
    text = as_text(patient_id=patients, hours=range(1, 13), deck=deck, alive=alive, label=TWO)
    columns = columns_of(ask(text))
    assert [name for name in columns if not columns[name]["suggested"]] == ["patient_id", "deck"]
    copies = [name for name in columns if columns[name]["copies"] == columns["label"]["copies"]]
    assert copies == ["alive", "label"]
