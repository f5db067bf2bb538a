"""Each writer, on a lesson whose results are made up."""

import ast
import json
import re
import textwrap

import nbformat
import pytest
from bs4 import BeautifulSoup
from pages import MATERIAL, course, html, pretend, read, render, words_lost

from perceptron_course.site.release.wheel import Wheel
from perceptron_course.site.write import book, page_data, search, slides
from perceptron_course.site.write.notebook import Notebook
from support import ROOT, fence

ANSWER = fence("secret_code", 'exec="1" source="above" solves="and"') + "\nSecret {{ prose }}."
WHEEL = Wheel("a.whl", b"", "https://a.example/a.whl", "a==1", [])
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


def notebook(lesson):
    return nbformat.reads(Notebook(render(lesson), "https://a.example/").write("Credit.", WHEEL), 4)


def cells(lesson, kind=None):
    return [cell.source for cell in notebook(lesson).cells if kind in (None, cell.cell_type)]


def chapter(lesson):
    source = render(lesson)
    return book.Chapter(source, [source], "https://a.example/")


def soup(text):
    return BeautifulSoup(text, "html.parser")


def test_a_page_and_its_program_agree_on_each_step():
    lesson = read(LESSON)
    steps, web = json.loads(page_data.program(lesson, pretend(lesson)))["steps"], html(lesson)
    shown = {
        steps[int(value["data-value"])]["code"]: value.text for value in web.select("[data-value]")
    }
    assert shown == {"a": "A", "b": "x=B", "c": "C", "prose": "PROSE"}
    assert steps[int(web.figure["data-step"])]["code"] == "draw()\n"
    assert web.figcaption.text.strip() == "Figure 1. Of C."
    assert web.svg["aria-label"] == "A D line."
    assert [h.text for h in web.select("section#exercise-and :is(h2, h3)")] == ["Task 1: fit#"]


@pytest.mark.parametrize(
    ("options", "selector", "text"),
    [
        ('source="above" title="a.py"', ".block[data-step] .filename", "a.py"),
        ('source="above" hl_lines="2"', ".block[data-step] .hll", "two\n"),
        ('source="tabbed-left" tabs="In|Out"', ".tabbed-labels", "InOut"),
        ('source="tabbed-right"', ".tabbed-block:first-child code", "<b>*1*</b>\n"),
        ('source="block"', ".result code", "<b>*1*</b>\n"),
        ('source="console"', "code", "one\ntwo\n<b>*1*</b>\n"),
        ('result="json"', ".language-json code", "<b>*1*</b>\n"),
        ('html="1"', "b", "*1*"),
        ('session="a" result="text"', "samp", "<b>*1*</b>\n"),
    ],
)
def test_markdown_execs_options(options, selector, text):
    lesson = read(fence("one\ntwo", f'exec="1" {options}'))
    rendered = render(lesson, output="<b>*1*</b>\n")
    assert soup(rendered.html).select_one(selector).text == text
    assert lesson.problems == []


@pytest.mark.parametrize("start", ['=== "Tab"', "!!! note", "1. Item\n", "Term\n:   So\n"])
@pytest.mark.parametrize("margin", ["    ", "    > "])
def test_a_figure_stays_whole_inside_other_blocks(start, margin):
    figure = fence("a\n\nb", 'exec="1" figure="one"') + "Caption: Of *it*.\nAlt: It."
    lesson = read(start + figure.replace("\n", f"\n{margin}"))
    web = html(lesson)
    assert web.figure.parent is not web and web.figure.figcaption.em.text == "it"
    assert web.select_one("figure + details code").text == "a\n\nb"
    assert "a\n\nb" in cells(lesson, "code")


def test_a_lesson_that_starts_with_code_keeps_it_as_a_code_cell():
    untitled = fence("print(1 + 2)", 'exec="1" source="above"') + "\nWords.\n"
    lesson = course({"lessons/a.md": untitled}).pages["lessons/a.md"]
    holding = [cell for cell in notebook(lesson).cells if "1 + 2" in cell.source]
    assert [(cell.cell_type, cell.source) for cell in holding] == [("code", "print(1 + 2)")]


def test_a_notebook_installs_first_and_never_runs_a_solution():
    lesson = read(LESSON)
    code, prose = cells(lesson, "code"), "\n\n".join(cells(lesson, "markdown"))
    assert "%pip install" in code[0] and "draw()" in code
    assert cells(lesson)[0] == "# Page\n\nCredit."
    assert "ecret" not in "".join(code)
    folded = "<details><summary>Solution</summary>\n\n```python\nsecret_code\n```\n\nSecret PROSE."
    assert f"{folded}\n\n</details>" in prose
    assert "It is A, so $x = B$. Try [it](https://a.example/lessons/a/#exercise-and)." in prose
    assert "**Figure 1.** Of C." in prose
    assert "## Summary\n\n1. One\n   - *Two*" in prose


@pytest.mark.parametrize("address", ["", "https://a.example/"])
def test_a_notebook_has_the_words_of_its_page(address):
    links = (
        "Read [the *list*](../reference/bibliography.md) first[^2] and [this](#none) next.\n\n"
        "- [@block1962] proves it, with ![a plot](a.png) or ![](b.png) beside it.\n\n[^2]: So.\n\n"
        "{{ 1 }}. A value starts this paragraph, and the mean is\n{{ 1 }}. It is no list.\n"
    )
    page = render(read(links + LESSON))
    written = nbformat.reads(Notebook(page, address).write("Credit.", WHEEL), 4)
    assert words_lost(page.html, written) == []
    assert (f"[it]({address}lessons/a/#exercise-and)" in str(written)) == bool(address)


