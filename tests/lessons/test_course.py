"""The built course as a whole."""

import json
import re
import sys
from code import InteractiveConsole

import numpy as np
import pybtex.database
import pytest
from bs4 import BeautifulSoup

from perceptron_core.plots import style
from perceptron_course.checker import catalogue
from perceptron_course.site import bundle
from perceptron_course.site.read.reader import read_page
from perceptron_course.site.release import edition
from support import HOME, LESSONS, ROOT, blocks, succeed

PROMPT = """import code, sys
console = code.InteractiveConsole()
console.showtraceback = console.showsyntaxerror = lambda *a, **k: sys.exit(repr(sys.exc_info()))
for line in open("pasted.txt", encoding="utf-8").read().split("\\n"):
    console.push(line)
"""


def read(site, path):
    return BeautifulSoup((site / path / "index.html").read_bytes(), "html.parser")


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_books_code_works_when_pasted_at_a_prompt(site, tmp_path, lesson):
    """The book leaves out the folded code, which the notebooks' test runs."""
    listed = read(site, f"lessons/{lesson}").select('[data-language="python"][data-step]')
    shown = [block for block in listed if not block.find_parent("details", class_="source")]
    code = "".join(f"{block.code.text}\n\n" for block in shown)
    (tmp_path / "pasted.txt").write_text(code, "utf-8")
    printed = succeed(sys.executable, "-X", "utf8", "-c", PROMPT, cwd=tmp_path)
    for block in shown:
        assert not block.samp or block.samp.text in printed
    without_run = [block.code.text for block in listed if "data-runnable" not in block.attrs]
    assert [code for code in without_run if "sklearn" not in code] == []

    console = InteractiveConsole()
    console.runcode, console.showsyntaxerror = id, lambda *_, **__: pytest.fail(line)
    for line in "".join(f"{block.code.text}\n\n" for block in listed).split("\n"):
        console.push(line)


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
        label = figure.figcaption.b.extract()
        assert len(figure.figcaption.text.split()) >= 4, label
        assert len(figure.svg["aria-label"].split()) >= 4, label
        assert "plots." in figure.find_next_sibling("details").code.text


def test_the_numeric_keys(site):
    keys = {
        form["data-question"]: [
            float(field["data-answer"]) for field in form.select("[data-answer]")
        ]
        for lesson in LESSONS
        for form in read(site, f"lessons/{lesson}").select("[data-question]:has([data-answer])")
    }
    by_hand = {
        "sixteen": [16 - (2 + 4 + 4 + 4)],  # A line cuts off 0 or 4 corners, 1, 3, or 2 neighbours.
        "same-point": [1 / 2],  # p(1 - p) is largest there.
        "enclose": [3],  # A triangle.
        "precision": [6 / 20, 6 / 8],
        "sgd-step": [-1, 1 + 0.5 * 2],
        "sorted-digits": [9],
        "softmax": [np.e / (1 + 1 + np.e)],
        "rain": [0.5 * 3 + 0.25],
        "distance": [(1 * 2 + 2 * 2 - 1.5) / (1 + 2**2) ** 0.5],
        "best-line": [3],
        "no-test": [10 * (-1 + 1), 10 * (-1 - 1 - 1 + 1)],
        "next-step": [2.5 - 1.5],
        "scaled-margins": [10, 1],
        "two-limits": [100 * 0.5, 2 * 10],
        "half-margin": [2**2],
        "output": [2 * 1 - 1 * 0 - 1, 1],
        "boundary": [2, -1],
        "update": [0.5 + 0.1 * 3, 0.5 + 0.1 * 2, 0.1],
        "bound": [1 + 1 + 1, 1 / (2**2 + 2**2 + 1) ** 0.5, 3 * 9],
        "average": [(4 * 2 - 3) / 5],
        "linear": [3 * 1 - 2, 3 * 1 + 1],
        "three-losses": [-(1 - 2 + 0.5), 0, 0, 1 - 0.5],
        "ten-scores": [1, 2, 6 - 13, -1 + 13],
    }
    assert keys == {name: pytest.approx(key) for name, key in by_hand.items()}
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
        "direction": ["lowers w"],  # (-)(-)(+)(+) is positive, so the step is negative.
        "scale-or-order": ["Standardising"],
        "equal-rates": ["No"],
        "shuffled-labels": ["Around 50%, often a few points above or below"],
        "future-price": ["It rises a lot", "No"],
        "tiny-change": ["It stays the same"],
        "halve-weights": ["Stays the same", "Halves"],
        "hinge-rate": ["0.1"],
        "which-settle": ["Hinge", "Logistic"],
        "random-labels": ["About 100%", "About 10%"],
        "moved-digits": ["It falls by more than 25 points"],
        "sliders": ["moves the opposite way", "stays where it is", "w₂"],
        "small-rate": ["the same number"],
        "noisy-market": ["No"],
        "tie-rule": ["AND", "OR"],
        "lower-rate": ["It stays the same", "It rises"],
        "next-step": ["C: [−1.5, 2], class 1"],
        "two-limits": ["No"],
        "half-margin": ["No"],
        "moved-pair": ["The radius R", "The margin γ"],
        "update": ["No"],
        "bias": ["No"],
        "gates": ["Yes", "Yes"],
        "credit": ["Income", "Credit score"],
        "separable": ["AND", "OR", "NAND"],
        "recall": ["α(y − ŷ)x", "the output differs from the label", "z > 0", "No"],
        "proof": ["Step 1"],
        "linear": ["No"],
        "stuck": ["No"],
        "who-pulls": ["Perceptron", "Hinge", "Logistic", "Hinge", "Logistic", "Logistic"],
        "loss-curve": ["A tenth of the rate"],
        "three-jobs": ["No", "Validation set"],
        "overfit": ["B", "C"],
    }


