"""Restyle mkdocs-jupyter's HTML as a course page.

Its output brings 600 KB of CSS and scripts from other hosts, and figures without a text
alternative. This keeps the executed cells and drops the rest.
"""

import base64
import json
import re
from functools import lru_cache
from html import escape

from bs4 import BeautifulSoup, Tag
from markdown.extensions.toc import slugify

from ..read.document import PageError
from . import svg, widgets


@lru_cache(maxsize=1)
def restyle(html: str, notebook: str) -> str:
    rendered = BeautifulSoup(html[html.index('<div class="jupyter-wrapper">') :], "html.parser")
    cells = json.loads(notebook)["cells"]
    page: list[str] = []
    shown = rendered.select(".jp-Notebook > .jp-Cell")
    for number, (cell, element) in enumerate(zip(cells, shown, strict=True), start=1):
        if cell["cell_type"] == "markdown":
            page.append(_prose(element))
            continue
        if fault := element.select_one('[data-mime-type="application/vnd.jupyter.stderr"]'):
            raise PageError(0, f"cell {number} failed or warned:\n{fault.get_text().strip()}")
        code = "".join(cell["source"])
        outputs = element.select(".jp-OutputArea-output")
        results = "".join(_output(output, cell["metadata"], number) for output in outputs)
        page.append(widgets.code_block(code) + results)
    return "\n".join(page)


def _prose(cell: Tag) -> str:
    (prose,) = cell.select(".jp-RenderedMarkdown")
    for link in prose.select(".anchor-link"):
        link.decompose()
    for heading in prose.select("h1, h2, h3, h4"):
        heading["id"] = slugify(heading.get_text(), "-")
    return prose.decode_contents()


def _output(output: Tag, metadata: dict[str, str], number: int) -> str:
    if image := output.select_one("img, svg"):
        encoded = re.match(r"data:image/svg\+xml;base64,(.*)", str(image.get("src")), re.DOTALL)
        if not (encoded and metadata.get("alt") and metadata.get("caption")):
            raise PageError(
                0, f'cell {number}: a figure must be SVG, with "alt" and "caption" metadata.'
            )
        drawing = svg.inline(
            base64.b64decode(encoded[1]).decode(), f"cell-{number}", metadata["alt"]
        )
        return f"<figure>{drawing}<figcaption>{escape(metadata['caption'])}</figcaption></figure>"
    if table := output.select_one("table"):
        table.attrs = {}
        for corner in table.select("th:empty"):
            corner.name = "td"
        return widgets.scrolling(str(table))
    return widgets.output((output.select_one("pre") or output).get_text())
