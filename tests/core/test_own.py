"""Reading a table, choosing its columns and splitting it."""

import numpy as np
import pandas as pd
import pytest

from perceptron_core import Perceptron, averaged, plots, train
from perceptron_core.own import choose, read_csv, reading, split

CLEAN = "hours,income,passed\n5.1,2317,no\n7.25,980,yes\n-0.5,12000,yes\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
ROWS = [[5.1, 2317], [7.25, 980], [-0.5, 12000]]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_csv(path, **options)

    return read


def passed(table):
    return choose(table, ["hours", "income"], label="passed", positive="yes")


SAME_TABLE = {
    "clean": CLEAN,
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": SEMICOLONS,
    "quoted decimal commas": "".join(
        '"' + line.replace(";", '","') + '"\n' for line in SEMICOLONS.splitlines()
    ),
    "thousands commas": CLEAN.replace("2317", '"2,317"').replace("12000", '"12,000"'),
    "thousands points": SEMICOLONS.replace("2317", "2.317").replace("12000", "12.000"),
    "thousands spaces": SEMICOLONS.replace("12000", "12\u00a0000"),
    "true minus": CLEAN.replace("-", "−"),
    "blank rows": "\n" + CLEAN.replace("no\n", "no\n\n  \n,,\n") + ",,\n",
    "title": "Exam results\n\n" + CLEAN,
    "title with a comma": "Exam results, 2024\n" + SEMICOLONS,
    "padded title": "Exam results,,\nRows,3,\n,,\n" + CLEAN,
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "trailing commas below the header": CLEAN.replace("no\n", "no,\n").replace("yes\n", "yes,\n"),
    "spaces and case": CLEAN.replace(",", " , ").replace("hours", "Hours").replace("s\n-", "S\n-"),
    "footer": CLEAN + "Total,15297,\nSource: the register\n",
}


@pytest.mark.parametrize("variant", SAME_TABLE)
def test_a_table_as_people_save_it_gives_the_clean_result(read, variant):
    data = passed(read(SAME_TABLE[variant]))
    assert (data.X.tolist(), data.y.tolist()) == (ROWS, [0, 1, 1])
    assert str(data).startswith("3 rows kept, 0 dropped.")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace(".", ","), "Line 2 has 4 values, but the header on line 1 names 3.* comma"),
        (CLEAN.replace("5.1", "5").replace(".", ","), "Line 3 has 4 values.* on line 1 names"),
        (CLEAN.replace("7.25,980,yes", "7,25,980,"), "Line 3 has 4 values"),
        (CLEAN.replace("7.25,", ""), "Line 3 has 2 values"),
        (CLEAN.partition("\n")[2], "Line 1 holds numbers where the columns' names should be"),
        (CLEAN.replace("980", '"980'), "quotation marks from line 3"),
        (CLEAN.replace("980", "980 kr"), "On line 3, column 'income' holds '980 kr'"),
        (CLEAN.replace("980", "inf"), "'inf', which is not a plain number"),
        (CLEAN.replace("980", "1e999"), "too large"),
        (CLEAN.replace("7.25", '"7,25"'), "'7,25', and elsewhere '5.1': use one decimal mark"),
        ("hours;income;passed\n5;2,317;no\n7;980;yes", "line 2.* could be 2317 or 2.317"),
        ("hours,income,passed\n5,,no\n7,,yes", "'income' is empty"),
        ("hours,income,passed\n5,1,\n7,2,", "'passed' is empty"),
        ("hours,income,passed\n5,,no\n7,2,yes", "both classes.* 'income' is missing in 1 row"),
        (CLEAN.replace("yes", "ja"), "'passed' is never 'yes': it holds 'ja', 'no'"),
        (CLEAN.replace("income", "pay"), "No column is 'income': there are 'hours', 'pay'"),
        (CLEAN.replace("no", "nö").encode("cp1252"), "not UTF-8 text.* Windows-1252"),
        (CLEAN.encode("utf-16"), "utf-16"),
        ("Survey, 2024, final\n" + CLEAN, "Lines 1 and 2 both look like.* header_line to 2"),
        ("hours,income,passed\n", "no rows below"),
        ("hours income passed\n5 1 no", "only one column"),
        ("\n\n", "empty"),
    ],
)
def test_a_doubtful_table_names_the_cause(read, content, message):
    with pytest.raises(ValueError, match=message):
        passed(read(content))


def test_each_option_settles_its_doubt(read):
    assert read("a;b\n2,317;x", decimal=",").numbers("a").tolist() == [2.317]
    assert read("a;b\n2,317;x", decimal=".").numbers("a").tolist() == [2317]
    assert read("a,b\n2.317,x").numbers("a").tolist() == [2.317]
    assert read("größe,€\n1,2".encode("cp1252"), encoding="cp1252").head().headers == ["größe", "€"]
    assert list(read("2019,2020\n1,2", header_line=1).columns) == ["2019", "2020"]


def test_a_point_that_other_columns_settle_is_reported(read):
    table = read("day;income;passed\n31.12;3.690;no\n30.12;4.100;yes")
    assert "'3.690' was read as 3.69" in str(
        choose(table, "income", label="passed", positive="yes")
    )


def test_cells_stay_text_and_no_column_is_lost(read):
    assert read(",a,a\n007,<b>,=1+1").columns == {
        "column 1": ("007",),
        "a": ("<b>",),
        "a (column 3)": ("=1+1",),
    }


