"""The Python behind Run, without a browser."""

import io
import json
import random
from contextlib import redirect_stdout

import numpy as np
import pytest

from perceptron_core import Perceptron
from perceptron_course.browser import answer, follow
from perceptron_course.runtime import ambient
from perceptron_course.runtime.page import Page


@pytest.fixture(autouse=True)
def _tidy():
    yield
    ambient.reset()


def program(*steps):
    """A step is code to show, or a pair of a kind and its code."""
    pairs = [("shown", step) if isinstance(step, str) else step for step in steps]
    return [{"kind": kind, "code": code, "runnable": True} for kind, code in pairs]


def run(page, target, edits=None):
    batches = page.run(target, edits or {}, lambda text: None)
    return {step: result for batch in batches for step, result in batch.items()}


def from_the_top(codes):
    """What each block prints in a plain script."""
    names, printed = {"__name__": "__main__"}, []
    with np.printoptions():
        for code in codes:
            with redirect_stdout(io.StringIO()) as output:
                exec(code, names)
            printed.append(output.getvalue())
    return printed


START = """import numpy as np
a, k, log = np.arange(3.0), 1, [0]
b, rng, ticks = a, np.random.default_rng(0), iter(range(99))
np.random.seed(0)
def f(): return k * 2"""
# Ways in which one block can reach another.
LINES = [
    "",
    "k = 3",
    "k += 1",
    "a = a + k",
    "a = np.arange(3.0)",
    "b = a",
    "b = a[1:]",
    "b = a.copy()",
    "b += 1",
    "a[-1] = k / 3",
    "log.append(k)",
    "log = [k]",
    "def f(): return k + len(log)",
    "def f(seen=[]):\n    seen.append(1)\n    return len(seen)",
    "def f():\n    global k\n    k += 1\n    return k",
    "def make(n=0):\n    def f():\n        nonlocal n\n        n += 1\n        return n\n"
    "    return f\nf = make()",
    "class C:\n    n = k\n    def __call__(self):\n        C.n += 1\n        return C.n\nf = C()",
    "len = lambda items: 7",
    "del k\nk = 9",
    "globals()['k'] = 5",
    "np.set_printoptions(precision=1)",
    "np.random.seed(k)",
    "k = int(rng.integers(9))",
    "k = next(ticks)",
    *(f"print({x})" for x in ("a", "b", "k", "f()", "log, len(log)", "np.random.randint(99)") * 3),
]


@pytest.mark.parametrize("seed", range(30))
def test_any_order_of_edits_and_runs_gives_what_a_plain_script_gives(seed):
    pick = random.Random(seed)
    # The first line of START is a block of its own, so that the others can be skipped.
    codes = [*START.splitlines(), *pick.choices(LINES, k=9), "print(a, b, k, log, f())"]
    page, published, edits = Page(program(*codes)), from_the_top(codes), {}
    for _ in range(8):
        block, target = pick.randrange(5, len(codes)), pick.randrange(len(codes))
        edits = {i: code for i, code in edits.items() if pick.random() < 0.7}
        edits |= {block: pick.choice(LINES) + "\n"} if pick.random() < 0.8 else {}
        if pick.random() < 0.3:  # Stop is pressed part of the way through.
            batches = page.run(target, edits, lambda text: None)
            [next(batches, None) for _ in range(pick.randrange(12))]
        results = run(page, target, edits)
        ambient.reset()
        expected = from_the_top([edits.get(i, code) for i, code in enumerate(codes)])
        assert list(results) == (list(range(len(codes))) if edits else [target])
        for step, result in results.items():
            assert result.get("output", published[step]) == expected[step]
            assert result["own"] == (expected[step] != published[step])


def test_only_what_depends_on_an_edit_runs_again(monkeypatch):
    ran = []
    monkeypatch.setattr("builtins.note", ran.append, raising=False)
    page = Page(
        program(
            "from perceptron_core import gate, train\nnote('data')\nX, y = gate('AND')",
            "note('slow')\nslow = train(X, y)",
            "note('rate')\nrate = 1",
            "note('history')\nprint(len(slow.history))",
            "note('train')\nprint(train(X, y, learning_rate=rate).model)",
        )
    )
    run(page, 2, {2: "rate = 2"})
    ran.clear()
    results = run(page, 2, {2: "rate = 3"})
    assert ran == ["train"]
    assert results[4]["output"] == "Perceptron([6, 3], -6)\n"
    assert [step for step, result in results.items() if result["own"]] == [4]


def test_a_figure_comes_with_its_caption_and_before_the_rest_of_the_page_runs():
    steps = program(
        "from perceptron_core import Table, plots\nw = [1, 2]",
        ("hidden", "assert w == [1, 2]\ntotal = sum(w)"),
        ("figure", "plots.weights({'w': w}, ['a', 'b'])"),
        ("value", "-total:.1f"),
        ("table", "Table(['w'], [[v / 2] for v in w])"),
        "print(total)",
    )
    steps.insert(5, {"kind": "hidden", "code": "import no_such_package", "runnable": False})
    page = Page(steps)
    batches = page.run(0, {0: steps[0]["code"].replace("2]", "4]")}, lambda text: None)
    first = next(batch for batch in batches if 2 in batch)
    assert first[2]["own"] and len(first[2]["charts"]) == 1 and first[3]["text"] == "−5.0"
    assert 4 not in page.published
    rest = {step: result for batch in batches for step, result in batch.items()}
    assert rest[4]["table"] == [["w"], ["0.5"], ["2"]] and 5 not in rest
    assert "NameError" in run(page, 6)[6]["error"]  # Visible code never sees hidden names.