def test_the_first_releases_addresses_never_vanish(site):
    """Later ones are guarded by `make publish`, which compares with what is published."""
    published = (ROOT / "tests/lessons/published.txt").read_text().split()
    present = set()
    for file in site.rglob("index.html"):
        path = file.relative_to(site).as_posix().removesuffix("index.html")
        anchored = read(site, path).select("article [id]")
        present |= {f"/{path}", *(f"/{path}#{element['id']}" for element in anchored)}
    present |= {f"/{file.relative_to(site).as_posix()}" for file in site.rglob("*.ipynb")}
    assert set(published) - present == set()


def test_no_page_types_a_lessons_number_outside_a_link(site):
    for path in ("", "teaching", "reference/glossary", *(f"lessons/{name}" for name in LESSONS)):
        article = read(site, path).article
        for link in article.select("a"):
            link.decompose()
        assert re.findall(r"(?i)\blessons?\s\d.{0,30}", article.text) == [], path


def test_every_plot_colour_has_a_dark_twin():
    css = (ROOT / "docs/assets/shared/drawing/figures.css").read_text("utf-8")
    colours = [v for k, v in vars(style).items() if k.isupper() and str(v).startswith("#")]
    assert colours
    assert [colour for colour in colours if f"--plot-{colour[1:]}:" not in css] == []


def test_the_search_index_holds_no_debris(site):
    index = json.loads((site / "search/search_index.json").read_bytes())
    text = " ".join(entry["text"] for entry in index["docs"])
    assert "learning rate" in text
    assert not re.findall(
        "stroke-|clip-path|Code for figure|<!--|jp-|\\\\mathbf|[𝐚-𝑧]|[a-z^]⊤", text
    )


def test_citations_and_page_metadata(site):
    this = edition.read(ROOT)
    page = read(site, "cite")
    bibtex = "\n".join(code.text for code in page.select(".language-bibtex code"))
    entries = pybtex.database.parse_string(bibtex, "bibtex").entries.values()
    paths = {"", *(f"lessons/{lesson}/" for lesson in LESSONS)}
    assert {entry.fields["url"] for entry in entries} == {f"{HOME}latest/{path}" for path in paths}
    assert {entry.fields["note"] for entry in entries} == {f"Version {this.version}"}
    lesson = read(site, "lessons/fundamentals")
    assert lesson.select_one("[name=citation_title]")["content"] == "Perceptron Fundamentals"
    assert lesson.select_one("[name=citation_author]")["content"] == str(this.authors[0])
    assert this.libraries in lesson.footer.text


def test_the_site_holds_no_local_path(site):
    places = [str(place).encode() for place in (site.parent, ROOT, sys.prefix)]
    files = (file for file in site.rglob("*") if file.is_file())
    assert [file for file in files if any(place in file.read_bytes() for place in places)] == []


def test_a_clone_and_the_build_agree_on_each_lessons_exercises():
    paths = [f"lessons/{lesson}.md" for lesson in LESSONS]
    pages = [read_page(path, (ROOT / "docs" / path).read_text("utf-8")) for path in paths]
    (shipped,) = bundle.exercises(pages).values()
    lessons = json.loads(shipped)
    assert lessons
    for lesson in lessons:
        names = [entry["name"] for entry in lesson]
        assert list(catalogue.lesson_of(names[-1])) == names
