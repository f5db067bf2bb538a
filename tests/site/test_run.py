"""A page's code in a real worker, without MkDocs."""

import json
from base64 import b64decode

import pytest
from bs4 import BeautifulSoup
from pages import read

from perceptron_course.site.read.document import PageError
from perceptron_course.site.run import workers
from perceptron_course.site.run.cache import Cache, stamps
from perceptron_course.site.run.in_browser import runnable
from support import ROOT, fence

HIDDEN = 'exec="1"'
STARTER = "def fit(X, y, epochs):\n    return [0, 0], 0"
SOLUTION = '\n??? solution "S"' + fence("w = 1").replace("\n", "\n    ").rstrip()
QUESTION = "## Q {{#question-q}}\n" + fence("{}", 'exec="1" question="q"')
BROKEN = {
    "exception": (fence("1 / 0", 'exec="1" id="a"') + fence("", 'exec="1" id="a"'), 3, "ZeroDiv"),
    "assertion": (fence("assert 1 > 2"), 3, "AssertionError"),
    "warning": (fence("import numpy\nnumpy.log(0)"), 3, "RuntimeWarning"),
    "logged warning": (fence("import logging\nlogging.warning('hm')"), 3, "hm"),
    "exit": (fence("import sys\nsys.exit(0)"), 3, "SystemExit"),
    "hard exit": (fence("x = 1") + fence("import os\nos._exit(0)"), 7, "exited"),
    "value before its block": ("\n{{ x }}\n" + fence("x = 1"), 3, "NameError"),
    "value is NaN": ("\n{{ float('nan') }}", 3, "NaN"),
    "hidden name": (fence("x = 1", HIDDEN) + fence("print(x)"), 7, "NameError"),
    "stray figure": (fence("from perceptron_core import plots\nplots.neuron()"), 3, "a caption"),
    "wrong solution": (fence(STARTER, 'exec="1" source="above" solves="and"'), 3, "fails its"),
    "unknown control": ("\nControl: nothing(a=1)", 3, "no control named nothing"),
    "name with two meanings": (fence("X = 1") + fence("X = 2") + "{{ X }}", 10, "lines 3 and 7"),
    "name from a solution": (f"{SOLUTION}\n\n{{{{ w:.1f }}}}", 8, "`w` comes from the solution"),
    "syntax": (fence("x = (") + fence("y = 1"), 3, "SyntaxError"),
    "a choice with no label": (QUESTION.format('{"win": True, "noon": False}'), 4, "one choice"),
    "unknown listing": ("\nListing: perceptron_core.nothing", 3, "nothing"),
}
PRINTS = """import os, sys, io
print(1, 2, sep="-", end="!")
sys.stdout.write("*a* <b>&amp; {{ x }} $y$ ŷ\\n\\n")
print("lost", file=io.StringIO())
os.write(1, b"  raw\\n")
x = [1]"""


def run(markdown):
    return workers.run(read(markdown).steps, ROOT)[0]


@pytest.mark.parametrize("fault", BROKEN)
def test_a_failure_names_its_line(fault, monkeypatch):
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    markdown, line, words = BROKEN[fault]
    with pytest.raises(PageError, match=f"(?s)^line {line}: .*{words}"):
        run(markdown)


def test_every_error_is_reported_but_not_those_that_follow_from_one():
    blocks = ["print('a')\nx = 1 / 0", "y = x", "print(y)", "print(z)", "print(2)", "assert 0"]
    with pytest.raises(ExceptionGroup) as caught:
        run("".join(map(fence, blocks)))
    lines = [str(error).partition(":")[0] for error in caught.value.exceptions]
    assert lines == ["line 3", "line 16", "line 24"]


def test_a_name_may_be_reused_where_it_stays_in_its_block_or_its_solution():
    within = fence("w = 2") + fence("print(w)")
    second = '\n??? solution "T"' + within.replace("\n", "\n    ")
    results = run(fence("for w in [0]: print(w)") + SOLUTION + "\n" + second)
    assert [result.output for result in results] == ["0\n", "", "", "2\n"]


def test_output_is_what_python_prints_and_a_value_sees_the_code_above_it():
    change = fence("x[0] = -0.25")
    printed, *rest = run(fence(PRINTS) + "{{ x[0] }}" + change + "{{ x[0] }} {{ x[0]:.0% }}")
    assert printed.output == "1-2!*a* <b>&amp; {{ x }} $y$ ŷ\n\n  raw\n"
    assert [result.text for result in rest] == ["1", "", "−0.25", "−25%"]


def test_a_listing_and_a_controls_settings():
    setup = fence("from perceptron_core import *")
    control = "Control: mount(model=Perceptron([2, 1], -2), y=gate('OR')[1])"
    _, listing, settings = run(f"{setup}\nListing: perceptron_core.gate\n\n{control}")
    assert listing.text.startswith("def gate(") and '"""' not in listing.text
    model = {"weights": [2, 1], "bias": -2, "fire_at_zero": False}
    assert json.loads(settings.text) == {"model": model, "y": [0, 1, 1, 1]}


def test_pages_share_no_state():
    run(fence("import numpy\nnumpy.leak = leak = 1"))
    look = fence("import numpy\nprint('leak' in dir(), hasattr(numpy, 'leak'))")
    assert run(look)[0].output == "False False\n"


