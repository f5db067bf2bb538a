"""An instructor copies the lesson in writing.md, adds to it, and releases it week by week."""

import json
import re
import sys
from base64 import b64encode

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup
from playwright.sync_api import expect, sync_playwright

from perceptron_course.site.release import chromium
from support import ROOT, Host, build, fence, press, small_course, succeed

MANUAL = (ROOT / "docs/reference/writing.md").read_text("utf-8")
COPIED = {
    m[2]: m[3] for m in re.finditer(r'(?ms)^(`{3,})\w+ title="docs/(.+?)"\n(.*?)^\1$', MANUAL)
}
IMAGE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="3000" height="4000"><circle r="3000"/></svg>'
)
PANDAS = fence('import pandas\n\npandas.read_csv("spam.csv").head(1)')
ADDED = f"\n## More\n\n![An inbox](<images/my inbox.svg>)\n\nSee [the tasks](#tasks).\n{PANDAS}"
SLIDE = "\n## Inbox\n\nAbove.\n\n![An inbox](<../lessons/images/my inbox.svg>)\n\nBelow.\n"
WEEK_TWO = "# Later\n\n" + '??? solution "Solution"\n    Secret answer.\n\n' * 2
WEEK_TWO += "As in\n[lesson 3](proof.md#why), it stops. See [this][p].\n\n[p]: proof.md\n"
DECK_TWO = "---\nslides: ../lessons/later.md\n---\n\n# Later\n\n!!! notes\n    Secret note.\n"


def configure(course, solutions=True, **changes):
    settings = yaml.safe_load((course / "mkdocs.yml").read_text("utf-8")) | changes
    for plugin in settings["plugins"]:
        if "course" in plugin:
            plugin["course"]["solutions"] = solutions
    (course / "mkdocs.yml").write_text(yaml.safe_dump(settings), "utf-8")


@pytest.fixture
def course(tmp_path):
    pages = COPIED | {"lessons/later.md": WEEK_TWO, "slides/later.md": DECK_TWO}
    pages["lessons/spam.md"] += ADDED
    pages["slides/spam.md"] += SLIDE
    folder = small_course(tmp_path / "course", pages | {"lessons/proof.md": "# Proof\n\n## Why"})
    (folder / "docs/lessons/images").mkdir()
    (folder / "docs/lessons/images/my inbox.svg").write_text(IMAGE)
    return folder


@pytest.fixture
def page(browser_tools):
    with sync_playwright() as playwright, chromium.launch(playwright) as browser:
        yield browser.new_page(viewport={"width": 1280, "height": 720})


def run_all(notebook, folder, course):
    nbformat.write(notebook, saved := folder / "spam.ipynb")
    command = ["nbconvert", "--to", "notebook", "--execute", "--inplace", saved]
    succeed(sys.executable, "-m", *command, cwd=folder, PYTHONPATH=str(course))
    cells = nbformat.read(saved, 4).cells
    return "".join(out.get("text", "") for cell in cells for out in cell.get("outputs", []))


def test_the_lesson_works_on_run_in_its_notebook_and_on_slides(course, tmp_path, page):
    result = build(course, GITHUB_REPOSITORY="")
    assert result.returncode == 0, result.stdout
    with Host(course / "site") as host:
        page.goto(f"{host.url}lessons/spam/")
        expect(page.locator("[data-question] [type=radio]")).to_have_count(2)
        expect(page.locator("[data-written] textarea")).to_have_count(1)
        expect(page.locator(".block").last).to_contain_text("links  capitals  spam")
        expect(page.get_by_role("link", name="Colab")).to_have_count(0)
        block = page.locator("[data-runnable]").first
        model = block.locator("samp").text_content()
        press(block, "Run")
        expect(block.get_by_role("status")).to_have_text("Finished.", timeout=90_000)
        expect(block.locator("samp").first).to_have_text(model)
        exercise = page.locator("[data-exercise]")
        exercise.locator("textarea").fill("def score(x, w, b):\n    return np.dot(w, x) + b")
        press(exercise, "Check")
        expect(exercise.locator(".verdict")).to_have_attribute(
            "data-result", "pass", timeout=90_000
        )

        page.goto(f"{host.url}slides/spam/#/3")
        expect(page.locator(".present img")).to_be_in_viewport(ratio=1)
        expect(page.get_by_text("Below.", exact=True)).to_be_in_viewport(ratio=1)
        image, below = (
            x.bounding_box() for x in (page.locator("img"), page.get_by_text("Below.", exact=True))
        )
        assert image["height"] > 300 and image["y"] + image["height"] <= below["y"]

    notebook = nbformat.read(course / "site/lessons/spam/spam.ipynb", 4)
    assert f"(data:image/svg+xml;base64,{b64encode(IMAGE.encode()).decode()})" in str(notebook)
    for cell in notebook.cells[1:3]:
        assert cell.source.startswith("# @title Run this cell") and cell.metadata.cellView == "form"
        assert cell.metadata.jupyter.source_hidden
    (home := tmp_path / "student").mkdir()
    assert run_all(notebook, home, course).startswith(model)
    assert (home / "spam.csv").read_text() == COPIED["lessons/spam.csv"]
    (home / "spam.csv").write_text("mine")
    del notebook.cells[3:]
    assert "Your spam.csv was kept" in run_all(notebook, home, course)
    assert (home / "spam.csv").read_text() == "mine"


