"""Bind the lessons into one PDF, with contents at the front and solutions at the back."""

import io
import re
from collections import defaultdict
from pathlib import Path, PurePosixPath
from urllib.parse import quote, urljoin

from bs4 import Tag
from bs4.element import AttributeValueList
from mkdocs.config.defaults import MkDocsConfig

from ..release.edition import Edition
from .rendered import HEADINGS, Rendered, has_class

# An empty link to an anchor. It is filled in with the page on which that anchor is printed.
PAGE_NUMBER = re.compile(r'<a class="page" href="#([^"]+)">')


def anchor_in(source: Rendered, name: str) -> str:
    stem = quote(PurePosixPath(source.document.path).stem).replace("%", "")
    return f"{stem}--{name or 'top'}"


class Chapter:
    """One page of the site, made ready for paper.

    Attributes:
        contents: The tag, words and anchor of each heading for the table of contents.
        back: The hints and solutions, set aside. By anchor: their heading and their HTML.
    """

    def __init__(self, source: Rendered, bound: list[Rendered], site_url: str) -> None:
        self.source, self.title, self.anchor = source, source.document.title, anchor_in(source, "")
        self.page = source.parse(without=".source, .needs-js, template")
        self.back: dict[str, tuple[str, str]] = {}
        chapters = {other.url: other for other in bound}

        def place(element: Tag, address: str) -> str:
            url, _, anchor = address.partition("#")
            if element.name == "img":
                return address  # The book is printed from the top of the site.
            if url in chapters:
                return f"#{anchor_in(chapters[url], anchor)}"
            return site_url and urljoin(site_url, address)

        self._make_ids_unique()
        source.move_links(self.page, place)
        for box in self.page.select("details"):
            _unfold(box)
        for box in self.page.select(".hint, .solution"):
            # Skip a box that has already moved to the back as part of another.
            if any(parent is self.page for parent in box.parents):
                self._set_aside(box)
        self.contents = [(h.name, h.text, _id_of(h)) for h in self.page.select("h1, h2")]
        self.html = str(self.page)

    def _make_ids_unique(self) -> None:
        prefix = self.anchor.removesuffix("top")
        for element in self.page.find_all():
            for name, value in element.attrs.items():
                if name in ("id", "for", "name"):
                    element[name] = f"{prefix}{value}"
                elif name != "class" and element.name != "a":  # References within an SVG.
                    pattern = "^#" if name == "href" else r"(?<=url\()#"
                    element[name] = re.sub(pattern, f"#{prefix}", str(value))

    def _set_aside(self, box: Tag) -> None:
        """Move a hint or a solution to the back. The first of a task's leaves a page reference."""
        task = box.find_parent(class_="task")
        heading = task.find(HEADINGS) if task else box.find_previous(HEADINGS)
        if not isinstance(heading, Tag):
            return
        anchor = f"solution-{_id_of(heading)}"
        title, earlier = self.back.get(anchor, (heading.decode_contents(), ""))
        for label in box.select(":scope > .admonition-title"):
            label["class"] = "label"
        self.back[anchor] = title, earlier + box.decode_contents()
        if not earlier:
            hints = "Hints and solution" if task and task.select(".solution") else "Hints"
            words = f"{hints if has_class(box, 'hint') else 'Solution'}: page "
            pointer = self.page.new_tag("p", attrs={"class": "pointer"}, string=words)
            pointer.append(self.page.new_tag("a", attrs={"class": "page", "href": f"#{anchor}"}))
            box.insert_before(pointer)
        box.extract()


def _unfold(box: Tag) -> None:
    box.name = "div"
    box["class"] = AttributeValueList(["admonition", *box.get_attribute_list("class")])
    for summary in box.select(":scope > summary"):
        summary.name, summary["class"] = "p", "admonition-title"


def _id_of(heading: Tag) -> str:
    """A task's anchor is on the section around its heading."""
    return str(heading.get("id") or (heading.parent or heading).get("id", ""))


def with_page_numbers(html: str, pages: dict[str, int]) -> str:
    return PAGE_NUMBER.sub(lambda link: f"{link[0]}{pages[link[1]]}", html)


def write(site: Path, sources: list[Rendered], config: MkDocsConfig) -> None:
    # These come with the publish extra.
    from playwright.sync_api import sync_playwright
    from pypdf import PdfReader, PdfWriter

    from ..release import chromium

    styles = [path.relative_to(site).as_posix() for path in site.glob("assets/*/main.*.css")]
    edition: Edition = config.extra["edition"]
    template = config.theme.get_env().overlay(autoescape=True).get_template("book.html")
    chapters = [Chapter(source, sources, edition.url) for source in sources]
    html = template.render(config=config, styles=styles, chapters=chapters)
    draft = site / "book.html"
    pages: dict[str, int] = defaultdict(int)
    with sync_playwright() as playwright, chromium.launch(playwright) as browser:
        tab = browser.new_page()
        # The first printing finds the page numbers; their space is reserved, so nothing moves.
        for _ in range(2):
            draft.write_text(with_page_numbers(html, pages), "utf-8")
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
    book.metadata = None  # Chromium's metadata has the time, which differs in each build.
    book.add_metadata({"/Title": edition.title, "/Author": "; ".join(map(str, edition.authors))})
    book.write(site / edition.book)
