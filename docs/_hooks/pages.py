"""Take one page from its source to HTML, through its code, citations and math."""

import posixpath
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url
from nbclient.exceptions import CellExecutionError

from . import lesson, maths, notebooks, render, workbench
from .bibliography import Bibliography
from .execution import Workers
from .release import citing
from .release.edition import BOOK, LOCAL_REQUIREMENT, Edition
from .serving import Memory
from .source import PageError

Render = Callable[[MkDocsConfig, Files], None]
BIBLIOGRAPHY_PAGE = "reference/bibliography.md"
APPENDICES = ("reference/glossary.md", BIBLIOGRAPHY_PAGE)


def is_lesson(file: File) -> bool:
    return file.src_uri.startswith("lessons/") and file.src_uri.endswith(".md")


@dataclass
class Build:
    """What one build has made so far."""

    config: MkDocsConfig
    files: Files
    edition: Edition
    workers: Workers
    memory: Memory
    held: dict[str, list[str]] = field(default_factory=dict)
    downloads: dict[str, str] = field(default_factory=dict)
    finished: dict[str, tuple[Page, str]] = field(default_factory=dict)
    failed: bool = False

    def __post_init__(self) -> None:
        self.bibliography = Bibliography(Path(self.config.docs_dir, "references.bib"))

    def render(self, page: Page, by_mkdocs: Render) -> None:
        convert = self._notebook if page.file.src_uri.endswith(".ipynb") else self._markdown
        page.content, self.held[page.file.src_uri] = convert(page, by_mkdocs)

    def chapters(self) -> dict[str, str]:
        """The book's chapters, as `{URL: HTML}`."""
        appendices = map(self.files.get_file_from_path, APPENDICES)
        chosen = [*self._lessons(), *filter(None, appendices)]
        return {file.url: file.page.content or "" for file in chosen if file.page}

    def _markdown(self, page: Page, by_mkdocs: Render) -> tuple[str, list[str]]:
        uri, markdown = page.file.src_uri, page.markdown or ""
        first_line = page.file.content_string.count("\n") - markdown.count("\n") + 1
        if "<!-- citations -->" in markdown:
            titles = {file.url: _title(file) for file in self._lessons()}
            markdown = markdown.replace("<!-- citations -->", citing.entries(self.edition, titles))
        references = posixpath.relpath(BIBLIOGRAPHY_PAGE, posixpath.dirname(uri) or ".")
        computed = lesson.compute(
            uri,
            markdown,
            first_line,
            execute=lambda steps: self._execute(uri, steps),
            citation=lambda request: self.bibliography.cite(request, references),
        )
        page.markdown = computed.markdown
        by_mkdocs(self.config, self.files)
        html = maths.typeset(page.content or "", page.file.content_string)
        html, held = render.hold_blocks(html, computed)
        if is_lesson(page.file):
            notebook = notebooks.convert(
                computed, self.edition, lambda link: self._public_address(link, page)
            )
            html = self._offer(notebook, page, html, held)
        return html, held

    def _notebook(self, page: Page, by_mkdocs: Render) -> tuple[str, list[str]]:
        source = page.file.content_string

        def execute() -> tuple[Any, ...]:
            try:
                by_mkdocs(self.config, self.files)
            except CellExecutionError as error:
                raise PageError(f"a cell failed.\n{error}") from None
            return *workbench.restyle(page.content or "", source), page.toc, page.title

        html, cells, page.toc, page.title = self.memory.recall(page.file.src_uri, source, execute)
        held = list(cells)
        html, source = (
            text.replace(LOCAL_REQUIREMENT, self.edition.requirement) for text in (html, source)
        )
        return self._offer(source, page, html, held), held

    def _execute(self, uri: str, steps: list[dict[str, str]]) -> list[lesson.Outcome]:
        if any(".md" in step["code"] for step in steps):  # Memory does not track Markdown files.
            return self.workers.run(steps)
        code = [step | {"place": ""} for step in steps]
        return self.memory.recall(uri, code, lambda: self.workers.run(steps))

    def _offer(self, notebook: str, page: Page, html: str, held: list[str]) -> str:
        """Put the page's downloads under its title."""
        path = f"{page.url}{page.file.name}.ipynb"
        self.downloads[path] = notebook
        links = [f'<a href="{get_relative_url(path, page.url)}" download>Download the notebook</a>']
        if self.edition.has_book:
            links.append(f'<a href="{get_relative_url(BOOK, page.url)}">The course as a PDF</a>')
        downloads = render.hold(f'<p class="downloads">{" ".join(links)}</p>', held)
        return html.replace("</h1>", f"</h1>{downloads}", 1)

    def _public_address(self, link: str, page: Page) -> str:
        path, mark, fragment = link.partition("#")
        file = self.files.get_file_from_path(urljoin(page.file.src_uri, path))
        home = self.edition.url
        return urljoin(home, file.url) + mark + fragment if file and home else ""

    def _lessons(self) -> list[File]:
        """In the order of the navigation."""
        order = str(self.config.nav)
        return sorted(filter(is_lesson, self.files), key=lambda file: order.find(file.src_uri))


def _title(file: File) -> str:
    headings = (line[2:] for line in file.content_string.splitlines() if line.startswith("# "))
    return next(headings, file.name)
