"""Each writer, on a lesson whose results are made up."""

import ast
import json
import textwrap
from collections import defaultdict

import nbformat
import pytest
from bs4 import BeautifulSoup
from pages import html, pretend, read

from perceptron_course.site import ROOT
from perceptron_course.site.read.lesson import PageError
from perceptron_course.site.write import book, notebook, page, slides
from perceptron_course.site.write.html import Html
from support import fence

ANSWER = fence("secret_code", 'exec="1" source="above" solves="and"') + "\nSecret {{ prose }}."
LESSON = f"""
It is {{{{ a }}}}, so $x = {{{{ b }}}}$. Try [it](#exercise-and).
{fence("draw()", 'exec="1" figure="one"')}Caption: Of {{{{ c }}}}.
Alt: A {{{{ d }}}} line.

## Task 1: fit {{#exercise-and}}
{fence("def fit():" + chr(10) + "    pass", 'exercise="and"')}
??? hint
    Think.

??? solution
{textwrap.indent(ANSWER, "    ")}

## Summary

1. One
   - *Two*
"""


def cells(lesson):
    text = notebook.Notebook(lesson, pretend(lesson), str).write("Credit.", "install()")
    return [cell.source for cell in nbformat.reads(text, 4).cells]


def bound(lesson):
    edition = {"citation": {}, "authors": []}
    return book.html(
        [Html(lesson, pretend(lesson), str)], defaultdict(int), edition=edition, styles=[]
    )


def test_a_page_and_its_program_agree_on_each_step():
    lesson = read(LESSON)
    steps, web = json.loads(page.program(lesson, pretend(lesson)))["steps"], html(lesson)
    shown = {
        steps[int(value["data-value"])]["code"]: value.text for value in web.select("[data-value]")
    }
    assert shown == {"a": "A", "b": "x=B", "c": "C", "prose": "PROSE"}
    assert steps[int(web.figure["data-step"])]["code"] == "draw()\n"
    assert web.figcaption.text.strip() == "Figure 1. Of C."
    assert web.svg["aria-label"] == "A D line."
    assert [h.text for h in web.select("section#exercise-and :is(h2, h3)")] == ["Task 1: fit#"]


def test_a_notebook_installs_first_and_ends_with_its_solutions():
    sources = cells(read(LESSON))
    assert sources[:2] == ["# Page\n\nCredit.", "install()"]
    assert sources[2] == "It is A, so $x = B$. Try [it](#Task-1:-fit)."
    assert sources.index("secret_code") > sources.index("## Solutions")
    assert "## Summary\n\n1. One\n   \n   - *Two*" in sources


def test_the_book_has_its_solutions_at_the_back():
    *_, chapter, back = BeautifulSoup(bound(read(LESSON)), "html.parser").select("article")
    assert "Hints and solution: page" in chapter.text
    assert "Think" not in chapter.text and "ecret" not in chapter.text
    assert "Think" in back.text and "secret_code" in back.text
    assert chapter.select_one(chapter.p.a["href"]).name == "section"


@pytest.mark.parametrize("solutions", [True, False])
def test_one_setting_takes_the_solutions_out_of_every_output(solutions):
    lesson = read(LESSON, solutions=solutions)
    program = page.program(lesson, pretend(lesson))
    outputs = [html(lesson), html(lesson, page.Searchable), cells(lesson), bound(lesson), program]
    assert ["ecret" in str(output) for output in outputs] == [solutions] * 5
    assert "Think" in html(lesson).text


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\mathbf{w}^\top \mathbf{x} + b \ge 0", "wᵀx + b ≥ 0"),
        (r"\frac{w_1}{a + b}", "w₁/(a + b)"),
        (r"(R/\gamma)^2", "(R/γ)²"),
        (r"\hat{y}", "ŷ"),
    ],
)
def test_search_shows_a_formula_as_one_would_type_it(tex, text):
    assert html(read(f"${tex}$"), page.Searchable).p.text == text


def test_bad_tex_is_refused_with_its_line():
    with pytest.raises(PageError, match="line 5: bad TeX"):
        html(read("\n$x$\n\n$$\nx\n\\nonsense\n$$"))


def deck(markdown, lesson=LESSON):
    source, own = read(lesson), read(markdown)
    writer = Html(source, pretend(source), str)
    return slides.Deck(own, slides.borrowed(own, writer), str, writer).slides()


def test_slides_take_their_parts_from_the_lesson():
    made = deck("## Two\n{{ a }}\n\nShow: figure-one\n\n!!! notes\n    Say so.")
    _, second = BeautifulSoup(made, "html.parser").select("section")
    assert (second.p.text, second.svg["aria-label"]) == ("A", "A D line.")
    assert second.aside.text.strip() == "Say so."


@pytest.mark.parametrize("typed", ["Show: figure-two", "{{ z }}", fence("1").strip()])
def test_a_slide_cannot_show_what_its_lesson_does_not(typed):
    with pytest.raises(PageError, match="line 2: "):
        deck(typed)


def test_a_slide_refuses_a_value_that_changes_within_its_lesson():
    source, own = read("{{ a }} {{ a }}"), read("{{ a }}")
    results = pretend(source)
    results[source.steps[1]].text = "other"
    with pytest.raises(PageError, match="changes in"):
        slides.borrowed(own, Html(source, results, str))


def test_the_stages_depend_one_way():
    writers = {"page", "notebook", "book", "slides"}
    later = {"read": {"run", "write"}, "run": {"write"}, "write": writers}
    for stage, forbidden in later.items():
        for path in (ROOT / "perceptron_course/site" / stage).glob("*.py"):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.ImportFrom) and node.level:
                    names = (
                        {node.module.split(".")[0]} if node.module else {a.name for a in node.names}
                    )
                    assert not names & forbidden, path
