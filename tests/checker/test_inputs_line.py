"""An exercise with no judge of its own: its solution is the reference."""

import gzip
import io
import sys
import zipfile

import pytest
from checker.routes import ROUTES

from perceptron_course import check_source
from perceptron_course.checker import catalogue
from perceptron_course.site.read.document import PageError
from perceptron_course.site.read.reader import read_page
from perceptron_course.site.run import workers
from support import REFERENCES, ROOT, build, call, small_course

INPUTS = 'Inputs: x=numbers("inputs"), w=floats("inputs")'
DOT = "def dot(x, w):\n    return x @ w"
RATIO = "def ratio(x, w):\n    return dot(x, w) / w[0]"  # Undefined for some inputs.


def exercise(name, solution, inputs=INPUTS):
    starter = solution.split("\n")[0] + "\n    raise NotImplementedError"
    block = f'```python exec="1" source="above" solves="{name}"\n{solution}\n```'
    indented = block.replace("\n", "\n    ")
    return f"""
## Task {{#exercise-{name}}}

```python exercise="{name}"
{starter}
```
{inputs}

??? solution "Solution"

    {indented}
"""


TITLE = "---\ndescription: Sums.\nquestion: Why?\nminutes: 5\nneeds: Nothing\n---\n\n# Sums\n"
LESSON = TITLE + exercise("dot", DOT) + exercise("ratio", RATIO)


@pytest.fixture
def clone(tmp_path, monkeypatch):
    (tmp_path / "docs/lessons").mkdir(parents=True)
    (tmp_path / "docs/lessons/sums.md").write_text(LESSON, "utf-8-sig", newline="\r\n")
    monkeypatch.setattr(catalogue, "SOURCES", tmp_path)


@pytest.mark.parametrize("route", ROUTES)
def test_a_clone_judges_it_on_every_route(clone, route):
    loop = "def dot(a, b):\n    return sum(p * q for p, q in zip(a, b))"
    assert route("dot", {"dot": loop}).startswith("Passed")
    assert route("dot", {"dot": DOT.replace("x @ w", "abs(x @ w)")}).endswith("-1, got 1.")
    floats = "def ratio(x, w):\n    return float(dot(x, w)) / float(w[0])"  # Fails if w[0] is 0.
    assert route("ratio", {"dot": loop, "ratio": floats}).endswith("generated inputs.")
    assert route("ratio", {"ratio": floats}).endswith("a correct dot was used in its place.")


def test_a_pass_counts_only_inputs_that_differ(clone, tmp_path):
    add = "def add(a, b):\n    return a + b"
    lesson = exercise("add", add, "Inputs: a=one_of(1, 2, 3), b=one_of(0, 5)")
    (tmp_path / "docs/add.md").write_text(lesson)
    assert check_source("add", add).message.endswith("all 6 generated inputs.")


@pytest.mark.parametrize("route", ROUTES)
def test_a_reformatted_starter_is_untouched(clone, route):
    starter = "import os\ndef dot(\n  x,\n  w,\n):  # Mine\n\n  raise NotImplementedError"
    assert route("dot", {"dot": starter}) == "Not yet. You have not changed the code yet."
    assert "Replace the line" in route("dot", {"dot": starter.replace("  raise", "  1; raise")})


AWKWARD = [
    LESSON.replace("```", "~~~~").replace('exercise="dot"', "exercise='dot'"),
    LESSON.replace("```\nInputs", "````\n\nInputs").replace("), w=", "),\nw="),
    LESSON.replace("    ", "\t"),
    f"````markdown\n{exercise('shown', DOT)}\n````\n{exercise('dot', DOT)}",
]


def test_a_clone_finds_the_exercises_that_the_build_finds():
    for text in [LESSON, *AWKWARD, *(p.read_text("utf-8-sig") for p in ROOT.glob("docs/**/*.md"))]:
        steps = read_page("a.md", text, REFERENCES).steps
        built = [(s.name, s.code, s.inputs, s.reference) for s in steps if s.kind == "exercise"]
        assert catalogue.exercises_in(text) == built


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (exercise("dot", DOT, ""), "Nothing judges exercise 'dot'"),
        (exercise("dot", DOT, "Inputs: x=number()"), "name 'number' is not defined"),
        (exercise("dot", DOT, "Inputs: x=3"), "The Inputs line of exercise 'dot' is wrong"),
        (exercise("dot", DOT, 'Inputs: x=numbers("inputs")'), "missing 1 required positional"),
        (exercise("dot", DOT, f"{INPUTS}, valid=lambda x, w: False, count=1"), "no input is valid"),
        (exercise("dot", DOT.replace("x @ w", "x[3]")), "IndexError"),
        (exercise("dot", DOT.replace("x @ w", "'yes'")), "Return a number"),
        (exercise("margin", DOT), "has a judge in tasks already"),
    ],
    ids=range(8),
)
def test_an_authors_slip_gives_one_error_at_the_starters_line(text, problem):
    with pytest.raises(PageError) as caught:
        workers.run(read_page("a.md", text).steps, ROOT)
    assert str(caught.value).startswith("line 4:") and problem in str(caught.value)
    assert "perceptron_course" not in str(caught.value)


def test_a_build_without_solutions_ships_the_judge_to_the_browser_and_the_notebook(tmp_path):
    course = small_course(tmp_path / "course", {"lessons/sums.md": LESSON})
    settings = (course / "mkdocs.yml").read_text("utf-8")
    assert "solutions: true" in settings
    (course / "mkdocs.yml").write_text(settings.replace("solutions: true", "solutions: false"))
    assert (result := build(course)).returncode == 0, result.stdout
    assert "x @ w" not in (course / "site/lessons/sums/index.html").read_text("utf-8")
    script = f"from perceptron_course import *; print(check_source('ratio', {RATIO!r}))"
    packed = (course / "site/assets/course.zip.gz").read_bytes()
    wheel = zipfile.ZipFile(next(course.glob("site/**/perceptron*.whl")))
    wheel.extractall(tmp_path / "notebook")
    said = call(sys.executable, "-c", script, cwd=tmp_path / "notebook").stdout
    assert said.startswith("Passed"), said
    # The browser has the same modules as bytecode, which this Python cannot import.
    browser = zipfile.ZipFile(io.BytesIO(gzip.decompress(packed)))
    exercises = "perceptron_course/exercises.json"
    assert browser.read(exercises) == wheel.read(exercises)
    modules = {name for name in wheel.namelist() if name.endswith(".py")}
    assert modules <= {name.removesuffix("c") for name in browser.namelist()}