def test_the_limits(read, monkeypatch):
    monkeypatch.setattr(reading, "MOST_ROWS", 2)
    with pytest.raises(ValueError, match="The limit is 2 rows"):
        read(CLEAN + "\n" * 9)
    monkeypatch.setattr(reading, "MOST_BYTES", 10)
    with pytest.raises(ValueError, match="The file is over"):
        read(CLEAN)


@pytest.mark.parametrize(
    ("cells", "choice", "labels"),
    [
        (["90", "", "120", "100"], {"above": 100}, [0, None, 1, 0]),
        (["None", "Mild", "None"], {"positive": "Mild"}, [0, 1, 0]),
        (["None", "Mild", "Bad"], {"positive": "None"}, [1, 0, 0]),
        (["0", "1", "1.0"], {"positive": "1"}, [0, 1, 1]),
        (["0", "1", "1.0"], {"positive": 1}, [0, 1, 1]),
        (["TRUE", "", "false", "True"], {"positive": True}, [1, None, 0, 1]),
        (["male", "NA", "female", "Male"], {"positive": "male"}, [1, None, 0, 1]),
        (["+", "-", "NA", "-"], {"positive": "+"}, [1, 0, None, 0]),
        (["EU", "NA", "EU"], {"positive": "EU"}, [1, 0, 1]),
        (["EU", "NA", "AS"], {"positive": "EU", "negative": ["NA", "AS"]}, [1, 0, 0]),
        (["a", "b", "c"], {"positive": "a", "negative": "c"}, [1, None, 0]),
        (["AA", "Aa", "aa"], {"positive": "Aa"}, [0, 1, 0]),
    ],
)
def test_labels(read, cells, choice, labels):
    table = read("x,answer\n" + "".join(f"{row},{cell}\n" for row, cell in enumerate(cells)))
    data = choose(table, "x", label="answer", **choice)
    kept = {row: label for row, label in enumerate(labels) if label is not None}
    assert dict(zip(data.X[:, 0], data.y, strict=True)) == kept
    assert f"{len(kept)} rows kept, {labels.count(None)} dropped." in str(data)


def test_a_dataframe_with_gaps():
    answers = pd.array([True, None, False, True], dtype="boolean")
    data = choose(
        pd.DataFrame({"x": [0.5, 1, 2, np.nan], "y": answers}), "x", label="y", positive=1
    )
    assert (data.X.tolist(), data.y.tolist()) == ([[0.5], [2]], [1, 0])


@pytest.mark.parametrize(
    ("name", "values", "warned"),
    [
        ("n", range(1, 11), True),
        ("n", [3, 9, 0, 1, 7, 11, 2, 5, 6, 4], True),
        ("Student ID", range(1000, 2000, 100), True),
        ("StudentID", range(1000, 2000, 100), True),
        ("paid", range(1000, 2000, 100), False),
        ("n", [1, 2, 3, 4, 5] * 2, False),
    ],
)
def test_a_row_number_is_pointed_out(name, values, warned):
    data = choose({name: values, "y": [0, 1] * 5}, name, label="y", positive=1)
    assert ("looks like a row number" in str(data)) == warned


def test_scaling_comes_from_the_training_rows_and_a_constant_gets_no_weight():
    table = {"x": [1, 3] * 7 + [10] * 6, "same": [0.1] * 20, "y": [0, 1] * 10}
    rows = split(choose(table, ["x", "same"], label="y", positive=1), seed=None)
    assert rows.training[0].tolist() == [[-1, 0], [1, 0]] * 7
    assert rows.test[0].tolist() == [[8, 0]] * 6
    assert rows.scaling().rows[0] == ["x", 1, 3, 2, 1]
    assert averaged(train(*rows.training)).weights[1] == 0
    assert "'same' is the same in every training row" in str(rows)


def test_the_baseline_comes_from_the_training_rows():
    table = {"x": [0, 0, 0, 1, 1, 1, 1, 0, 0, 1], "y": [0, 0, 1, 1, 1, 1, 1, 0, 0, 1]}
    rows = split(choose(table, "x", label="y", positive=1), seed=None)
    assert rows.accuracies({"sign": Perceptron([1], 0)}).rows == [
        ["baseline", "71.4%", "33.3%"],
        ["sign", "85.7%", "100.0%"],
    ]


@pytest.mark.parametrize("seed", range(5))
def test_a_class_too_rare_to_split(seed):
    data = choose({"x": range(20), "y": ["rare"] + ["usual"] * 19}, "x", label="y", positive="rare")
    with pytest.raises(ValueError, match=r"'rare' has 1 of the 20 rows.* too few to split"):
        split(data, seed=seed)


@pytest.mark.parametrize("weights", [[-2], [1, -2], [0.5, -3, 1, 2], [0, 1, 0]])
def test_the_drawn_boundary_gives_each_row_the_models_net_input(weights, monkeypatch):
    rng, names = np.random.default_rng(0), list("abcd")[: len(weights)]
    table = {name: rng.normal(size=40) for name in names} | {"y": [0, 1] * 20}
    rows, model = split(choose(table, names, label="y", positive=1)), Perceptron(weights, 0.4)
    monkeypatch.setattr(plots, "boundary", lambda flat, X, y, **names: flat.net_input(X))
    assert rows.boundary(model) == pytest.approx(rows.test[0] @ weights + 0.4)
