"""What only a real `mkdocs build` can show: that each stage's faults stop it."""

import json

import nbformat
from bs4 import BeautifulSoup

from support import build, cut_off, fence, small_course

PAGE = (
    f"---\ntitle: T\n---\n# Page\n{fence('x = 6 * 7' + chr(10) + 'print(x)')}\nIt is {{{{ x }}}}.\n"
)


def failure(folder, pages):
    result = build(small_course(folder, pages), PYTHONOPTIMIZE="1")
    assert result.returncode != 0
    return result.stdout


def test_every_page_that_cannot_be_read_is_named(tmp_path):
    said = failure(tmp_path, {"a.md": "# A\n\n[b](gone.md)", "b.md": fence("", "")})
    assert "a.md, line 3: the link to gone.md is dead" in said
    assert "b.md, line 2: a Python block must either run" in said


def test_dead_anchors_and_raw_links_are_named(tmp_path):
    said = failure(tmp_path, {"a.md": '# A\n\n[a](index.md#no)\n<a href="../gone/">b</a>'})
    assert "a.md, line 3: the anchor of ../#no does not exist" in said
    assert "a.md, line 4: the link to ../gone/ is dead" in said


def test_a_failing_block_or_notebook_cell_is_named(tmp_path):
    cells = [nbformat.v4.new_code_cell(code) for code in ("1", "assert 1 > 2")]
    notebook = json.dumps(nbformat.v4.new_notebook(cells=cells))
    said = failure(tmp_path, {"a.md": fence("assert 1 > 2"), "workbench.ipynb": notebook})
    assert "a.md, line 2: `assert 1 > 2` failed" in said
    assert "workbench.ipynb, cell 2 failed" in said


def test_a_slow_notebook_cell_gives_the_same_page_as_a_quick_one(tmp_path):
    code = "import time\nprint(1)\ntime.sleep(1)\nprint(2)\ndisplay(3)\nprint(4)"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    folder = small_course(tmp_path, {"workbench.ipynb": json.dumps(notebook)})
    build(folder).check_returncode()
    page = BeautifulSoup((folder / "site/workbench/index.html").read_bytes(), "html.parser")
    assert [output.text for output in page.select("samp")] == ["1\n2\n", "3", "4\n"]


def test_an_offline_build_of_a_renamed_course_saved_on_windows(tmp_path):
    pages = {"clean.md": PAGE, "windows.md": "\ufeff" + PAGE.replace("\n", "\r\n")}
    folder = small_course(tmp_path / "course", pages | {"lessons/a.md": "# A"})
    citation = folder / "CITATION.cff"
    citation.write_text(citation.read_text("utf-8").replace("The Perceptron Course", "Neurons"))
    result = build(folder, **cut_off(tmp_path / "cache"))
    assert result.returncode == 0, result.stdout
    clean, windows = (
        BeautifulSoup((folder / f"site/{name}/index.html").read_bytes(), "html.parser")
        for name in ("clean", "windows")
    )
    assert clean.article == windows.article
    assert (clean.samp.text, clean.h1.find_next("p").text) == ("42\n", "It is 42.")
    assert json.loads(clean.select_one("#python-files").text)["numpy"] == ""
    written = [path for path in folder.glob("site/**/*") if path.suffix in (".html", ".ipynb")]
    assert [path for path in written if b"Perceptron Course" in path.read_bytes()] == []
