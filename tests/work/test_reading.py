"""Python's reading of work files and notebooks, and its agreement with the page's JavaScript."""

import json
import random
import shutil

import nbformat
import pytest
from nbconvert import PythonExporter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from perceptron_course.site.read.document import Step
from perceptron_course.site.run.result import Result
from perceptron_course.site.write import task_cells
from perceptron_course.work import cells
from perceptron_course.work.questions import faults
from perceptron_course.work.reading import NotWork, read_work
from support import ROOT, succeed

FIELDS = [
    {"label": "Ratio a:b = ?", "number": 1 / 3, "reasons": [[3.0, "That is b:a."]]},
    {
        "label": "Choose: all",
        "options": {"[0, 1]": True, "z: 0": False, "α(y − ŷ)x": True},
        "reasons": [["z: 0", "It has no x."]],
    },
    {"label": "[1, 2] gives", "number": -0.8},
]
STARTER = "def f():\n    raise NotImplementedError\n\nprint(f())"
HANDED_IN = (ROOT / "tests/samples/notebook-1.txt").read_text("utf-8")


def in_node(folder, module, function, calls):
    (folder / "calls.json").write_text(json.dumps(calls))
    script = f"""
        import {{ readFileSync }} from "node:fs";
        import {{ {function} }} from "{(ROOT / "docs/assets/shared/work" / module).as_uri()}";
        const results = JSON.parse(readFileSync("calls.json")).map((call) => {function}(...call));
        const plain = (_, value) => (value instanceof Map ? Object.fromEntries(value) : value);
        console.log(JSON.stringify(results, plain));
    """
    node = shutil.which("node")
    return json.loads(
        succeed(node, "--no-warnings", "--input-type=module", "-e", script, cwd=folder)
    )


def test_typed_answers_get_the_pages_sentences(tmp_path, browser_tools):
    rng = random.Random(0)
    pieces = [*"0138-+−.,/ e½²x", "0.33", "1/3", "0,8", "1,000", "999", "０", "٣", "-4/5"]
    values = [["".join(rng.choices(pieces, k=rng.randint(0, 4)))] for _ in range(3000)]
    values += [
        [],
        ["1", "1"],
        *(rng.sample([*FIELDS[1]["options"], "?"], n % 4) for n in range(40)),
    ]
    calls = [[FIELDS, [(f["label"], v) for f in FIELDS for v in given]] for given in values]
    ours = [faults(*call) for call in calls]
    assert ours == in_node(tmp_path, "answers.js", "faults", calls)
    said = str(ours)
    assert all(words in said for words in ("sign", "could mean", "one number", "There are more"))
    assert "?”: That is b:a." in said and "It is not “z: 0”. It has no x." in said


def test_work_files_are_read_as_the_page_loads_them(tmp_path, browser_tools):
    awkward = {
        "exercise-and": {"code": "# %% exercise-or\n# %% mine\n  x = 'ŷ'", "undo": ["a", "b"]},
        "question-q": {"answers": [['a: "b"', "c: d"], ["many", "1"], ["many", "2"]]},
        "edit-lessons/x/0123abcd": {"code": "y = 2"},
    }
    everything = {"name": "Zoé", "works": list(awkward.items())}
    texts = in_node(tmp_path, "workfile.js", "writeWorkFile", [[everything]])
    texts += [path.read_text("utf-8") for path in ROOT.glob("tests/samples/work-*.txt")]
    texts += ["\ufeff" + text.replace("\n", "\r\n") for text in texts]
    loaded = in_node(tmp_path, "workfile.js", "readWorkFile", [[text] for text in texts])
    for text, theirs in zip(texts, loaded, strict=True):
        ours, works = read_work(text), theirs["works"].items()
        assert ours.name == theirs["name"]
        assert ours.code and ours.given
        assert ours.code == {t: w["code"] for t, w in works if "exercise" in t and w.get("code")}
        assert json.loads(json.dumps(ours.given)) == {
            task: work["answers"] for task, work in works if work.get("answers")
        }


@pytest.fixture
def book():
    """Its cells: the name, an exercise with its check and its trial, and a question."""
    parts = [
        new_code_cell(cells.NAME_CELL),
        *task_cells.exercise(Step("exercise", STARTER, 1, "f"), Result()),
        *task_cells.question(Step("question", "", 1, "q"), Result(fields=FIELDS)),
    ]
    return new_notebook(cells=parts)


def saved(book):
    return read_work(nbformat.writes(book))


def test_an_untouched_notebook_has_no_answers(book):
    answers = saved(book)
    assert (answers.name, answers.code, answers.given, answers.repeated) == ("", {}, {}, [])


