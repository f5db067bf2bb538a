"""Two journeys, step by step as docs/teaching.md and a lesson's notebook describe them."""

import json
import shutil
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
import yaml
from handins import finish, hand_in
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect, sync_playwright

from perceptron_course.site.release import chromium
from support import Host, build, call, fence, press, small_course, succeed

FRONT = "---\nquestion: Why?\nminutes: 5\nneeds: Nothing\n---\n\n"
STARTER = (
    "def boundary_x2(w, b, x1):\n    raise NotImplementedError\n\nprint(boundary_x2([1, 1], 0, 1))"
)
SOLUTION = "def boundary_x2(w, b, x1):\n    return (-b - w[0] * x1) / w[1]"
SOLUTION_BOX = fence(SOLUTION, 'exec="1" source="above" solves="boundary"').replace("\n", "\n    ")
FIRST = f"""{FRONT}# First

Next comes [the second lesson](second.md).

## A line {{#exercise-boundary}}
{fence(STARTER, 'exercise="boundary"')}
??? solution "Solution"
{SOLUTION_BOX}

## A sum {{#question-sum}}
{fence('{"Half of 1": 1 / 2, "Even": {"2": True, "3": False}}', 'exec="1" question="sum"')}
## A sign {{#question-sign}}
{fence('{"1 - 2": 1 - 2}', 'exec="1" question="sign"')}
"""
SECOND = f"""{FRONT}# Second

## Later {{#question-later}}
{fence('{"One": 1}', 'exec="1" question="later"')}
"""


@pytest.fixture
def course(tmp_path):
    pages = {"lessons/first.md": FIRST, "lessons/second.md": SECOND}
    marking = (
        '---\npython: true\nscripts: [assets/marking/main.js]\n---\n\n# Marking\n\n<div id="marker"'
    )
    ours = (Path(__file__).parents[2] / "docs/marking.md").read_text("utf-8")
    marking += ours.partition('<div id="marker"')[2].partition("\n\n")[0]
    return small_course(tmp_path / "course", pages | {"marking.md": marking})


@pytest.fixture
def page(browser_tools):
    with sync_playwright() as playwright, chromium.launch(playwright) as browser:
        yield browser.new_page()


def edit(file, **changes):
    file.write_text(yaml.safe_dump(yaml.safe_load(file.read_text("utf-8")) | changes), "utf-8")


def test_an_instructor_adapts_the_course_and_publishes_it(course, tmp_path, commit, web, page):
    author = {"given-names": "Ada", "family-names": "King"}
    edit(course / "CITATION.cff", title="My Neurons", authors=[author])
    shutil.rmtree(course / "tests/lessons", ignore_errors=True)
    plugins = yaml.safe_load((course / "mkdocs.yml").read_text("utf-8"))["plugins"]
    plugins = [{"course": {"solutions": False}} if "course" in each else each for each in plugins]
    edit(course / "mkdocs.yml", draft_docs="lessons/second.md", plugins=plugins)
    commit(course)
    succeed("git", "init", "-q", "--bare", "-b", "main", "fork.git", cwd=tmp_path)
    succeed("git", "push", "-q", "../fork.git", "HEAD:main", cwd=course)

    # What the workflow does on a push, and then what GitHub Pages does.
    succeed("git", "clone", "-q", "fork.git", "runner", cwd=tmp_path)
    installed = ["--old-file=.venv/publish.stamp", f"BIN={Path(sys.executable).parent}"]
    succeed("make", "publish", *installed, cwd=tmp_path / "runner", SITE_URL=f"{web}fork")
    succeed("git", "clone", "-q", "-b", "gh-pages", "fork.git", "web/fork", cwd=tmp_path)

    page.goto(f"{web}fork/lessons/first/?a=1#question-sum")
    page.wait_for_url(f"{web}fork/latest/lessons/first/?a=1#question-sum")
    assert "My Neurons" in page.title()
    assert page.locator("meta[name=citation_author]").get_attribute("content") == "King, Ada"
    expect(page.get_by_text("Next comes the second lesson.")).to_be_visible()
    expect(page.get_by_role("link", name="second")).to_have_count(0)
    latest = tmp_path / "web/fork/latest"
    tasks = [task["id"] for task in json.loads((latest / "assets/tasks.json").read_bytes())]
    assert tasks == ["exercise-boundary", "question-sum", "question-sign"]
    assert b"-b - w[0]" not in (latest / "lessons/first/first.ipynb").read_bytes()
    assert (latest / "my-neurons.pdf").exists()
    with page.expect_response(lambda response: response.request.method == "HEAD") as looked:
        page.goto(f"{web}fork/lessons/second/")
    assert looked.value.status == 404
    expect(page.locator("h1")).to_contain_text("404")


def test_a_student_hands_in_a_notebook_and_gets_one_verdict(course, tmp_path, page):
    result = build(course)
    assert result.returncode == 0, result.stdout
    book = nbformat.read(course / "site/lessons/first/first.ipynb", 4)

    def type_in(before, after):
        (cell,) = (c for c in book.cells if c.cell_type == "code" and before in c.source)
        cell.source = cell.source.replace(before, after)
        return cell

    type_in("# Name: ", "# Name: Zoé Ng")
    type_in("raise NotImplementedError", "return -(w[0] * x1 + b) / w[1]")
    type_in("Half of 1: ", "Half of 1: 0,5")
    type_in("[ ] 2", "[x] 2")
    book.cells.remove(moved := type_in("1 - 2: ", "1 - 2: 1"))
    book.cells += [moved, new_code_cell("def boundary_x2(w, b, x1):\n    return 0")]
    book.cells.append(new_code_cell('check_cell("exercise-boundary")'))
    nbformat.write(book, saved := tmp_path / "first (1).ipynb")
    run_all = ["nbconvert", "--to", "notebook", "--execute", "--inplace", saved]
    succeed(sys.executable, "-m", *run_all, cwd=tmp_path, PYTHONPATH=str(course))
    outputs = [out for cell in nbformat.read(saved, 4).cells for out in cell.get("outputs", [])]
    line, both, sign, again = (out.data["text/plain"] for out in outputs if "data" in out)
    assert line.startswith("Passed") and both.startswith("Passed") and again == line
    assert sign == "Not yet. “1 - 2”: Check the sign."
    assert "Another cell also defines boundary_x2" in outputs[-2].text

    terminal = call(sys.executable, "-m", "perceptron_course", saved, cwd=course)
    assert terminal.returncode == 1
    assert all(said in terminal.stdout for said in (line, both, sign, "2 of the 3 answers"))

    with Host(course / "site") as host:
        page.goto(f"{host.url}marking/")
        hand_in(page, {saved.name: saved.read_bytes()})
        row = finish(page, 1)[saved.name]
        with page.expect_download(timeout=120_000) as download:
            press(page, "Download feedback")
    columns = ["Student", "exercise-boundary", "question-sum", "question-sign", "question-later"]
    assert [row[column] for column in columns] == ["Zoé Ng", "1", "1", "0", ""]
    feedback = zipfile.ZipFile(download.value.path()).read("Zoé-Ng-row-1.txt").decode()
    assert line.splitlines()[0].replace("Passed", "Right") in feedback
    assert "Right: 2 of 4" in feedback and "Not right. “1 - 2”: Check the sign." in feedback