@pytest.mark.parametrize("broken", ["x = (", "x = []\n1 / 0\nx.append(2)", "raise SystemExit"])
def test_an_error_stops_only_the_blocks_that_need_its_names(broken):
    codes = ["import math\nx = 1", "import math\nx = 2", "y = x", "print(y)", "print(math.e > 2)"]
    page = Page(program(*codes))
    results = run(page, 4, {1: broken})
    assert "your edit of block 2" in results[1]["error"] and ".py" not in results[1]["error"]
    assert (results[2]["needs"], results[3]["needs"]) == ("x", "y")
    assert results[4]["output"] == "True\n"
    assert run(page, 3)[3]["output"] == "2\n"


def test_a_change_to_the_library_lasts_only_as_long_as_the_edit():
    page = Page(program("from perceptron_core import Perceptron", "print(Perceptron([1], 0))"))
    patch = "from perceptron_core import Perceptron\nPerceptron.__repr__ = lambda self: 'mine'"
    assert run(page, 0, {0: patch})[1]["output"] == "mine\n"
    assert run(page, 1)[1]["output"] == "Perceptron([1], 0)\n"
    run(page, 0, {0: patch})
    answer('{"exercise": "and", "code": "", "run": true}', print)
    assert repr(Perceptron([1], 0)) != "mine"


@pytest.mark.parametrize("folder", ["", "elsewhere"])
def test_a_block_that_reads_a_file_follows_the_block_that_writes_it(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.txt").write_text("kept")
    place = str(tmp_path / folder) if folder else "."
    start = f"import os\nplace = {place!r}\nif place != '.': os.mkdir(place)"
    writes = "with open(place + '/log', 'a') as file: file.write('{}')\nfile = None"
    reads = "print(open(place + '/log').read(), os.path.exists(place + '/extra'))"
    page = Page(program(start, writes.format("a"), reads))
    assert run(page, 1, {1: writes.format("b")})[2]["output"] == "b False\n"
    extra = writes.format("c") + "\nopen(place + '/extra', 'w').close()"
    assert run(page, 1, {1: extra})[2]["output"] == "c True\n"
    assert run(page, 2)[2]["output"] == "a False\n"
    ambient.reset()
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]


def test_a_claim_about_an_object_of_the_pages_own_class_changes_only_with_the_object():
    code = "class C:\n    def __call__(self): return 1\nc = [C()]\nc[0].w = 2"
    page = Page(program(code, ("hidden", "assert c[0]() + c[0].w == 3")))
    edits = [code + "\n", code.replace("2", "5"), code.replace("1", "5")]
    assert [run(page, 0, {0: edit})[1]["own"] for edit in edits] == [False, True, True]


@pytest.mark.parametrize(
    "claim",
    ["assert total() == 3", "twice = [2 * n for n in data]\nassert twice", "assert (t := total())"],
)
def test_a_claim_changes_with_all_that_it_depends_on_and_with_nothing_else(claim):
    code = "data, other = [1, 2], 0\ndef total():\n    return sum(n for n in data)"
    page = Page(program(code, ("hidden", claim)))
    edits = [code + "\n", code.replace("0", "7"), code.replace("2", "5"), "print(1)\n" + code]
    assert [run(page, 0, {0: edit})[1]["own"] for edit in edits] == [False, False, True, False]


def test_a_controls_settings_follow_an_edit():
    page = Page(program("w = [1]", ("control", "dict(w=w)"), ("control", "dict(b=0)")))
    results = run(page, 0, {0: "w = [2]"})
    assert (results[1]["text"], results[2]) == ('{"w":[2]}', {"own": False})


def test_each_run_draws_new_random_numbers_and_repeats_its_warnings():
    page = Page(program("import numpy as np, warnings\nprint(np.random.rand())"))
    assert run(page, 0) != run(page, 0)
    page = Page(program("import warnings\nwarnings.showwarning = print\nwarnings.warn('mind')"))
    assert all("mind" in run(page, 0)[0]["output"] for _ in range(2))


def test_only_the_target_prints_as_it_goes_and_within_a_limit():
    sent, steps = [], program("print('above')", "for i in range(10**4): print(i)")
    request, started = json.dumps({"steps": steps, "edits": {}, "target": 1}), []
    [*_, last] = follow(request, sent.append, started.append)
    assert started == [0, 1]
    assert "".join(sent) == json.loads(last)["1"]["output"]
    assert sent[0] == "0" and "cut at 20,000" in sent[-1] and len("".join(sent)) < 20_100


def test_a_flood_of_figures_is_cut():
    sent = []
    code = "from perceptron_core import plots\nfor _ in range(30): plots.step_function()"
    job = {"exercise": "and", "run": True, "code": code}
    assert len(json.loads(answer(json.dumps(job), sent.append))["charts"]) == 12
    assert "first 12 of 30" in sent[0]


def test_each_run_starts_from_the_lessons_own_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    steps = program("from pathlib import Path", "Path('data/a.csv').read_text()")
    steps[1]["files"] = {"data/a.csv": "MSwy"}  # 1,2
    page = Page(steps)
    assert run(page, 1)[1]["output"] == "'1,2'\n"
    for change in ("write_text('3')", "unlink()"):
        edit = f"from pathlib import Path\nPath('data/a.csv').{change}"
        assert run(page, 0, {0: edit})[1]["own"]
        assert run(page, 1)[1]["output"] == "'1,2'\n"
    ambient.reset()  # As before a Check, which must agree with marking.
    assert [*tmp_path.iterdir()] == []


def test_a_chart_on_the_last_line_is_drawn_and_not_printed():
    result = run(Page(program("from perceptron_core import plots\nplots.step_function()")), 0)[0]
    assert (result["output"], len(result["charts"])) == ("", 1)