def test_week_one_is_published_with_its_solutions_and_week_two_without(
    course, tmp_path, commit, browser_tools
):
    nav = ["index.md", "lessons/spam.md", "lessons/later.md"]
    dropped = "_theme/\n*.bib\nlessons/proof.md"
    configure(course, ["lessons/spam.md"], nav=nav, exclude_docs=dropped)
    commit(course)
    succeed("git", "init", "-q", "--bare", "-b", "gh-pages", "pages.git", cwd=tmp_path)
    succeed("git", "remote", "add", "origin", tmp_path / "pages.git", cwd=course)
    said = succeed(sys.executable, "-m", "scripts.publish", cwd=course)
    assert re.findall(r"(\S+, line \d+): reword", said) == [
        "lessons/later.md, line 10",
        "lessons/later.md, line 12",
    ]
    succeed("git", "clone", "-q", "pages.git", "web", cwd=tmp_path)
    site = tmp_path / "web/latest"

    def read(path):
        return (site / path).read_text("utf-8")

    files = (path for path in site.rglob("*") if path.suffix in (".html", ".json", ".ipynb"))
    assert [path for path in files if "Secret" in path.read_text("utf-8")] == []
    assert "Take a vote" in read("slides/spam/index.html")
    for made in ("lessons/{0}/index.html", "lessons/{0}/{0}.ipynb"):
        spam, later = read(made.format("spam")), read(made.format("later"))
        assert "It was tested only" in spam
        assert (spam.count("are left out"), later.count("are left out")) == (0, 1)

    lesson = BeautifulSoup(read("lessons/spam/index.html"), "html.parser")
    at_the_top, at_pandas = lesson.find_all("a", string="Open in Colab")
    colab = "https://colab.research.google.com/github/Someone/fork/blob/gh-pages/"
    assert at_the_top["href"] == at_pandas["href"] == f"{colab}latest/lessons/spam/spam.ipynb"
    assert "pandas" in at_pandas.find_parent(class_="block").text
    notebook = read("lessons/spam/spam.ipynb")
    assert "](https://someone.github.io/fork/latest/lessons/spam/#tasks)" in notebook
    assert "](data:image/svg+xml;base64," in notebook


def test_a_build_for_a_universitys_server_is_at_its_site_url(course):
    configure(course, site_url=(home := "https://example.edu/ml/"))
    result = build(course)
    assert result.returncode == 0, result.stdout
    for path in ("sitemap.xml", "lessons/spam/spam.ipynb", "lessons/spam/index.html"):
        text = (course / "site" / path).read_text("utf-8")
        assert f"{home}lessons/spam/" in text and "latest/" not in text and "github.io" not in text
    steps = json.loads((course / "site/lessons/spam/program.json").read_bytes())["steps"]
    assert [name for step in steps for name in step["files"]] == ["spam.csv"]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"solutions": ["spam"]}, "`solutions` names spam."),
        ({"draft_docs": "*.csv"}, "spam.md, line 17: readers need lessons/spam.csv"),
    ],
)
def test_a_slip_in_releasing_stops_the_build(course, settings, words):
    configure(course, **settings)
    result = build(course)
    assert result.returncode != 0 and words in result.stdout, result.stdout
