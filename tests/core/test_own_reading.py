"""Reading a table from a file."""

import io
import random
import zipfile

import numpy as np
import openpyxl
import pytest

from perceptron_core.own import (
    TableError,
    cells,
    choose,
    excel,
    read_csv,
    read_table,
    reading,
    rows,
)

CLEAN = "hours,income,passed\n5.1,2317,no\n7.25,980,yes\n-0.5,12000,yes\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
ROWS = [[5.1, 2317], [7.25, 980], [-0.5, 12000]]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, **options)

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
    "padded note below totals": CLEAN + "Summe,15297,\n,,\nSource: the register,,\n",
    "note in two cells": CLEAN + "Source:,the register,\n",
    "aligned": "hours  income passed\n  5.1    2317     no\n 7.25  980 yes \n-0.5 12000 yes\n",
    "aligned with tabs": CLEAN.replace(",", "\t").replace("\t980", "\t\t980"),
    "spaces and decimal commas": SEMICOLONS.replace(";", " "),
    "R": '"hours" "income" "passed"\n"1" 5.1 2317 "no"\n"2" 7.25 980 "yes"\n"3" -.5 12e3 "yes"\n',
    "semicolons after commas": CLEAN.replace("\n", ";;\n"),
    "apostrophes": CLEAN.replace("no", "'no'").replace("yes", "'yes'").replace("hours", "'hours'"),
    "currency": CLEAN.replace("2317", '"$2,317.00"').replace("980", "$ 980"),
    "euros": SEMICOLONS.replace("2317", "2.317,00 €").replace("-0,5", "(0,5)"),
    "percent": CLEAN.replace("5.1", "510%").replace("7.25", "725 %").replace("-0.5", "-50%"),
}


@pytest.mark.parametrize("variant", SAME_TABLE)
def test_a_table_as_people_save_it_gives_the_clean_result(read, variant):
    data = passed(read(SAME_TABLE[variant]))
    assert (data.X.tolist(), data.y.tolist()) == (ROWS, [0, 1, 1])
    assert str(data).startswith("3 rows kept, 0 dropped.")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace(".", ","), "Line 2 has 4 values, but the table .* line 1 has 3 col.* comma"),
        (CLEAN.replace("5.1", "5").replace(".", ","), "Line 3 has 4 values.* on line 1 has 3"),
        (CLEAN.replace("7.25,980,yes", "7,25,980,"), "Line 3 has 4 values"),
        (CLEAN.replace("7.25,", ""), "Line 3 has 2 values"),
        ("0,1,2\n5.1,2317,0\n7,980,1", "Line 1 could hold the column names or the first example"),
        ("land,2020,2021\nA,5,1\nB,7,2", "Line 1 could hold"),
        ("red,small\nblue,big\ngreen,huge", "Set header_line to 1 if these are names, or to 0"),
        (CLEAN.replace("980", "€980").replace("2317", "$2317"), "use one unit"),
        (CLEAN.replace("5.1", "5.1%"), "'7.25', and elsewhere '5.1%': use one unit"),
        (b"\xd0\xcf\x11\xe0 and so on", "old .xls file"),
        (b"PK\x03\x04 and so on", "damaged, or is not an .xlsx"),
        (CLEAN.replace("980", '"980'), "quotation marks from line 3"),
        (CLEAN.replace("980", "980 kr"), "On line 3, column 'income' holds '980 kr'"),
        (CLEAN.replace("980", "inf"), "'inf', which is not a number"),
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
        ("hours\n5\n7", "only one column"),
        ("\n\n", "empty"),
    ],
)
def test_a_doubtful_table_names_the_cause(read, content, message):
    with pytest.raises(TableError, match=message):
        passed(read(content))


def test_each_option_settles_its_doubt(read):
    assert read("a;b\n2,317;x", decimal=",").numbers("a").tolist() == [2.317]
    assert read("a;b\n2,317;x", decimal=".").numbers("a").tolist() == [2317]
    assert read("a,b\n2.317,x").numbers("a").tolist() == [2.317]
    assert read("größe,€\n1,2".encode("cp1252"), encoding="cp1252").head().headers == ["größe", "€"]
    assert list(read("2019,2020\n1,2", header_line=1).columns) == ["2019", "2020"]
    assert read("a,b\nc,d", header_line=0).columns["column 2"] == ("b", "d")
    assert read("a:b\n1:2", separator=":").numbers("b").tolist() == [2]
    assert read_csv is read_table


def test_a_point_that_other_columns_settle_is_reported(read):
    table = read("day;income;passed\n31.12;3.690;no\n30.12;4.100;yes")
    assert "'3.690' was read as 3.69" in str(
        choose(table, "income", label="passed", positive="yes")
    )


def test_cells_stay_text_and_no_column_is_lost(read):
    assert read(",a,a\n007,<b>,=1+1", header_line=1).columns == {
        "column 1": ("007",),
        "a": ("<b>",),
        "a (column 3)": ("=1+1",),
    }


def test_the_limits(read, monkeypatch):
    with pytest.raises(TableError, match="The limit is 1,000 columns"):
        read("1," * 1500 + '1\n"an unclosed quotation mark, which is never reached')
    monkeypatch.setattr(rows, "MOST_ROWS", 2)
    with pytest.raises(TableError, match="The limit is 2 rows"):
        read(CLEAN + "\n" * 9)
    monkeypatch.setattr(reading, "MOST_BYTES", 10)
    with pytest.raises(TableError, match="The file is over"):
        read(CLEAN)


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ({"encoding": "ansii"}, "no text encoding called 'ansii'.* \"cp1252\""),
        ({"encoding": "hex"}, "no text encoding"),
        ({"encoding": None}, "encoding must be"),
        ({"separator": "tab"}, "one character"),
        ({"header_line": "1"}, "whole number"),
        ({"header_line": 9}, "no row begins"),
        ({"sheet": "Sheet1"}, "no sheets"),
    ],
)
def test_a_wrong_option_is_named(read, option, message):
    with pytest.raises(TableError, match=message):
        read(CLEAN, **option)


