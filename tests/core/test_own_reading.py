"""Reading a table from a file."""

import io
import random
import re
import zipfile

import numpy as np
import openpyxl
import pytest

from perceptron_core.own import TableError, cells, choose, excel, read_table, reading

CLEAN = "hours,income,passed\n5.1,2317,no\n7.25,980,yes\n-0.5,12000,yes\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
ALIGNED_WITH_TABS = CLEAN.replace(",", "\t").replace("\t980", "\t\t980")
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
    "thousands commas": CLEAN.replace("2317", '"2,317.0"').replace("12000", '"12,000"'),
    "thousands points": SEMICOLONS.replace("2317", "2.317,0").replace("12000", "12.000"),
    "thousands spaces": SEMICOLONS.replace("12000", "12\u00a0000"),
    "true minus": CLEAN.replace("-", "−"),
    "blank rows": "\n" + CLEAN.replace("no\n", "no\n\n  \n,,\n") + ",,\n",
    "title": "Exam results\n\n" + CLEAN,
    "title with a comma": "Exam results, 2024\n" + SEMICOLONS,
    "padded title": "Exam results,,\nRows,3,\n,,\n" + CLEAN,
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "trailing commas below the header": CLEAN.replace("no\n", "no,\n").replace("yes\n", "yes,\n"),
    "spaces and case": CLEAN.replace(",", " , ").replace("hours", "Hours").replace("s\n-", "S\n-"),
    "total": CLEAN + "11.85,15297,Total\n",
    "aligned": "hours  income passed\n  5.1    2317     no\n 7.25  980 yes \n-0.5 12000 yes\n",
    "spaces and decimal commas": SEMICOLONS.replace(";", " "),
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
        (CLEAN.replace(".", ","), "Line 2 has 4 values, but the table .* line 1 has 3 col.* 5,1"),
        (CLEAN.replace("5.1", "5").replace(".", ","), "Line 3 has 4 values.* on line 1 has 3"),
        (CLEAN.replace("7.25,980,yes", "7,25,980,"), "Line 3 has 4 values"),
        (CLEAN.replace("7.25,", ""), "Line 3 has 2 values"),
        (ALIGNED_WITH_TABS, 'Line 3 has 4 values.* set separator to " "'),
        ('"hours" "passed"\n"1" 5.1 "no"\n"2" 7.25 "yes"\n', "3 values.* Is a name missing?"),
        ("0,1,2\n5.1,2317,0\n7,980,1", "Line 1 could be the column names, a title or the first"),
        ("land,2020,2021\nA,5,1\nB,7,2", "Line 1 could be"),
        ("red,small\nblue,big\ngreen,huge", "Set header_line to the line with the names, or to 0"),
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
        (CLEAN.replace("no", "nö").encode("cp1252"), "cannot be read as UTF-8 text.* Windows-1252"),
        (CLEAN.encode("utf-16"), "utf-16"),
        (CLEAN.encode("utf-16-le"), "utf-16"),
        ("Survey, 2024, final\n" + CLEAN, "Line 1 could be .* a title.* header_line"),
        ("hours,income,passed\n", "no rows below"),
        ("% Marks\n@RELATION marks\n@attribute a real\n@data\n1,2\n", "an ARFF file"),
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
    assert passed(read(ALIGNED_WITH_TABS, separator=" ")).X.tolist() == ROWS


def test_dates_in_another_column_do_not_settle_a_point(read):
    table = read("day;income;passed\n31.12;3.690;no\n30.12;4.100;yes")
    with pytest.raises(TableError, match=r"'3.690', which could be 3.69 or 3690"):
        table.numbers("income")


def test_a_percentage_is_the_nearest_float(read):
    table = read("share,tenths\n" + "".join(f"{n // 10}.{n % 10}%,{n}\n" for n in range(1000)))
    assert table.numbers("share").tolist() == [n / 1000 for n in range(1000)]
    assert choose(table, "tenths", label="share", above=0.011).y.sum() == 988


def test_none_is_missing_among_numbers_and_an_answer_among_words(read):
    table = read("age,pain,ill\n30,yes,a\n41,none,b\nnone,none,a\n52,None,b\n")
    data = choose(table, ["age", "pain"], label="ill", positive="b")
    assert data.features == ("age", "pain = none")
    assert data.X.tolist() == [[30, 0], [41, 1], [52, 1]]


def test_cells_stay_text_and_no_column_is_lost(read):
    assert read(",a,a\n007,<b>,=1+1", header_line=1).columns == {
        "column 1": ("007",),
        "a": ("<b>",),
        "a (column 3)": ("=1+1",),
    }