def test_run_is_offered_only_where_the_browser_has_every_name():
    blocks = [
        (fence("import numpy as np\nrows, kept = [], 1"), True),
        (fence("import pandas\ntable = pandas.Series(np.ones(1))\nrows.append(1)"), False),
        (fence("def size():\n    return len(table)"), False),
        (fence("print(rows)"), False),
        (fence("print(np.ones(kept))"), True),
        ("{{ size():.1f }}", False),
        (fence("table = 1\nprint(table)"), True),
        (fence("import scipy\nkept = scipy.__name__", HIDDEN), False),
        (fence("print(kept)"), True),
        (fence("import turtle"), False),
        ("{{ kept }}", False),
    ]
    assert runnable(read("\n".join(text for text, _ in blocks)).steps) == [ok for _, ok in blocks]


@pytest.mark.parametrize(
    ("edited", "opened", "runs_again"),
    [
        *((f"docs/a.{kind}", False, False) for kind in ("md", "css", "js", "html")),
        *((f"docs/a.{kind}", True, True) for kind in ("md", "css", "js", "html")),
        ("docs/core.py", False, True),
        ("docs/table.csv", False, True),
        ("unwatched.csv", True, True),
    ],
)
def test_a_result_is_kept_until_a_file_that_it_depends_on_changes(
    tmp_path, edited, opened, runs_again
):
    cache, runs, file = Cache(), [], tmp_path / edited
    (tmp_path / "docs").mkdir()
    for text in ("old", "newer"):
        file.write_text(text)
        for _ in range(2):
            cache.files = stamps(tmp_path / "docs")
            cache.get("page", "code", lambda: (runs.append(1), [file] * opened))
    assert len(runs) == 1 + runs_again


def test_a_run_reports_the_files_that_it_may_have_read():
    def opened(code):
        return workers.run(read(fence(code)).steps, ROOT, page)[1]

    page, script = ROOT / "docs/index.md", ROOT / "docs/assets/controls/mount.js"
    assert opened("open('index.' + 'md').close()") & {page, script} == {page}
    assert opened(f"open({str(script)!r}).close()") & {page, script} == {script}
    assert opened("import subprocess, sys\nsubprocess.run([sys.executable, '-c', ''])") >= {script}


def test_a_reason_must_belong_to_a_wrong_answer():
    def ask(answer):
        return run("## Q {#question-q}\n" + fence(f"{{'z': {answer}}}", 'exec="1" question="q"'))

    (result,) = ask("(2, {3: 'One too many.'})")
    assert result.fields == [{"label": "z", "number": 2, "reasons": [[3, "One too many."]]}]
    for answer in ("(1 / 3, {0.33: 'A'})", "(True, {'Yes': 'A'})", "({'a': 1}, {'b': 'A'})"):
        with pytest.raises(PageError, match="has a reason, but is no wrong answer"):
            ask(answer)


def test_several_yes_or_no_questions_are_allowed_where_that_is_clear():
    for typed in ("{'a?': True, 'b?': False}", "{'a': {'Yes': True, 'No': False}, 'b': False}"):
        (result,) = run(QUESTION.format(typed))
        assert [field["options"]["Yes"] for field in result.fields] == [True, False]


def test_a_step_gets_its_lessons_files_and_cannot_change_them(tmp_path):
    (tmp_path / "my data").mkdir()
    (tmp_path / "my data/é.csv").write_bytes(saved := b"\xef\xbb\xbf1,2\r\n")
    (tmp_path / "unused.csv").touch()
    change = "for name in ('my data/é.csv', 'new.csv'): open(name, 'w').close()"
    code = fence("import pandas\nprint(*pandas.read_csv('./my data/é.csv'))") + fence(change)
    (first, _, last), _ = workers.run(read(code + fence("1")).steps, ROOT, tmp_path / "a.md")
    assert first.output == "1 2\n" and last.files == {}
    assert {name: b64decode(data) for name, data in first.files.items()} == {"my data/é.csv": saved}
    assert not (tmp_path / "new.csv").exists()
    assert (tmp_path / "my data/é.csv").read_bytes() == saved

    answer = (
        "from pathlib import Path\ndef f(x):\n    return x + len(Path('unused.csv').read_text())"
    )
    solution = fence(answer, 'exec="1" source="above" solves="f"').replace("\n", "\n    ")
    starter = fence("def f(x):\n    return 0", 'exercise="f"')
    lesson = read(f"## F {{#exercise-f}}\n{starter}Inputs: x=floats()\n\n??? solution{solution}")
    with pytest.raises(PageError, match=r"(?s)^line 4: .*cannot open unused\.csv"):
        workers.run(lesson.steps, ROOT, tmp_path / "a.md")


def test_a_visible_block_shows_its_last_value_as_a_notebook_does():
    blocks = [
        "print(1)\n'a' * 2",
        "6 * 7;",
        "for i in [1]: i",
        "print(3)",
        "",
        "'é';  # a",
        "8  # b;",
    ]
    results = run("".join(map(fence, blocks)) + fence("5", HIDDEN))
    outputs = ["1\n'aa'\n", "", "", "3\n", "", "", "8\n", ""]
    assert [result.output for result in results] == outputs


@pytest.mark.parametrize(
    ("last", "rows"),
    [
        ("mail.head(1)", ["index|word|n", "0|<b>|−1"]),
        ("mail.groupby('word').n.sum()", ["word|n", "<b>|2"]),
        ("mail.groupby('word').agg(['min', 'max'])", ["word|n min|n max", "<b>|−1|3"]),
    ],
)
def test_a_data_frame_is_a_table(last, rows):
    code = f"import pandas\nmail = pandas.DataFrame({{'word': '<b>', 'n': [-1, 3]}})\n{last}"
    (result,) = run(fence(code, 'exec="1" table="t"') + "Caption: Mail.")
    table = BeautifulSoup(result.markup, "html.parser")
    assert [row.get_text("|") for row in table.select("tr")] == rows
