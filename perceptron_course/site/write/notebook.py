"""A lesson as a Jupyter notebook, with its solutions at the end."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from urllib.parse import quote

import nbformat
from nbformat.v4 import new_markdown_cell, new_notebook

from ..read.lesson import (
    Box,
    Element,
    Figure,
    Formula,
    Heading,
    Lesson,
    Node,
    Sample,
    Step,
    Task,
    Verbatim,
    find,
    text_of,
)
from ..run.result import Results
from . import maths, task_cells
from .task_cells import Code, code_cell

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
EMPHASIS = {"em": "*", "strong": "**"}


@dataclass
class Notebook:
    """`address` gives the public address of a link's target, or "" if it has none."""

    lesson: Lesson
    results: Results
    address: Callable[[str], str]
    section: str = ""
    solutions: list[str] = field(default_factory=list)

    def write(self, credit: str, install: str) -> str:
        title, *body = [*self._blocks(self.lesson.children)] or [""]
        ending = ["## Solutions", *self.solutions] if self.solutions else []
        cells: list[nbformat.NotebookNode] = []
        for part in [
            title,
            credit,
            *task_cells.opening(self.lesson.steps, install),
            *body,
            *task_cells.closing(self.lesson.steps),
            *ending,
        ]:
            if isinstance(part, Code):
                cells.append(code_cell(part))
            elif cells and cells[-1].cell_type == "markdown" and not part.startswith("#"):
                cells[-1].source += f"\n\n{part}"
            else:
                cells.append(new_markdown_cell(part))
        for number, cell in enumerate(cells):
            cell.id = f"cell-{number}"  # The default is random.
        return nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": KERNEL})) + "\n"

    def _blocks(self, nodes: Sequence[Node]) -> Iterator[str]:
        """Paragraphs and cells. Words that stand in no paragraph, as in a list, make one."""
        words = ""
        for node in nodes:
            if (text := self._inline(node)) is not None:
                words += text
            else:
                yield from filter(None, [words.strip(), *self._block(node)])
                words = ""
        yield from filter(None, [words.strip()])

    def _words(self, nodes: Sequence[Node]) -> str:
        return "".join(self._inline(node) or "" for node in nodes).strip()

    def _inline(self, node: Node) -> str | None:
        match node:
            case str():  # Jupyter looks for maths after Markdown has taken one backslash.
                escaped = re.sub(r"[\\*_`|]|<(?=[a-zA-Z/!])|&(?=\w+;)|\](?=\()", r"\\\g<0>", node)
                return escaped.replace("$", "<span>\\$</span>")
            case Step(kind="value"):
                return self._inline(self.results[node].text)
            case Verbatim(kind="code"):
                return f"`` {node.text} ``" if "`" in node.text else f"`{node.text}`"
            case Verbatim():
                return node.text if node.kind == "html" else ""
            case Formula(displayed=False):
                return f"${maths.tex(node, self.results)}$"
            case Element(tag="em" | "strong"):
                return EMPHASIS[node.tag] + self._words(node.children) + EMPHASIS[node.tag]
            case Element(tag="a" | "img"):
                text, url = self._words(node.children), self._link(node)
                return f"{'!' * (node.tag == 'img')}[{text}]({url})" if url else text
            case Element(tag="br"):
                return "  \n"
        return None

    def _link(self, node: Element) -> str:
        link = node.attributes.get("href") or node.attributes.get("src", "")
        for heading in find(Heading, self.lesson.children):
            if link == f"#{heading.anchor}":  # Jupyter names a heading after its words.
                return "#" + quote(text_of(heading.children).replace(" ", "-"), safe=":,?'")
        return self.address(link)

    def _block(self, node: Node) -> list[str]:
        match node:
            case Heading():
                self.section = self._words(node.children)
                return [f"{'#' * node.level} {self.section}"]
            case Task():
                return [*self._blocks([node.heading, *node.children])]
            case Formula():
                return [f"$$\n{textwrap.dedent(maths.tex(node, self.results))}\n$$"]
            case Sample():
                return [f"```{node.language}\n{node.code}```"]
            case Figure():
                caption = f"**{self.lesson.label(node)}.** {self._words(node.caption)}"
                return [Code(node.step.code.rstrip()), caption]
            case Step():
                return self._step(node)
            case Box():
                return self._box(node)
            case Element():
                return self._element(node)
        raise TypeError(node)

    def _element(self, node: Element) -> list[str]:
        if node.tag == "table":
            rows = [row for row in find(Element, node.children) if row.tag == "tr"]
            cells = [
                [" ".join(self._blocks([c])).replace("\n", " ") for c in r.children] for r in rows
            ]
            cells.insert(1, ["---"] * len(cells[0]))
            return ["\n".join(f"| {' | '.join(row)} |" for row in cells)]
        if node.tag in ("ul", "ol"):
            parts: list[str] = []
            for number, item in enumerate(node.children, int(node.attributes.get("start", 1))):
                marker = "- " if node.tag == "ul" else f"{number}. "
                lines = _set_in([*self._blocks([item])], marker, " " * len(marker))
                if parts and lines and not isinstance(parts[-1], Code):
                    parts[-1] += f"\n{lines.pop(0)}"
                parts += lines
            return parts
        parts = [*self._blocks(node.children)]
        special = {"blockquote": _set_in(parts, "> ", "> "), "hr": ["---"]}
        return [f"**{parts[0]}**"] if node.tag == "dt" else special.get(node.tag, parts)

    def _box(self, box: Box) -> list[str]:
        title, body = self._words(box.title), [*self._blocks(box.children)]
        if box.kind == "solution":
            self.solutions += [f"### Solution to {self.section}", *body]
            return ["*The solution is at the end of the notebook.*"]
        if box.kind == "hint" and not any(isinstance(part, Code) for part in body):
            return [f"<details><summary>{title}</summary>", *body, "</details>"]
        return _set_in([title and f"**{title}**", *body], "> ", "> ")

    def _step(self, step: Step) -> list[str]:
        result, code = self.results[step], step.code.rstrip()
        match step.kind:
            case "hidden":
                return [f"```text\n{result.output}```"] if result.output else []
            case "listing":
                return [f"```python\n{result.text}```"]
            case "control":
                return ["*The lesson's web page has a control to try here.*"]
            case "question":
                return task_cells.question(step, result)
            case "exercise":
                return task_cells.exercise(step, result)
        return [Code(code)]


def _set_in(parts: list[str], first: str, rest: str) -> list[str]:
    """Prefix each line. A code cell cannot be set in, so what surrounds one stays as it is."""
    if any(isinstance(part, Code) for part in parts):
        return parts
    return [first + "\n\n".join(parts).replace("\n", f"\n{rest}")]