def test_the_limits(read, monkeypatch):
    with pytest.raises(TableError, match="The limit is 1,000 columns"):
        read("1," * 1500 + '1\n"an unclosed quotation mark, which is never reached')
    monkeypatch.setattr(reading, "MOST_ROWS", 2)
    with pytest.raises(TableError, match="The limit is 2 rows"):
        read(CLEAN + "\n" * 9)
    monkeypatch.setattr(reading, "MOST_BYTES", 10)
    with pytest.raises(TableError, match="The file is over"):
        read(CLEAN)


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ({"encoding": "ansii"}, 'cannot be read as ANSII text.* "cp1252"'),
        ({"encoding": "hex"}, "cannot be read as HEX text"),
        ({"encoding": None}, "encoding must be"),
        ({"separator": "tab"}, "one character"),
        ({"header_line": "1"}, "whole number"),
        ({"header_line": 9}, "No row begins"),
        ({"last_line": 2.5}, "last_line must be a whole number"),
        ({"last_line": 0}, "empty.* below line 0"),
        ({"skip_lines": "2 to 4"}, "skip_lines must be a list"),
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
        "sunny,,no\nrainy,3,yes\nsunny,4,no\n",
        "red,small,ripe\nblue,big,raw\nred,big,ripe\nblue,small,raw\n",
    ],
)
def test_without_a_header_the_first_row_is_an_example(read, text):
    table = read(text)
    assert table.head(9).rows == [line.split(",") for line in text.splitlines()]
    assert list(table.columns) == ["column 1", "column 2", "column 3"]


def test_names_above_text_are_found(read):
    table = read("colour,size,state\n" + "red,small,ripe\nblue,big,raw\n" * 7)
    assert (list(table.columns), len(table)) == (["colour", "size", "state"], 14)


# The hours sum to 21 and average 3.5. The points sum to 165 and average 27.5.
MARKS = "name,hours,points\nA,1,10\nB,6,45\nC,2,15\nD,5,40\nE,3,20\nF,4,35\n"


@pytest.mark.parametrize("total", [",21,165", "Summe,21,165", "Class total,21,165", "Total,,165"])
def test_a_plain_row_of_sums_is_skipped_and_named(read, total):
    table = read(MARKS + total)
    assert table.columns["name"] == tuple("ABCDEF")
    assert table.notes == ["Line 8 was skipped: it holds the sums of the columns."]
    assert len(read(MARKS + total, last_line=8)) == 7


def question(read, content, **options):
    with pytest.raises(TableError) as caught:
        read(content, **options)
    error = caught.value
    assert error.option in str(error)
    assert f"Line {error.lines[0]} " in str(error)
    return error.option, error.lines


@pytest.mark.parametrize(
    "footer",
    [
        "Razem,,165",
        "Gesamt,21,4.9",
        "Total,2,9",
        "Max,4,7",
        "G,3+,4",
        "Mittelwert,3.5,28",
        "Total,21,165\nAverage,3.5,28\nMax,6,45",
        "Results,,\nSumme,21,165\nSource: survey,,",
        "Source:,the register,",
        "Source: the register",
    ],
)
def test_a_last_row_that_may_be_no_example_is_asked_about(read, footer):
    last = 8 + footer.count("\n")
    assert question(read, MARKS + footer) == ("last_line", [last])
    assert read(MARKS + footer, last_line=7).columns["name"] == tuple("ABCDEF")
    if "," in footer:
        assert len(read(MARKS + footer, last_line=last, skip_lines=[])) == last - 1


@pytest.mark.parametrize("last", ["G,6,45", "G,4,", "G,,7"])
def test_an_example_that_resembles_a_summary_is_kept(read, last):
    table = read(MARKS + last)
    assert (len(table), table.notes) == (7, [])


def test_rows_with_a_time_and_gaps_are_all_kept(read):
    rows = [f"2024-01-05 09:{n:02},{n % 7},,,{['no', 'yes'][n % 2]}\n" for n in range(60)]
    assert len(read("time,hours,comment,extra,passed\n" + "".join(rows))) == 60


@pytest.mark.parametrize("name", ["Subtotal", "Total for north", "Zwischensumme", ""])
def test_subtotals_are_asked_about(read, name):
    group = "A,4,30\nB,6,45\nC,5,35\n"
    text = f"name,hours,points\n{group}{name},15,110\n{group}{name},15,110\n{group}"
    assert question(read, text) == ("skip_lines", [5, 9])
    assert read(text, skip_lines=[5, 9]).columns["name"] == tuple("ABC" * 3)
    kept = read(text, skip_lines=[])
    assert len(kept) == 11
    assert "[5, 9]. They were kept." in kept.notes[0]


def test_two_tables_joined_with_their_names_are_asked_about(read):
    assert question(read, MARKS * 2, header_line=1) == ("skip_lines", [8])


def test_a_second_header_is_asked_about(read):
    text = "id,tea,milk\n,Response,Response\n1,yes,no\n2,no,no\n3,yes,yes\n"
    assert question(read, text) == ("skip_lines", [2])
    assert read(text, skip_lines=[2]).columns["tea"] == ("yes", "no", "yes")


