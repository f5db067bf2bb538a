"""Bind the built lessons into one PDF, with contents at the front and solutions at the back."""

import io
import re
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from jinja2 import Template
from playwright.sync_api import sync_playwright
from pypdf import PdfReader, PdfWriter

from .release import chromium
from .release.edition import BOOK, Edition

TEMPLATE = Path(__file__).parents[1] / "_theme" / "book.html"


def write(site: Path, pages: dict[str, str], edition: Edition, font: str) -> None:
    """`pages` maps each chapter's URL in the site to its HTML."""
    chapters = [_chapter(url, html, pages, edition) for url, html in pages.items()]
    solutions = [_take_solutions(chapter) for chapter in chapters]
    contents = [
        (heading.name, heading.get_text(), _anchor(heading))
        for chapter in chapters
        for heading in chapter.select("h1, h2")
    ]
    template = Template(TEMPLATE.read_text("utf-8"), autoescape=True)
    styles = [path.relative_to(site).as_posix() for path in site.glob("assets/*/main.*.css")]
    context = {"edition": edition, "chapters": chapters, "solutions": solutions, "font": font}
    html = template.render(context, contents=contents, styles=styles)
    draft = site / "book.html"
    numbers: dict[str, int] = {}
    with sync_playwright() as playwright, chromium.launch(playwright) as browser:
        page = browser.new_page()
        # The first printing finds the page numbers; their space is reserved, so nothing moves.
        for _ in range(2):
            draft.write_text(_numbered(html, numbers), "utf-8")
            page.goto(draft.resolve().as_uri())
            page.evaluate("document.fonts.ready")
            pdf = PdfReader(
                io.BytesIO(page.pdf(prefer_css_page_size=True, outline=True, tagged=True))
            )
            numbers = {
                name.lstrip("/"): (pdf.get_destination_page_number(place) or 0) + 1
                for name, place in pdf.named_destinations.items()
            }
    draft.unlink()
    book = PdfWriter(clone_from=pdf)
    book.metadata = None  # Chromium's holds the time of printing.
    book.add_metadata({"/Title": edition.citation["title"], "/Author": "; ".join(edition.authors)})
    book.write(site / BOOK)


def _numbered(html: str, numbers: dict[str, int]) -> str:
    empty_reference = r'(<a class="page" href="#([^"]+)">)(?=</a>)'
    return re.sub(empty_reference, lambda m: f"{m[1]}{numbers[m[2]] if numbers else 0}", html)


def _id(url: str, fragment: str = "") -> str:
    return f"{url.strip('/').split('/')[-1]}--{fragment}"


def _anchor(heading: Tag) -> str:
    """A task's anchor is on the section round its heading."""
    assert heading.parent
    return str(heading.get("id") or heading.parent["id"])


def _chapter(url: str, html: str, pages: dict[str, str], edition: Edition) -> BeautifulSoup:
    chapter = BeautifulSoup(f'<article id="top">{html}</article>', "html.parser")
    for screen_only in chapter.select(".needs-js, .headerlink, .downloads, details.source"):
        screen_only.extract()
    for element in chapter.select("[id]"):
        element["id"] = _id(url, str(element["id"]))
    for element in chapter.select("use[href], [clip-path]"):
        name = "href" if element.name == "use" else "clip-path"
        element[name] = str(element[name]).replace("#", f"#{_id(url)}")
    for link in chapter.select("a[href]"):
        address = urljoin(url, str(link["href"]))
        target = urlsplit(address)
        if target.path in pages and not target.netloc:
            link["href"] = f"#{_id(target.path, target.fragment or 'top')}"
        elif target.netloc or edition.url:
            link["href"] = urljoin(edition.url, address)
        else:
            link.unwrap()
    return chapter


def _take_solutions(chapter: BeautifulSoup) -> tuple[str, list[dict[str, str]]]:
    """Lift out the hints and solutions, and leave a page reference where each solution was."""
    taken: dict[str, dict[str, str]] = {}
    for box in chapter.select("details.hint, details.solution"):
        task = box.find_parent("section")
        heading = task.find(["h2", "h3"]) if task else box.find_previous(["h2", "h3"])
        assert heading and box.summary
        anchor = f"solution-{_anchor(heading)}"
        if anchor not in taken:
            what = "Hints" if "hint" in box["class"] else "Solution"
            what += " and solution" * (what == "Hints" and bool(task and task.select(".solution")))
            pointer = f'<p class="pointer">{what}: page <a class="page" href="#{anchor}"></a></p>'
            box.insert_before(BeautifulSoup(pointer, "html.parser"))
        entry = taken.setdefault(anchor, {"id": anchor, "title": heading.get_text(), "html": ""})
        box.summary["class"] = "label"
        box.summary.name = "p"
        entry["html"] += box.extract().decode_contents()
    return chapter.select("h1")[0].get_text(), list(taken.values())