def test_answers_survive_added_moved_and_copied_cells(book):
    name, exercise, _, _, question = book.cells
    book.cells += [new_code_cell(exercise.source), new_markdown_cell(exercise.source + "!")]
    name.source += " Zoé Ng "
    exercise.source = exercise.source.replace("raise NotImplementedError", "return 1")
    for before, after in {
        "?: ": "?:1/3",
        "[ ] [0": "[x] [0",
        "[ ] α": "[ X]α",
        "s: ": "s: -,8",
    }.items():
        question.source = question.source.replace(before, after)
    book.cells += [new_code_cell("def f():\n    return 2"), new_code_cell(exercise.source)]
    for seed in range(5):
        random.Random(seed).shuffle(book.cells)
        answers = saved(book)
        assert (answers.name, answers.code) == ("Zoé Ng", {"exercise-f": exercise.source})
        assert faults(cells.read_key(answers.keys["question-q"]), answers.given["question-q"]) == []
    book.cells.append(new_code_cell(exercise.source.replace("1", "3")))
    assert (saved(book).code, saved(book).repeated) == ({}, ["exercise-f"])


def test_a_cell_is_found_by_its_first_line_or_by_its_metadata(book):
    with_line = book.cells[1].source + "(1)"
    book.cells[1].source = "f = int"
    assert saved(book).code == {"exercise-f": "f = int"}
    book.cells.append(new_code_cell(with_line))
    assert saved(book).code == {"exercise-f": with_line}


def test_a_hand_trace_is_no_answer_and_joins_none():
    trace = "# %% edit-trace-0-false\n# Problem number: 8\n# Example 1, z: -2\n"
    answers = read_work(
        f'# %% question-q\n# "z": "1"\n\n{trace}\n# %% exercise-f\nf = 1\n\n{trace}'
    )
    assert (answers.given, answers.code) == ({"question-q": [("z", "1")]}, {"exercise-f": "f = 1"})
    assert answers.repeated == [] and read_work(trace).code == {}


@pytest.mark.parametrize("kind", ["markdown", "raw"])
def test_answers_are_read_from_cells_that_are_no_longer_code(kind):
    book = json.loads(HANDED_IN)
    for cell in book["cells"]:
        cell["cell_type"] = kind
    assert read_work(json.dumps(book)) == read_work(HANDED_IN)


def test_a_notebook_of_the_first_format_opens_whole():
    answers = read_work(HANDED_IN)
    assert (answers.name, answers.repeated) == ("Zoë Ng", [])
    assert list(answers.code) == ["exercise-and", "exercise-or"]
    assert "            w, b = w + error * x, b + error\n" in answers.code["exercise-and"]
    assert answers.code["exercise-or"].endswith("return np.sum((X @ w + b > 0) == y)")
    ticked = [("Which are separable?", gate) for gate in ("AND", "OR", "NAND")]
    assert answers.given == {"question-separable": ticked}
    assert faults(cells.read_key(answers.keys["question-separable"]), ticked) == []


def test_a_notebook_that_was_exported_as_a_script_is_reported():
    script, _ = PythonExporter().from_notebook_node(nbformat.reads(HANDED_IN, 4))
    with pytest.raises(ValueError, match="exported as a script") as caught:
        read_work(script)
    assert not isinstance(caught.value, NotWork)


@pytest.mark.parametrize(
    ("text", "is_other_file", "said"),
    [
        ("print(1)", True, "no answers"),
        ('{"cells": [{"cell_type": "code", "source": "1"}]}', True, "no answer cells"),
        ('{"cells": [{"cell_type": "code", "source": ["# Answer to', False, "damaged"),
        ('{"cells": [{"cell_type": "code", "source": [1]}]}', False, "damaged"),
        ("# Work on the perceptron course, format 3\n", False, "newer release"),
    ],
)
def test_other_files_are_told_from_damaged_work(text, is_other_file, said):
    with pytest.raises(ValueError, match=said) as caught:
        read_work(text)
    assert isinstance(caught.value, NotWork) == is_other_file


ARGUMENT = 'First: "z" > 0.\n\n# %% exercise-and\n- [x] So ŷ = 1.'


def test_a_written_answer_travels_in_the_work_file(tmp_path, browser_tools):
    works = [["question-why", {"answers": [["Written answer", ARGUMENT]]}]]
    (text,) = in_node(tmp_path, "workfile.js", "writeWorkFile", [[{"name": "", "works": works}]])
    answers = read_work(text)
    assert (answers.written, answers.given, answers.code) == ({"question-why": ARGUMENT}, {}, {})
    (loaded,) = in_node(tmp_path, "workfile.js", "readWorkFile", [[text]])
    assert loaded["works"]["question-why"]["answers"] == works[0][1]["answers"]


@pytest.mark.parametrize("how", ["replaced", "added", "whole cell", "no metadata", "untouched"])
def test_a_written_answer_travels_in_the_notebook(how):
    (cell,) = task_cells.written("question-why")
    assert cell.cell_type == "markdown"
    replaced = cell.source.replace(cells.PLACEHOLDER, ARGUMENT)
    sources = {"added": f"{cell.source}\n{ARGUMENT}", "whole cell": ARGUMENT}
    cell.source = (sources | {"untouched": cell.source}).get(how, replaced)
    if how == "no metadata":
        cell.metadata = {}
    answers = read_work(nbformat.writes(new_notebook(cells=[cell])))
    assert answers.written == ({} if how == "untouched" else {"question-why": ARGUMENT})
    assert answers.given == {}