@pytest.mark.parametrize(
    "first", ["Anna,2,,", "Anna,,,", "Anna,3+,4,1", "Country,2018,2019,2021", "Anna,NA,NA,NA"]
)
def test_a_first_row_that_may_be_names_is_asked_about(read, first):
    text = f"{first}\nBo,0.5,0.25,0.75\nCy,0.25,0.5,0.5\nDi,0.125,0.5,0.25\n"
    assert question(read, text) == ("header_line", [1])
    assert read(text, header_line=0, skip_lines=[]).row(0) == first.split(",")


def random_column(rng, count):
    words = ["Max", "Min", "Total", "Sum", "Average", "Anna", "Note: late", "a", "b", "none"]
    categories = rng.sample(words, rng.randint(2, 4))
    value = rng.choice(
        [
            lambda: str(rng.randint(0, 9)),
            lambda: f"{rng.lognormvariate(2, 1):.1f}",
            lambda: rng.choice(["0", "1", "2", "3+"]),
            lambda: rng.choice(["yes", "no"]),
            lambda: rng.choice(categories),
            lambda: f"{rng.choice(words)} {rng.randint(1, 999)}",
            lambda: f"2024-01-05 09:{rng.randint(10, 59)}",
        ]
    )
    gaps = rng.choice([0, 0, 0.1, 0.7])
    return [rng.choice(["", "", "NA"]) if rng.random() < gaps else value() for _ in range(count)]


def test_true_examples_are_read_whole_or_asked_about(read):
    rng, unasked = random.Random(0), 0
    for _ in range(1000):
        count, width = rng.randint(3, 20), rng.randint(1, 4)
        labels = rng.choices(rng.choice([["0", "1"], ["no", "yes"]]), k=count)
        table = list(zip(*(random_column(rng, count) for _ in range(width)), labels, strict=True))
        names = rng.sample(["name", "2019", "2020", "Total", "hours", "max", "Q1"], width)
        header = [[*names, "passed"]] * rng.randint(0, 1)
        text = "".join(",".join(row) + "\n" for row in [*header, *table])
        answers = {"header_line": len(header), "last_line": count + len(header), "skip_lines": []}
        options = {}
        while True:
            try:
                result = read(text, **options)
                break
            except TableError as error:
                assert error.option in answers.keys() - options.keys(), text
                options[error.option] = answers[error.option]
        assert result.columns[list(result.columns)[-1]] == tuple(labels), text
        unasked += not options
    assert unasked > 150  # Always asking would pass too, and help nobody.


def test_a_formula_error_is_a_missing_value(read):
    assert "2 rows kept, 1 dropped" in str(passed(read(CLEAN.replace("980", "#DIV/0!"))))


def test_a_column_read_at_once_matches_its_cells_read_one_by_one():
    rng = random.Random(0)
    for _ in range(3000):
        cell = "".join(rng.choices("0123456789" * 2 + "+-eE., ", k=rng.randint(1, 6))).strip()
        for mark in ".,":
            column, value = cells.numbers([cell], mark), cells.number(cell, mark)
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


def saved(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.create_sheet("Empty")
    book.save(content := io.BytesIO())
    return content.getvalue()


def replaced(content, old, new):
    """The workbook, with some of its XML replaced."""
    with (
        zipfile.ZipFile(io.BytesIO(content)) as source,
        zipfile.ZipFile(changed := io.BytesIO(), "w") as archive,
    ):
        for name in source.namelist():
            archive.writestr(name, re.sub(old, new, source.read(name)))
    return changed.getvalue()


def test_a_formula_needs_its_saved_value(read):
    book = saved(["a", "b"], [1, 5], [7, "=A3*2"], [2, 3])
    with pytest.raises(TableError, match="formula in B3 has no saved value"):
        read(book)
    cell = rb'<c r="B3">(<f>.*?</f>).*?</c>'
    assert read(replaced(book, cell, rb'<c r="B3">\1<v>14</v></c>')).row(1) == ["7", "14"]
    assert read(replaced(book, cell, rb'<c r="B3" t="str">\1<v></v></c>')).row(1) == ["7", ""]


def test_strict_open_xml_is_named(read):
    usual = b"schemas.openxmlformats.org/officeDocument/2006"
    with pytest.raises(TableError, match="Strict Open XML"):
        read(replaced(saved(["a", "b"], [1, 2]), usual, b"purl.oclc.org/ooxml/officeDocument"))


def test_a_workbook(read, workbook):
    with pytest.raises(TableError, match=r"set sheet to one of 'About', 'Marks', 'Other'\."):
        read(workbook)
    data = passed(read(workbook, sheet="Marks", last_line=8))
    assert (data.X.tolist(), data.y.tolist()) == (ROWS, [0, 1, 1])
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
    column = ["", "", "", "1", "NA", "NA", "?", "NA", "2", ""]
    assert np.flatnonzero(~np.isnan(cells.numbers(column, "."))).tolist() == [3, 8]
