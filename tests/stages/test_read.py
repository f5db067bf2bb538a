"""Markdown as authors type it is read as they meant, or refused with its line."""

import pytest
from pages import course, html, read

from perceptron_course.site.read.lesson import PageError
from support import fence

FIGURE = fence("draw()", 'exec="1" figure="a"')
SOLVED = fence("", 'exercise="and"') + fence("", 'exec="1" source="above" solves="and"')
REFUSED = {
    "misspelt name": (fence("", 'exce="1"'), 3, "unknown option 'exce'"),
    "unquoted": (fence("", "exec=1"), 3, "cannot read"),
    "misspelt value": (fence("", 'exec="1" source="abve"'), 3, "abve"),
    "not run": (fence("print(1)", ""), 3, "must either run"),
    "not run, other spelling": ("\n~~~Py3\n1\n~~~\n", 3, "must either run"),
    "not run, misspelt language": ("\n```pyhton\n1\n```\n", 3, "unknown language"),
    "not run, transcript": ("\n```pycon\n>>> 1\n2\n```\n", 3, "only a python block"),
    "not run, quoted": ("\n> ```python\n> print(7)\n> ```\n", 3, "must either run"),
    "not run, indented": ("\n    print(7)\n", 3, "did not run"),
    "not run, beside an entry": ("\n::: a.b\n\n> ```python\n> 7\n> ```", 5, "must either run"),
    "not run, in HTML": ("\n<div>\n```python\n7\n```\n</div>", 3, "blank line"),
    "unclosed fence": ('\n```python exec="1"\n1\n', 3, "never closed"),
    "code out of its box": ('\n??? hint\n    ```python exec="1"\n1\n    ```', 3, "indent"),
    "unclosed value": ("\nOne\ntwo {{ 1 }", 4, "never closed"),
    "unclosed TeX": ("\nSo $\\alpha is.", 3, "TeX outside a formula"),
    "loose TeX": ("\nSo\n$ x $ is.", 4, "TeX outside a formula"),
    "bare TeX": ("\nSo \\alpha is.", 3, "TeX outside a formula"),
    "unclosed display": ("\nOne.\n\n$$\nx = 1\n\nTwo.", 5, "TeX outside a formula"),
    "citation": ("\nSee {{ a +\nb }}\n[@block1962; @nobody1900].", 5, "@nobody1900"),
    "citation in a table": ("\n| a |\n|---|\n| b |\n| [@nobody] |", 6, "references.bib"),
    "link with a space": ("\n[a](my page.md)", 3, "link is broken"),
    "no caption": (FIGURE, 3, "Caption:"),
    "no alternative": (FIGURE + "Caption: A.", 3, "Alt:"),
    "stray caption": (fence("1") + "Caption: A.", 6, "only a figure"),
    "twice": (2 * (FIGURE + "Caption: A.\nAlt: B.\n"), 9, "another figure"),
    "no solution": ("## A {#exercise-and}" + fence("", 'exercise="and"'), 3, "solves"),
    "no heading": (SOLVED, 3, "{#exercise-and}"),
    "box not indented": ("\n??? solution\nIt is 7.", 3, "indent"),
    "box partly indented": ("\n??? solution\n    It is\n7.", 3, "indent"),
    "box misspelt": ("\n??? soluton\n    It is 7.", 3, "a box starts"),
    "box with two marks": ("\n?? solution\n    It is 7.", 3, "a box starts"),
    "box with no kind": ('\n??? "Solution"\n    It is 7.', 3, "a box starts"),
    "box cut at a minus": ("\n??? solution\n    It is\n- 7.", 3, "indent"),
    "bar in a cell": ("\n| a | b |\n|---|---|\n| c | `d|e` |", 5, "too many cells"),
    "norm in a cell": ("\n| a |\n|---|\n| $\\|w\\|$ |", 5, "lVert"),
    "words in a citation": ("\nSo [see @block1962].", 3, "only keys"),
    "class on a heading": ("\n## A { #a .wide }", 3, "only a link"),
    "class on a paragraph": ("\nA\n{: .wide }", 4, "only a link"),
    "list nested by six": ("\n- a\n      - b", 3, "nested item"),
    "list nested by two": ("\n1. a\n  - b", 4, "nested item"),
    "list nested by one": ("\n- a\n - b", 4, "nested item"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_fault_is_refused_with_its_line(fault):
    markdown, line, words = REFUSED[fault]
    with pytest.raises(PageError) as caught:
        read(markdown)
    assert str(caught.value).startswith(f"line {line}: ")
    assert words in str(caught.value)


@pytest.mark.parametrize("indent", ["  ", "   ", "    ", "\t", "      "])
@pytest.mark.parametrize("start", ['??? solution "Answer"', "???Solution Answer"])
def test_a_solution_stays_in_its_box(start, indent):
    page = html(read(f"Ask.\n{start}\n{indent}One.\n\n\n\n{indent}Two.\n\nAfter."))
    assert [p.text for p in page.select("details.solution > p")] == ["One.", "Two."]
    assert page.summary.text == "Answer"
    assert [p.text for p in page.find_all("p", recursive=False)] == ["Ask.", "After."]


@pytest.mark.parametrize(
    ("typed", "shown", "formulas"),
    [
        ("It costs ${{ a }}, or {{ b }}.", "It costs $A, or B.", []),
        ("From $2-$4.", "From $2-$4.", []),
        ("${{ a }}-${{ b }}", "$A-$B", []),
        ("$5 or $6, so $x$.", "$5 or $6, so x.", ["x"]),
        ("$5 (in US$), 5$-6$, ($) and ($)", "$5 (in US$), 5$-6$, ($) and ($)", []),
        ("$5 ($x$)", "$5 (x)", ["x"]),
        (r"\(x\) and $2$ and ${{ a }}$", "x and 2 and A", ["x", "2", "A"]),
        (r"The $n$th, for \$x", "The nth, for $x", ["n"]),
        ("`$x$ {{ a }}`", "$x$ {{ a }}", []),
        ("{{ '<i>*a*' }}", "'<I>*A*'", []),
    ],
)
def test_money_maths_and_values(typed, shown, formulas):
    page = html(read(typed))
    assert page.p.text == shown
    assert [formula.text for formula in page.select("math")] == formulas


@pytest.mark.parametrize(
    "typed", ["So\n$$\nx\n$$\nholds.", "\n\\[x\\]", "So\n\\[\nx\n\\].", "\n$$x$$"]
)
def test_a_displayed_formula_stands_alone(typed):
    (formula,) = html(read(typed)).find_all("div", class_="formula", recursive=False)
    assert formula.text == "x"


@pytest.mark.parametrize("typed", ["- a\n  - b", "- a\n   - b", "1. a\n   - b", "1. a\n    - b"])
def test_lists_nest(typed):
    assert html(read(typed)).select_one("li li").text == "b"


def test_a_wrapped_sentence_starts_no_list():
    assert html(read("Scale it to length\n1. Then stop.")).p.text.endswith("1. Then stop.")
    assert html(read("The steps:\n1. Stop.")).li.text == "Stop."
    assert [item.text for item in html(read("Steps\n- a\n- b")).select("li")] == ["a", "b"]


def test_only_a_typed_anchor_makes_a_task():
    page = html(read("## Question time\n\n## Sums {#question-sum}"))
    assert [task["id"] for task in page.select(".task")] == ["question-sum"]


def test_several_citations_in_one_bracket():
    page = html(read("[@block1962; @novikoff1962]"))
    assert page.p.text == "Block (1962); Novikoff (1962)"
    assert page.select("p a")[1]["href"] == "../reference/bibliography.md#novikoff1962"


def test_a_control_belongs_to_the_figure_that_it_touches():
    page = html(read(f"{FIGURE}Caption: A.\nAlt: B.\nControl: one(x=2 * a[0])\n\nControl: two"))
    assert [c["data-control"] for c in page.select("figure .control")] == ["one"]
    assert [c["data-settings"] for c in page.select(".control")] == ["DICT(X=2 * A[0])", "DICT()"]


LESSONS = {
    "index.md": "# Home\n\n<!-- lessons -->\n\n<!-- objectives -->",
    "lessons/a.md": "# A\n\nSee [lesson 2](b.md).\n",
    "lessons/b.md": "---\nminutes: 20\n---\n# B\n\n- add up; <!-- checked by: question-sum -->\n\n"
    "## Sum {#question-sum}\n",
}


def problems(sources, nav=None):
    return [f"{p}, {e}" for p, errors in course(sources, nav).problems.items() for e in errors]


def test_numbers_and_tables_follow_the_nav():
    pages = course(LESSONS, ["lessons/b.md", "lessons/a.md"]).pages
    assert html(pages["lessons/a.md"]).p.text == "See lesson 1."
    home = html(pages["index.md"])
    rows = [[cell.text for cell in row.select("td")] for row in home.select("tbody tr")]
    assert rows == [["1. B\n", "about 20 minutes", ""], ["2. A\n", "", ""], ["1", "Add up", "sum"]]
    assert home.select("td a")[-1]["href"] == "lessons/b.md#question-sum"


def test_a_lesson_left_out_of_the_nav_is_named_with_every_link_to_it():
    left_out, dangling = problems(LESSONS, ["lessons/a.md"])
    assert left_out.startswith("lessons/b.md, this lesson is not in mkdocs.yml's nav")
    assert dangling == "lessons/a.md, line 3: the link to b.md is dead."


def test_tasks_have_one_home_and_objectives_name_real_ones():
    assert problems(LESSONS) == []
    (shared,) = problems(LESSONS | {"lessons/a.md": "## Sum {#question-sum}"})
    assert "lessons/a.md has a #question-sum too" in shared
    (unknown,) = problems({"lessons/a.md": "# A\n\n- a <!-- checked by: question-x -->"})
    assert unknown.endswith("line 3: this page has no task #question-x.")


def test_broken_front_matter_is_refused():
    (problem,) = problems({"a.md": "---\nquestion: Why: so\n---\n# A"})
    assert "front matter" in problem
