"""The built course as a whole."""

import json
import re
import sys

import pybtex.database
import pytest
from bs4 import BeautifulSoup

from _hooks.release import citing, edition
from perceptron_core.plots import style
from support import HOME, LESSONS, ROOT, blocks, succeed

PROMPT = """import code, sys
console = code.InteractiveConsole()
console.showtraceback = console.showsyntaxerror = lambda *a, **k: sys.exit(repr(sys.exc_info()))
for line in open("pasted.txt", encoding="utf-8").read().split("\\n"):
    console.push(line)
"""


def read(site, path):
    return BeautifulSoup((site / path / "index.html").read_bytes(), "html.parser")


@pytest.mark.parametrize("folded_too", [True, False], ids=["page", "book"])
@pytest.mark.parametrize("lesson", LESSONS)
def test_visible_code_works_when_pasted_at_a_prompt(site, tmp_path, lesson, folded_too):
    page = read(site, f"lessons/{lesson}")
    shown = [
        block
        for block in page.select('.block[data-language="python"]')
        if folded_too or not block.find_parent("details", class_="source")
    ]
    code = "".join(f"{block.code.text}\n\n" for block in shown)
    (tmp_path / "pasted.txt").write_text(code, "utf-8")
    printed = succeed(sys.executable, "-X", "utf8", "-c", PROMPT, cwd=tmp_path, MPLBACKEND="agg")
    for block in shown:
        assert not block.samp or block.samp.text in printed


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_task_has_a_solution_and_every_figure_its_parts(site, lesson):
    page = read(site, f"lessons/{lesson}")
    tasks = page.select("section.task")
    assert len(tasks) >= 4
    for task in tasks:
        assert task.select("details.solution, a[href='#worked-solution']"), task["id"]
    figures = page.select("figure:has(svg)")
    assert len(figures) == sum(block.kind == "figure" for block in blocks(lesson)) > 0
    for figure in figures:
        assert figure.svg["aria-label"] and figure.figcaption.text
        assert "plots." in figure.find_next_sibling("details").code.text


def test_the_reference_answers(site):
    page = read(site, "lessons/fundamentals")
    answers = [float(field["data-answer"]) for field in page.select("[data-answer]")]
    assert answers == pytest.approx([1, 1, 2, -1, 0.8, 0.7, 0.1])
    rarity = read(site, "lessons/beyond-xor").select("#table-rarity td:nth-child(3)")
    assert [cell.text for cell in rarity] == ["4", "14", "104", "1,882"]


def test_the_choices_marked_right(site):
    """A computed key can be wrong too, so each is set against one written out here."""
    keys = {
        form["data-question"]: [option["value"] for option in form.select("[data-right]")]
        for lesson in LESSONS
        for form in read(site, f"lessons/{lesson}").select("[data-question]:has([data-right])")
    }
    assert keys == {
        "update": ["No"],
        "bias": ["No"],
        "gates": ["Yes", "Yes"],
        "credit": ["Income", "Credit score"],
        "separable": ["AND", "OR", "NAND"],
        "recall": ["α(y − ŷ)x", "z > 0", "No"],
        "proof": ["Step 1"],
        "linear": ["No"],
        "stuck": ["No"],
    }


def test_published_addresses_never_vanish(site):
    published = (ROOT / "tests/site/published.txt").read_text().split()
    present = set()
    for file in site.rglob("index.html"):
        path = file.relative_to(site).as_posix().removesuffix("index.html")
        anchored = read(site, path).select("article :is(h2, h3, section, figure)[id]")
        present |= {f"/{path}", *(f"/{path}#{element['id']}" for element in anchored)}
    present |= {f"/{file.relative_to(site).as_posix()}" for file in site.rglob("*.ipynb")}
    assert set(published) - present == set()
    tasks = {address for address in present if re.search("#(exercise|question)-", address)}
    assert tasks - set(published) == set(), "add new tasks to tests/site/published.txt"


def test_every_plot_colour_has_a_dark_twin():
    css = (ROOT / "docs/assets/course.css").read_text("utf-8")
    colours = [v for k, v in vars(style).items() if k.isupper() and str(v).startswith("#")]
    assert colours
    assert [colour for colour in colours if f"--plot-{colour[1:]}:" not in css] == []


def test_the_search_index_holds_no_debris(site):
    index = json.loads((site / "search/search_index.json").read_bytes())
    text = " ".join(entry["text"] for entry in index["docs"])
    assert "learning rate" in text
    assert not re.findall("stroke-|clip-path|Code for figure|\ue000|<!--|jp-|\\\\mathbf", text)


def test_citations_and_page_metadata(site):
    this = edition.read(ROOT)
    page = read(site, "cite")
    bibtex = "\n".join(code.text for code in page.select("[data-language=bibtex] code"))
    entries = pybtex.database.parse_string(bibtex, "bibtex").entries.values()
    paths = {"", *(f"lessons/{lesson}/" for lesson in LESSONS)}
    assert {entry.fields["url"] for entry in entries} == {f"{HOME}latest/{path}" for path in paths}
    assert {entry.fields["note"] for entry in entries} == {f"Version {this.version}"}
    lesson = read(site, "lessons/fundamentals")
    assert lesson.select_one("[name=citation_title]")["content"] == "Perceptron Fundamentals"
    assert lesson.select_one("[name=citation_author]")["content"] == this.authors[0]
    assert this.libraries in lesson.footer.text


def test_an_owner_can_add_a_name():
    people = [{"name": "R&D group"}, {"family-names": "Example", "given-names": "Ann B."}]
    cff = {"title": "T", "version": "1.10", "date-released": "2030-01-02", "authors": people}
    this = edition.Edition(cff, "", HOME, "", archived=True, has_book=False)
    assert citing.apa(this, "lessons/a/", "A") == (
        f"R&D group, & Example, A. B. (2030). A. In T (Version 1.10). {HOME}1.10/lessons/a/"
    )
    assert r"author = {{R\&D group} and Example, Ann B.}" in citing.bibtex(this, "", "")
