"""A lesson as a Jupyter notebook, with its solutions at the end."""

import ast
import re
import textwrap
from collections import Counter
from collections.abc import Callable
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from .lesson import MARKER, Lesson, Outcome
from .release.edition import Edition
from .source import Block

BOX = re.compile(r'^(?:!!!|\?\?\?\+?) (\w+)(?: "(.*)")?\n((?: {4}.*\n|\n)*)', re.MULTILINE)
HEADING = re.compile(r"^(#+) (.+?)(?: \{#([\w-]+)\})?$", re.MULTILINE)
LINK = re.compile(r"\[([^\]]+)\]\((?!https?:|#)([^)\s]+)\)(?:\{[^}]*\})?")
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def convert(lesson: Lesson, edition: Edition, locate: Callable[[str], str]) -> str:
    """`locate` gives the public address of a link's target, or "" if it has none."""
    markdown = _move_solutions(_captions(lesson))
    markdown = LINK.sub(lambda m: f"[{m[1]}]({url})" if (url := locate(m[2])) else m[1], markdown)
    markdown = HEADING.sub(_anchored, markdown)
    title, _, rest = markdown.lstrip().partition("\n")
    cells = [new_markdown_cell(f"{title}\n\n{_setup(edition)}")]
    for index, piece in enumerate(MARKER.split(rest)):
        if index % 2:
            cells += _cells(*lesson.blocks[int(piece)])
        else:
            sections = re.split(r"\n(?=#+ )", re.sub(r"\n{3,}", "\n\n", piece))
            cells += [new_markdown_cell(text.strip()) for text in sections if text.strip()]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # The default is random.
    return nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": KERNEL})) + "\n"


def _setup(edition: Edition) -> str:
    return (
        f"From *{edition.citation['title']}*, version {edition.version}. "
        "Text: CC BY 4.0. Code: MIT.\n\n"
        "To install what this notebook needs, run this once in a cell and restart the "
        f'kernel:\n\n    %pip install "{edition.requirement}"'
    )


def _captions(lesson: Lesson) -> str:
    counts: Counter[str] = Counter()

    def label(match: re.Match[str]) -> str:
        kind = lesson.blocks[int(match[2])][0].kind
        counts[kind] += 1
        return f"{match[1]}**{kind.title()} {counts[kind]}.**"

    markdown = re.sub(r"^ *Alt:.*\n(?: *\S.*\n)*", "", lesson.markdown, flags=re.MULTILINE)
    return re.sub(rf"({MARKER.pattern}\s*)Caption:", label, markdown)


def _move_solutions(markdown: str) -> str:
    solutions = []

    def unbox(match: re.Match[str]) -> str:
        kind, title = match[1], match[2] or match[1].title()
        body = textwrap.dedent(match[3]).strip()
        if kind == "solution":
            section = HEADING.findall(markdown, 0, match.start())[-1][1]
            solutions.append(f"### {section}\n\n{body}")
            return "*The solution is at the end of the notebook.*\n\n"
        if MARKER.search(body):
            return f"**{title}**\n\n{body}\n\n"
        if kind == "hint":
            return f"<details><summary>{title}</summary>\n\n{body}\n\n</details>\n\n"
        return textwrap.indent(f"**{title}**\n\n{body}", "> ", lambda _: True) + "\n\n"

    body = BOX.sub(unbox, markdown)
    return "\n\n".join([body, "## Solutions", *solutions]) if solutions else body


def _anchored(heading: re.Match[str]) -> str:
    return f"{heading[1]} {heading[2]}" + (f' <a id="{heading[3]}"></a>' if heading[3] else "")


def _cells(block: Block, outcome: Outcome) -> list[Any]:
    code = block.code.rstrip()
    match block.kind:
        case "listing":
            return [new_markdown_cell(f"```{block.language}\n{code}\n```")]
        case "hidden":
            printed = outcome["output"]
            return [new_markdown_cell(f"```text\n{printed}```")] if printed else []
        case "question":
            return [new_markdown_cell("\n".join(map(_field, outcome["fields"])))]
        case "exercise":
            return list(map(new_code_cell, _exercise(block.name, code, outcome["function"])))
    return [new_code_cell(code)]


def _exercise(name: str, starter: str, function: str) -> list[str]:
    check = f'from perceptron_course import check\n\ncheck("{name}", {function})'
    if "NotImplementedError" not in starter:
        return [starter, check]
    # The lines that try out the unwritten function would stop "Run all".
    end = max(s.end_lineno or 0 for s in ast.parse(starter).body if isinstance(s, ast.FunctionDef))
    lines = starter.split("\n")
    trial = textwrap.indent("\n".join(lines[end:]).strip(), "# ")
    return ["\n".join(lines[:end]), check, f"# Once it is written, uncomment and run:\n{trial}"]


def _field(field: dict[str, Any]) -> str:
    options = "".join(f"\n    - {option}" for option in field.get("options", ()))
    return f"- {field['label']}{options or ': …'}"