def test_materials_syntax_in_a_notebook():
    prose = "\n\n".join(cells(read(MATERIAL), "markdown"))
    meant = [
        "A note<sup>1</sup>",
        "1. The footnote.",
        "`Ctrl`+`C`",
        "<mark>marked</mark>",
        "H<sub>2</sub>O",
        "- [x] Done",
        "**First**\n\nIn the first tab.",
        "> **Aside**",
        "**Term**\n\nIts meaning.",
        "```yaml\nkey: 1 # (1)!\n```",
    ]
    assert [text for text in meant if text not in prose] == []


def test_the_lead_in_of_a_control_is_only_on_the_web():
    lesson = read(
        "## Try it {#try .needs-js}\n\nDrag it.\n{ .needs-js }\n\nControl: trace()\n\n"
        'Kept.<span class="needs-js"> Drag again.</span>'
    )
    assert html(lesson).text.count("Drag") == 2
    for made in (chapter(lesson).html, "".join(cells(lesson))):
        assert "Kept." in made and "Drag" not in made and "Try it" not in made


def test_the_book_has_its_solutions_at_the_back():
    bound = chapter(read(LESSON))
    front, ((_, back),) = soup(bound.html), bound.back.values()
    assert "Hints and solution: page" in front.text
    assert "Think" not in front.text and "ecret" not in front.text
    assert "Think" in back and "secret_code" in back
    assert front.select_one(front.p.a["href"]).name == "section"
    assert front.select_one(".pointer a")["href"] == "#solution-a--exercise-and"


def test_materials_syntax_in_the_book_and_on_slides():
    in_book, on_slides = soup(chapter(read(MATERIAL)).html), soup(deck(MATERIAL)[0])
    for made in (in_book, on_slides):
        for selector in (
            "kbd",
            "mark",
            "abbr",
            ".twemoji svg",
            ".task-list",
            ".tabbed-set",
            ".inline.end",
        ):
            assert made.select(selector), selector
        assert made.find(id=made.select_one(".tabbed-labels label")["for"]).name == "input"
    assert "The footnote" in in_book.find(id=in_book.select_one(".footnote-ref")["href"][1:]).text
    assert "1. The footnote" in on_slides.sup.find_parent("section").text


@pytest.mark.parametrize("solutions", [True, False])
def test_one_setting_takes_the_solutions_out_of_every_output(solutions):
    lesson = read(LESSON, solutions=solutions)
    program = page_data.program(lesson, pretend(lesson))
    bound = chapter(lesson)
    outputs = [html(lesson), cells(lesson), program]
    outputs.append([bound.html, bound.back])
    assert ["ecret" in str(output) for output in outputs] == [solutions] * 4
    assert "ecret" not in search.searchable(render(lesson).html)  # A result would give it away.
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
    assert soup(search.searchable(render(read(f"${tex}$")).html)).p.text == text


def deck(markdown, lesson=LESSON):
    """Its HTML, and its faults."""
    source, own = render(read(lesson)), read(markdown, "slides/a.md")
    lent = slides.borrowed(own, source.document, source.results)
    return slides.write(render(own, results=lent), source), [*map(str, own.problems)]


def test_slides_take_their_parts_from_the_lesson():
    made, faults = deck("## Two\n{{ a }}\n\nShow: figure-one\n\n!!! notes\n    Say so.")
    _, second = soup(made).select("section")
    assert (second.p.text, second.svg["aria-label"], faults) == ("A", "A D line.", [])
    assert second.aside.text.strip() == "Say so."


def test_a_question_on_a_slide_has_its_words_and_its_form_but_no_solution():
    ask = fence("{}", 'exec="1" question="sum"')
    lesson = f"## Sum {{#question-sum}}\n\nAdd [these](#page).\n{ask}\n??? solution\n    Secret."
    (slide,) = soup(deck("Show: question-sum", lesson)[0]).select("section")
    assert (slide.p.text, slide.form["data-question"]) == ("Add these.", "sum")
    assert slide.p.a["href"] == "../../lessons/a/#page"
    assert "Secret" not in slide.text
    assert "Add" in search.searchable(str(slide))


@pytest.mark.parametrize("typed", ["Show: figure-two", "Show: a-b", "{{ z }}", fence("1").strip()])
def test_a_slide_cannot_show_what_its_lesson_does_not(typed):
    (fault,) = deck(typed)[1]
    assert fault.startswith("line 2: ")


def test_a_slide_refuses_a_value_that_changes_within_its_lesson():
    source, own = read("{{ a }} {{ a }}"), read("{{ a }}")
    results = pretend(source)
    results[source.steps[1]].text = "other"
    slides.borrowed(own, source, results)
    assert "changes in" in str(own.problems)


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


def test_release_imports_nothing_from_the_build_around_it():
    for path in (ROOT / "perceptron_course/site/release").glob("*.py"):
        assert not re.search(r"(?m)^ *from (\.\.|perceptron_course)", path.read_text("utf-8")), path


def test_a_question_with_no_block_gets_a_box_and_a_rule_ends_it():
    lesson = read("## Why {#question-why}\n\nArgue.\n\n??? solution\n    So.\n\n---\n\nNext idea.")
    task = html(lesson).select_one("#question-why")
    assert [part.name for part in task.find_all(recursive=False)] == [
        "h2",
        "p",
        "div",
        "details",
        "hr",
    ]
    assert task.select_one("[data-written=question-why] textarea")
    indexed = search.searchable(render(lesson).html)
    assert indexed.index("Next idea.") < indexed.index("Why")
    assert page_data.tasks(lesson, {}, "a/")[0]["written"]
    (answer,) = [cell for cell in cells(lesson, "markdown") if cell.startswith("**Answer to")]
    assert answer.endswith("in place of this sentence.*")
