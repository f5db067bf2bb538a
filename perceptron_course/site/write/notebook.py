"""A lesson as a Jupyter notebook. Its solutions are folded text, so Run All cannot run them."""

import mimetypes
import re
import textwrap
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from html import escape
from pathlib import Path
from urllib.parse import unquote, urljoin

import nbformat
from bs4 import Tag
from markdownify import ATX, MarkdownConverter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ..release.wheel import Wheel
from . import task_cells
from .rendered import HEADINGS, Rendered, has_class, remove
from .task_cells import Content
from .weave import MARKER, set_aside

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
WEB_ONLY = ".source, .needs-js, .footnote-backref, figure[data-step] > div"


class JupyterMarkdown(MarkdownConverter):
    def escape(self, text: str, parent_tags: set[str]) -> str:
        text = text.replace("\n", " ")  # A wrapped line that starts with "1." would start a list.
        escaped = re.sub(r"[\\*_`|]|<(?=[a-zA-Z/!])|&(?=\w+;)|\](?=\()", r"\\\g<0>", text)
        # Jupyter looks for maths after Markdown has taken one backslash.
        return escaped.replace("$", "<span>\\$</span>")

    def convert_p(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        """Escape a first word that Markdown would take for a list, a heading or a quotation."""
        text = re.sub(r"^(\d+(?=[.)] )|(?=[-+#] |>))", r"\1\\", text.lstrip())
        return super().convert_p(element, text, parent_tags)  # type: ignore[misc]

    def convert_mark(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        return f"<{element.name}>{text}</{element.name}>"

    convert_ins = convert_sub = convert_sup = convert_mark

    def convert_input(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        return "[x]" if element.has_attr("checked") else "[ ]"

    def convert_details(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n<details>{text.strip()}\n\n</details>\n\n"

    def convert_summary(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        return f"<summary>{escape(element.text)}</summary>\n\n"


class Notebook:
    """`site_url` is the site's public address, or "" if it has none. `docs` has the images."""

    def __init__(self, source: Rendered, site_url: str, docs: Path = Path("docs")) -> None:
        self.source, self.site_url, self.docs = source, site_url, docs
        self.steps = source.document.steps
        self.page = replace(source, html=_text_only(source.html)).parse(without=WEB_ONLY)
        self.exact: list[Content] = []  # Cells, formulas and listings, which must not be converted.

    def write(self, credit: str, wheel: Wheel) -> str:
        body = [*filter(None, self._parts())]
        first_words = body.pop(0) if body and isinstance(body[0], str) else ""
        title, _, introduction = str(first_words).partition("\n\n")
        lesson = self.source.document
        opening = task_cells.opening(lesson, self.source.results, wheel)
        closing = task_cells.closing(lesson)
        cells: list[nbformat.NotebookNode] = []
        for part in filter(None, [title, credit, *opening, introduction, *body, *closing]):
            after_prose = cells and cells[-1].cell_type == "markdown" and not cells[-1].metadata
            if not isinstance(part, str):
                cells.append(part)
            elif after_prose and not part.startswith("#"):
                cells[-1].source += f"\n\n{part}"
            else:
                cells.append(new_markdown_cell(part))
        for number, cell in enumerate(cells):
            cell.id = f"cell-{number}"  # The default is random.
        return nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": KERNEL})) + "\n"

    def _parts(self) -> Iterator[Content]:
        """Code cells, and the Markdown between them, cut at each heading."""
        self._take_formulas_and_code()
        self._simplify_boxes()
        self.source.move_links(self.page, self._address)
        text = JupyterMarkdown(heading_style=ATX, bullets="-").convert_soup(self.page)
        prose: list[str] = []
        for line in [*re.sub(r"\n\s*\n", "\n\n", text).split("\n"), "#"]:
            marker = MARKER.search(line)
            cell = self.exact[int(marker[1])] if marker else ""
            if not isinstance(cell, str) or line.startswith("#"):
                yield textwrap.dedent("\n".join(prose)).strip()
                prose = []
            if not isinstance(cell, str):
                yield cell
            else:
                prose.append(MARKER.sub(self._restored, line))

    def _restored(self, marker: re.Match[str]) -> str:
        """The text behind a marker, indented to stay inside the marker's list or quotation."""
        margin = re.sub(r"[^>]", " ", re.split(r"[^ >\d.-]", marker.string)[0])
        return str(self.exact[int(marker[1])]).replace("\n", f"\n{margin}")

    def _paragraph(self, part: Content) -> Tag:
        """A paragraph with a marker for the part. That of a cell has the class `cell`."""
        kind = "" if isinstance(part, str) else "cell"
        return self.page.new_tag("p", attrs={"class": kind}, string=set_aside(part, self.exact))

    def _take_formulas_and_code(self) -> None:
        for formula in self.page.select("math[alttext]"):
            tex = re.sub(r"\n\s*", "\n", str(formula["alttext"]))
            tex = f"$$\n{tex}\n$$" if formula.has_attr("display") else f"${tex}$"
            formula.replace_with(set_aside(tex, self.exact))
        for element in self.page.select("[data-step], [data-exercise], .answers"):
            parts = list(map(self._paragraph, self._cells(element)))
            if (
                element.name == "template"
                and self.steps[int(str(element["data-step"]))].kind != "hidden"
            ):
                remove(element, ":scope + .scroll")  # markdown-exec's own layout of the same block.
            caption = element.select("figcaption")
            element.replace_with(*parts, *caption)
        for listing in self.page.select(".block, .highlight, .output"):
            if code := listing.select_one("code, samp"):
                classes = " ".join(listing.get_attribute_list("class"))
                named = "".join(re.findall(r"language-(\S+)", classes)) or "text"
                language = "python" if has_class(listing, "block") else named
                listing.replace_with(self._paragraph(_fenced(language, code.text)))

    def _cells(self, element: Tag) -> list[Content]:
        if task := element.get("data-written"):
            return task_cells.written(str(task))
        for kind, write in (("exercise", task_cells.exercise), ("question", task_cells.question)):
            if name := element.get(f"data-{kind}"):
                step = next(s for s in self.steps if (s.kind, s.name) == (kind, name))
                return write(step, self.source.results[step])
        step = self.steps[int(str(element["data-step"]))]
        if step.kind not in ("shown", "figure", "table"):
            return []
        if not step.solution:
            return [new_code_cell(step.code.rstrip())]
        printed = self.source.results[step].output
        return [_fenced("python", step.code), *([_fenced("text", printed)] if printed else [])]

    def _simplify_boxes(self) -> None:
        """Make each box a quotation or folded text. One that holds a code cell must stay plain."""
        for tabs in self.page.select(".tabbed-set"):
            labels = tabs.select(":scope > .tabbed-labels > label")
            blocks = tabs.select(":scope > .tabbed-content > .tabbed-block")
            for label, block in zip(labels, blocks, strict=True):
                label["class"] = "admonition-title"
                block.insert(0, label)
            remove(tabs, ":scope > input")
        for box in self.page.select("details, .admonition"):
            if box.select_one(".cell"):
                box.name = "div"
            elif box.name == "details" or has_class(box, "solution"):
                box.name = "details"
                for title in box.select(":scope > .admonition-title"):
                    title.name, title.attrs = "summary", {}
            else:
                box.name = "blockquote"
        inner_headings = f":is(details, blockquote) :is({', '.join(HEADINGS)})"
        for title in self.page.select(f".admonition-title, div > summary, dt, {inner_headings}"):
            title.name = "strong"
            title.wrap(self.page.new_tag("p"))
        for definition in self.page.select("dd"):
            definition.name = "div"

    def _address(self, link: Tag, address: str) -> str:
        """Even a link within the lesson goes to the site: Colab follows no links to headings."""
        url = address.partition("#")[0]
        if link.name == "img" and (image := self.docs / unquote(url)).is_file():
            kind, _ = mimetypes.guess_type(url)
            return f"data:{kind};base64,{b64encode(image.read_bytes()).decode()}"
        if has_class(link, "footnote-ref"):
            return ""
        return self.site_url and urljoin(self.site_url, address)


def _text_only(html: str) -> str:
    """Drop the pictures, the MathML and the colours of code, which are slow to parse."""
    html = re.sub(r"(?s)<svg\b.*?</svg>|(<math alttext[^>]*>).*?(</math>)", r"\1\2", html)
    return re.sub(r"(?s)<pre\b.*?</pre>", lambda code: re.sub("</?span[^>]*>", "", code[0]), html)


def _fenced(language: str, code: str) -> str:
    marks = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", code)))
    return f"{marks}{language}\n{code.rstrip()}\n{marks}"
