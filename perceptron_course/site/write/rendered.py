"""A page as MkDocs rendered it. The book, the slides and the notebooks are made from this."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from bs4.filter import SoupStrainer

from ..read.document import Document
from ..run.result import Results

HEADINGS = [f"h{level}" for level in range(1, 7)]


@dataclass
class Rendered:
    """`url` is the page's address from the top of the site, and `html` its content."""

    document: Document
    results: Results
    url: str
    html: str

    def parse(self, without: str = "", only: SoupStrainer | None = None) -> BeautifulSoup:
        """A copy to change, less the headings' links and whatever the selector `without` finds."""
        page = BeautifulSoup(self.html, "html.parser", parse_only=only)
        remove(page, ", ".join(filter(None, [".headerlink, .downloads", without])))
        return page

    def move_links(self, part: Tag, place: Callable[[Tag, str], str]) -> None:
        """Let `place` rewrite each address within the site. If it gives "", the link goes."""
        for element in part.select("a[href], img[src]"):
            name = "href" if element.name == "a" else "src"
            address = str(element[name])
            if not (urlsplit(address).scheme or urlsplit(address).netloc):
                element[name] = place(element, urljoin(f"/{self.url}", address).lstrip("/"))
                if not element[name]:
                    element.append(str(element.get("alt", "")))
                    element.unwrap()
        part.smooth()  # Join neighbouring strings: markdownify drops a space beside an empty one.


def remove(part: Tag, selector: str) -> None:
    for element in part.select(selector):
        element.extract()


def has_class(element: Tag, *names: str) -> bool:
    return any(name in element.get_attribute_list("class") for name in names)
