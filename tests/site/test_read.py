"""Markdown as authors type it is read as they meant, or refused with its line."""

import random
import re

import pytest
from bs4 import BeautifulSoup
from markdown import markdown
from pages import course, html, read, render

from support import fence

FIGURE = fence("draw()", 'exec="1" figure="a"')
ANSWER = fence("secret", 'exec="1" source="above" solves="and"')
SOLVED = fence("", 'exercise="and"') + "\n??? solution" + ANSWER.replace("\n", "\n    ")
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
    "not run, in HTML": ("\n<div>\n```python\n7\n```\n</div>", 3, "<div markdown>"),
    "unclosed fence": ('\n```python exec="1"\n1\n', 3, "never closed"),
    "code out of its box": ('\n??? hint\n    ```python exec="1"\n1\n    ```', 3, "indent"),
    "unclosed value": ("\nOne\ntwo {{ 1 }", 4, "never closed"),
    "unclosed TeX": ("\nSo $\\alpha is.", 3, "TeX outside a formula"),
    "loose TeX": ("\nSo\n$ x $ is.", 4, "TeX outside a formula"),
    "bare TeX": ("\nSo \\alpha is.", 3, "TeX outside a formula"),
    "unclosed display": ("\nOne.\n\n$$\nx = 1\n\nTwo.", 5, "TeX outside a formula"),
    "citation": ("\nSee {{ a +\nb }}\n[@block1962; @nobody1900].", 5, "@nobody1900"),
    "citation in a table": ("\n| a |\n|---|\n| b |\n| [@nobody] |", 6, "references.bib"),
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
    "box with a bare title": ("\n??? solution Answer\n    It is 7.", 3, "double quotes"),
    "box with curly quotes": ("\n??? solution “A”\n    It is 7.", 3, "double quotes"),
    "box after two spaces": ("\n???  solution\n    It is 7.", 3, "a box starts"),
    "box moved right": ("\n  ??? solution\n      It is 7.", 3, "by 0 spaces"),
    "box indented by two": ("\n??? solution\n  It is 7.", 4, "by 4 spaces"),
    "box indented by six": ("\n??? solution\n      It is 7.", 4, "by 4 spaces"),
    "box with a short line": ("\n??? solution\n    It is\n  7.", 5, "by 4 spaces"),
    "box cut in a formula": ("\n??? solution\n    $$\n7\n    $$", 3, "by 4 spaces"),
    "box cut in a list": ("\n??? solution\n    - It is\n7.", 3, "by 4 spaces"),
    "box cut in HTML": ("\n??? solution\n    <p>\n7\n    </p>", 5, "as far as its <p>"),
    "list nested by two": ("\n- a\n  - b", 4, "by 4 spaces"),
    "item goes on at three": ("\n1. a\n\n   More.", 5, "by 4 spaces"),
    "list under prose": ("The steps:\n1. Stop.", 3, "blank line above this item"),
    "number after a wrap": ("Scale it to length\n1. Then stop.", 3, "join it to the line above"),
    "later items under prose": ("Then:\n3. Go.\n4. Stop.", 3, "blank line above this item"),
    "item under a paragraph": ("\n- a\n\n    More.\n- b", 6, "blank line above this item"),
    "item under an inner list": ("\n- a\n\n    - b\n- c", 6, "blank line above this item"),
    "box under an item": ("\n- a\n    ??? solution\n        7", 4, "leave a blank line"),
    "list under text in a box": ("\n- a\n!!! note\n    So\n    - b", 6, "above this item"),
    "item with a bracket": ("\n1) a", 3, "as in 1."),
    "table under prose": ("So:\n| a |\n|---|\n| b |", 3, "blank line above this table"),
    "fence closed by more": ("\n```text\na\n````", 5, "write ``` here"),
    "fence closed further in": ("\n```text\na\n  ```", 5, "write ``` here"),
    "bar in a cell": ("\n| a | b |\n|---|---|\n| c | d|e |", 5, "too many cells"),
    "solution in the open": (ANSWER, 3, "in the open"),
    "solution after its box": (f"\n??? solution\n    So:\n{ANSWER}", 6, "in the open"),
    "box indented unevenly": ("\n??? solution\n    One.\n\n  Two.", 6, "indent"),
    "not run, in a list": ("\n- a\n\n        print(7)", 5, "did not run"),
    "not run, as on GitHub": ("\n- a\n\n      print(7)", 5, "by 4 spaces"),
    "not run, in a tab": ('\n=== "A"\n    ```python\n    7\n    ```', 4, "must either run"),
    "not run, in braces": ("\n``` { .python .no-copy }\n7\n```", 3, "must either run"),
    "Markdown in HTML": ("\n<details>\n\n*So*\n\n</details>", 3, "<details markdown>"),
    "unclosed HTML": ("\n<div>\nSo.", 3, "never closed"),
    "unclosed comment": ("\n<!-- So.\n\nMore.", 3, "never closed"),
    "shell that runs": ('\n```bash exec="1"\nls\n```', 3, "only a python block"),
    "option of a sample": ('\n```yaml titel="a"\n1\n```', 3, "unknown option"),
    "bad lines": (fence("1", 'exec="no" hl_lines="one"'), 3, "hl_lines cannot"),
    "working folder": (fence("1", 'exec="1" workdir=".."'), 3, "not supported"),
    "hidden line": (fence("1  # markdown-exec: hide"), 3, "not supported"),
    "two sessions": (
        fence("", 'exec="1" session="a"') + fence("", 'exec="1" session="b"'),
        7,
        "one session",
    ),
    "figure as HTML": (fence("", 'exec="1" figure="a" html="1"'), 3, "own layout"),
    "missing snippet": ('\n--8<-- "nothing.md"', 3, "nothing.md"),
    "bad TeX": ("\n$x$\n\n$$\nx\n\\nonsense\n$$", 5, "bad TeX"),
    "words in a citation": ("\nSo [see @block1962].", 3, "only keys"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_fault_is_refused_with_its_line(fault):
    typed, line, words = REFUSED[fault]
    found = [str(error) for error in render(read(typed)).document.problems]
    assert [text for text in found if text.startswith(f"line {line}: ") and words in text], found


def test_every_fault_of_a_page_is_reported_and_nothing_else():
    page = f"So \\alpha.\n{fence('', '')}\n[@nobody]\n{FIGURE}Caption: A.\n\n$\\nonsense$"
    assert [error.line for error in render(read(page)).document.problems] == [2, 4, 8, 10, 15]


@pytest.mark.parametrize(
    "typed", ["> ??? solution\n>     Secret.", "- ??? solution\n      Secret."]
)
@pytest.mark.parametrize("solutions", [True, False])
def test_a_solution_box_that_could_not_be_left_out_is_refused(typed, solutions):
    (problem,) = render(read(typed, solutions=solutions)).document.problems
    assert "solution box" in str(problem)


@pytest.mark.parametrize("indent", ["    ", "\t"])
@pytest.mark.parametrize("start", ['??? solution "Answer"', '???Solution "Answer"'])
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


@pytest.mark.parametrize("typed", ["- a\n    - b", "1. a\n    - b", "- a\n\t- b"])
def test_lists_nest(typed):
    assert html(read(typed)).select_one("li li").text == "b"


def test_a_list_keeps_its_shape():
    page = html(read("3. a\n\n    More.\n\n    - b\n        - c\n    - d\n\n4. e\n\nAfter."))
    assert page.ol["start"] == "3"
    depths = [(next(li.stripped_strings), len(li.find_parents("li"))) for li in page.select("li")]
    assert depths == [("a", 0), ("b", 1), ("c", 2), ("d", 1), ("e", 0)]
    assert [p.text for p in page.find_all("p", recursive=False)] == ["After."]


def test_bars_in_a_table():
    page = html(read("So:\n\n| a | b |\n|---|---|\n| $\\|w\\|$ | `c|d` {{ e \\| f }} |"))
    assert [cell.text for cell in page.select("td")] == ["‖w‖", "c|d E | F"]


def test_a_value_stays_out_of_an_anchor_and_is_text_in_an_attribute():
    page = html(read("## After {{ n }} updates\n\n![Of {{ n }} dots](https://example.org/a.png)"))
    assert (page.h2["id"], page.img["alt"]) == ("after-updates", "Of N dots")


def test_python_that_is_only_shown():
    lesson = read(fence("import torch", 'exec="no" title="a.py" hl_lines="1"'))
    page = html(lesson)
    assert lesson.steps == []
    assert (page.select_one(".filename").text, page.select_one(".hll").text) == (
        "a.py",
        "import torch\n",
    )


def test_a_snippet_runs_and_later_lines_keep_their_numbers():
    lesson = read(fence('--8<-- "perceptron_course/__main__.py"') + "\n{{ a }}")
    block, value = lesson.steps
    assert "import main" in block.code and value.line == 7


def test_an_exercise_keeps_its_reference_when_solutions_are_left_out():
    typed = SOLVED.replace("\n???", "Inputs: x=floats()\n\n???")
    (starter,) = read("## A {#exercise-and}" + typed, solutions=False).steps
    assert (starter.inputs, starter.reference) == ("x=floats()", "secret\n")


def test_a_page_that_is_accepted_has_the_boxes_and_lists_that_stock_markdown_sees():
    """So it can move to another generator, and no word of a solution lands in the open."""
    starts = ["??? solution\n", "!!! note\n", "- ", "1. ", "", ""]
    extensions = ["admonition", "sane_lists", "pymdownx.details"]

    def homes(page):
        """For each word, the boxes and list items around it."""
        return {
            word: [parent.name for parent in text.find_parents(["details", "div", "li"])]
            for text in page.find_all(string=True)
            for word in re.findall(r"word\d", text)
        }

    chance, accepted = random.Random(0), 0
    for _ in range(1000):
        typed = ""
        for number in range(4):
            margin = " " * chance.choice([0, 0, 0, 4, 4, 4, 8, 2] if number else [0])
            start = chance.choice(starts).replace("\n", f"\n{margin}    ")
            typed += chance.choice(["\n", "\n\n"]) + f"{margin}{start}word{number}"
        if (document := read(typed)).problems:
            continue
        accepted += 1
        stock = BeautifulSoup(markdown(typed, extensions=extensions), "html.parser")
        assert homes(html(document)) == homes(stock), typed
        public = [word for word, around in homes(stock).items() if "details" not in around]
        assert list(homes(html(read(typed, solutions=False)))) == public, typed
    assert accepted > 100


def test_a_wrapped_sentence_starts_no_list():
    assert html(read("It was in\n1994. Then it stopped.")).p.text.endswith("1994. Then it stopped.")


def test_only_a_typed_anchor_makes_a_task():
    page = html(read("## Question time\n\n## Sums {#question-sum}"))
    assert [task["id"] for task in page.select(".task")] == ["question-sum"]


def test_several_citations_in_one_bracket():
    page = html(read("[@block1962; @novikoff1962]"))
    assert page.p.text == "Block (1962); Novikoff (1962)"
    assert page.select("p a")[1]["href"] == "../../reference/bibliography/#novikoff1962"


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
    whole = course(sources, nav)
    whole.check()
    return [f"{path}, {error}" for path, page in whole.pages.items() for error in page.problems]


def test_numbers_and_tables_follow_the_nav():
    whole = course(LESSONS, ["lessons/b.md", "lessons/a.md"])
    assert html(whole.pages["lessons/a.md"], whole).p.text == "See lesson 1."
    home = html(whole.pages["index.md"], whole)
    rows = [[cell.text for cell in row.select("td")] for row in home.select("tbody tr")]
    assert rows[-1] == ["1", "Add up", "sum"]
    assert re.search(r"1\. B.*20 minutes.*2\. A", home.text, re.DOTALL)
    assert home.select("td a")[-1]["href"] == "lessons/b/#question-sum"


@pytest.mark.parametrize(
    ("nav", "text"),
    [(["b", "a"], "See lesson 1."), (["a"], "See a lesson that this course leaves out.")],
)
def test_a_link_to_a_lesson_that_is_withheld_is_plain_text(nav, text):
    sources = {"lessons/a.md": LESSONS["lessons/a.md"]}
    whole = course(sources, [f"lessons/{name}.md" for name in nav], withheld={"lessons/b.md"})
    paragraph = html(whole.pages["lessons/a.md"], whole).p
    assert (paragraph.text, paragraph.a) == (text, None)


def test_a_lesson_left_out_of_the_nav_is_named():
    (left_out,) = problems(LESSONS, ["lessons/a.md"])
    assert left_out.startswith("lessons/b.md, this lesson is not in mkdocs.yml's nav")


def test_tasks_have_one_home_and_objectives_name_real_ones():
    assert problems(LESSONS) == []
    (shared,) = problems(LESSONS | {"lessons/a.md": "## Sum {#question-sum}"})
    assert "lessons/a.md has a #question-sum too" in shared
    (unknown,) = problems({"lessons/a.md": "# A\n\n- a <!-- checked by: question-x -->"})
    assert unknown.endswith("line 3: this page has no task #question-x.")


def test_broken_front_matter_is_refused():
    (problem,) = problems({"a.md": "---\nquestion: Why: so\n---\n# A"})
    assert "front matter" in problem