@pytest.mark.parametrize(
    "text",
    [
        "3.6,8.6,0\n4.5,8.1,0\n-1,2,1\n",
        "?,8.6,a\n4.5,8.1,a\n-1,2,b\n",
        "?,?,a\n4.5,8.1,a\n-1,2,b\n",
        "1.5,8.6,\n4.5,8.1,7\n-1,2,\n",
        "red,small,ripe\nblue,big,raw\nred,big,ripe\nblue,small,raw\n",
    ],
)
def test_without_a_header_the_first_row_is_an_example(read, text):
    table = read(text)
    assert table.head(9).rows == [line.split(",") for line in text.splitlines()]
    assert list(table.columns) == ["column 1", "column 2", "column 3"]


def test_names_above_text_are_found(read):
    table = read("colour,size,state\n" + "red,small,ripe\nblue,big,raw\n" * 3)
    assert (list(table.columns), len(table)) == (["colour", "size", "state"], 6)


# The hours sum to 21 and average 3.5. The points sum to 165 and average 27.5.
MARKS = "name,hours,points\nA,1,10\nB,6,45\nC,2,15\nD,5,40\nE,3,20\nF,4,35\n"


@pytest.mark.parametrize(
    "footer",
    [
        ",21,165",
        "Summe,21,165",
        "Class total,21,165",
        "Razem,,165",
        "Average,3.5,27.5",
        "Total,21,165\nAverage,3.5,28\nMax,6,45",
        "Höchstwert,6,45\nSumme,21,165",
        "Results,,\nSumme,21,165\nSource: survey,,",
    ],
)
@pytest.mark.parametrize("at_once", [3, 1000])
def test_summary_rows_are_skipped_and_named(read, footer, at_once, monkeypatch):
    monkeypatch.setattr(reading, "CELLS_AT_ONCE", at_once)
    monkeypatch.setattr(reading, "LAST_ROWS", 5 if at_once == 3 else 40)
    reading._read.cache_clear()
    table = read(MARKS + footer)
    assert table.columns["name"] == tuple("ABCDEF")
    lines = range(8, 9 + footer.count("\n"))
    assert [note.split(",")[0] for note in table.notes] == [f"Line {line}" for line in lines]
    assert all("was skipped" in note for note in table.notes)


@pytest.mark.parametrize(
    ("last", "warned"),
    [("G,6,45", False), ("G,21,30", False), ("G,4,", False), ("Total,2,9", True)],
)
def test_an_example_that_resembles_a_summary_is_kept(read, last, warned):
    table = read(MARKS + last)
    assert len(table) == 7
    assert [note.startswith("Warning: Line 8") for note in table.notes] == [True] * warned


def test_a_formula_error_is_a_missing_value(read):
    assert "2 rows kept, 1 dropped" in str(passed(read(CLEAN.replace("980", "#DIV/0!"))))


def test_a_column_read_at_once_matches_its_cells_read_one_by_one():
    rng = random.Random(0)
    for _ in range(3000):
        cell = "".join(rng.choices("0123456789" * 2 + "+-eE., ", k=rng.randint(1, 6))).strip()
        for mark in ".,":
            column, value = cells.numbers(cell, mark), cells.number(cell, mark)
            if value is None:
                assert column is None or (cells.is_missing(cell) and np.isnan(column[0])), cell
            else:
                assert column.tolist() == [value], cell


@pytest.fixture
def workbook():
    book = openpyxl.Workbook()
    book.active.title = "About"
    book.active.append(["An exam"])
    marks = book.create_sheet("Marks")
    for row in [["Results"], [], ["hours", "income", "passed"], [5.1, 2317, False]]:
        marks.append([None, *row])
    for row in [[7.25, 980, True], [-0.5, "12000", True], [1, "#DIV/0!", True], [2.317]]:
        marks.append([None, *row])
    other = book.create_sheet("Other")
    for row in [["a", "b"], [2.317, "1,5"]]:
        other.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def test_a_workbook(read, workbook):
    data = passed(read(workbook))
    assert (data.X.tolist(), data.y.tolist()) == (ROWS, [0, 1, 1])
    assert "This is the sheet 'Marks'. The file also has 'About', 'Other'." in str(data)
    other = read(workbook, sheet="Other")
    assert [other.numbers(name).tolist() for name in "ab"] == [[2.317], [1.5]]
    with pytest.raises(TableError, match="No sheet is called 'x': there are 'About'"):
        read(workbook, sheet="x")


def test_a_workbook_that_unpacks_to_too_much_is_refused(read, workbook, monkeypatch):
    monkeypatch.setattr(excel, "MOST_UNPACKED_BYTES", 1_000_000)
    with zipfile.ZipFile(content := io.BytesIO(workbook), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(1_000_000))
    with pytest.raises(TableError, match="over 1 MB when unpacked"):
        read(content.getvalue())


def test_gaps_side_by_side_keep_their_rows():
    column = cells.pack(["", "", "", "1", "NA", "NA", "?", "NA", "2", ""])
    assert np.flatnonzero(~np.isnan(cells.numbers(column, "."))).tolist() == [3, 8]
