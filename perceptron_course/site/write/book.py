"""Bind the lessons into one PDF, with contents at the front and solutions at the back."""

import io
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from jinja2 import Template

from ..read.course import target_of
from ..read.lesson import Box, Element, Heading, Lesson, Step, Task, find
from ..release.edition import Edition
from .html import Html

TEMPLATE = Path(__file__).parents[3] / "docs/_theme/book.html"


def anchor_in(path: str, name: str) -> str:
    return f"{PurePosixPath(path).stem}--{name or 'top'}"


@dataclass
class Chapter(Html):
    """Hints and solutions are set aside in `back`, and a page reference takes their place."""

    pages: Mapping[str, int] = field(default_factory=lambda: defaultdict(int))
    bound: tuple[str, ...] = ()
    back: dict[str, tuple[str, str]] = field(default_factory=dict)
    within: Task | None = None
    section: Heading | None = None

    def anchor(self, name: str) -> str:
        return anchor_in(self.lesson.path, name)

    def element(self, node: Element) -> str:
        link = node.attributes.get("href")
        if link is not None and (target := target_of(link, self.lesson.path)) in self.bound:
            place = anchor_in(target, link.partition("#")[2])
            return f'<a href="#{place}">{self.write(node.children)}</a>'
        return super().element(node)

    def heading(self, node: Heading, attributes: str | None = None) -> str:
        self.section = node
        return super().heading(node, attributes)

    def task(self, node: Task) -> str:
        self.within = node
        html = super().task(node)
        self.within = None
        return html

    def step(self, step: Step) -> str:
        return "" if step.kind == "control" else super().step(step)

    def box(self, node: Box) -> str:
        heading = self.within.heading if self.within else self.section
        if node.kind not in ("hint", "solution") or not heading:
            return super().box(Box(node.children, node.kind, node.title, None))
        anchor = f"solution-{self.anchor(heading.anchor)}"
        title, earlier = self.back.get(anchor, (self.write(heading.children), ""))
        body = f'<p class="label">{self.write(node.title)}</p>{self.write(node.children)}'
        self.back[anchor] = title, earlier + body
        kinds = {box.kind for box in find(Box, [self.within or node])}
        what = (
            "Hints" + " and solution" * ("solution" in kinds) if node.kind == "hint" else "Solution"
        )
        page = f'<a class="page" href="#{anchor}">{self.pages[anchor]}</a>'
        return "" if earlier else f'<p class="pointer">{what}: page {page}</p>'


def html(sources: list[Html], pages: Mapping[str, int], **context: object) -> str:
    """`pages` gives the page on which each anchor is printed."""
    bound = tuple(source.lesson.path for source in sources)
    chapters = [Chapter(s.lesson, s.results, s.address, pages, bound) for s in sources]
    contents = [
        (f"h{heading.level}", chapter.words(heading.children), chapter.anchor(heading.anchor))
        for chapter in chapters
        for heading in _sections(chapter.lesson)
    ]
    bodies = [(chapter.anchor(""), chapter.write(chapter.lesson.children)) for chapter in chapters]
    back = [(chapter.lesson.title, chapter.back) for chapter in chapters if chapter.back]
    template = Template(TEMPLATE.read_text("utf-8"), autoescape=True)
    return template.render(context, chapters=bodies, contents=contents, back=back, pages=pages)


def _sections(lesson: Lesson) -> list[Heading]:
    return [heading for heading in find(Heading, lesson.children) if heading.level <= 2]


def write(site: Path, sources: list[Html], edition: Edition, font: str) -> None:
    # These come with the publish extra.
    from playwright.sync_api import sync_playwright
    from pypdf import PdfReader, PdfWriter

    from ..release import chromium

    styles = [path.relative_to(site).as_posix() for path in site.glob("assets/*/main.*.css")]
    draft = site / "book.html"
    pages: dict[str, int] = defaultdict(int)
    with sync_playwright() as playwright, chromium.launch(playwright) as browser:
        tab = browser.new_page()
        # The first printing finds the page numbers; their space is reserved, so nothing moves.
        for _ in range(2):
            draft.write_text(
                html(sources, pages, edition=edition, font=font, styles=styles), "utf-8"
            )
            tab.goto(draft.resolve().as_uri())
            tab.evaluate("document.fonts.ready")
            pdf = PdfReader(
                io.BytesIO(tab.pdf(prefer_css_page_size=True, outline=True, tagged=True))
            )
            pages = {
                name.lstrip("/"): (pdf.get_destination_page_number(place) or 0) + 1
                for name, place in pdf.named_destinations.items()
            }
    draft.unlink()
    book = PdfWriter(clone_from=pdf)
    book.metadata = None  # Chromium's holds the time of printing.
    book.add_metadata({"/Title": edition.title, "/Author": "; ".join(edition.authors)})
    book.write(site / edition.book)
