"""The addresses that people may have linked to, and which of them a new build has lost."""

from collections.abc import Iterable
from pathlib import Path

from bs4 import BeautifulSoup

LINKED_TO = "article :is(h2, h3, section, figure)[id]"
DOWNLOADS = (".ipynb", ".pdf")


def vanished(old: Path, new: Path, retired: Iterable[str]) -> list[str]:
    """The lost addresses, less the anchors and downloads of a page that is lost or retired."""
    gone = _addresses(old, LINKED_TO) - _addresses(new, "[id]")
    retired = {"/" + address.lstrip("/") for address in retired}
    pages = [address for address in gone | retired if address.endswith("/")]
    return sorted(
        address
        for address in gone - retired
        if not any(address.startswith(page) and address != page for page in pages)
    )


def _addresses(site: Path, anchors: str) -> set[str]:
    found = set()
    for file in site.rglob("*"):
        path = f"/{file.relative_to(site).as_posix()}"
        if file.name == "index.html":
            page = path.removesuffix(file.name)
            elements = BeautifulSoup(file.read_text("utf-8"), "html.parser").select(anchors)
            found |= {page, *(f"{page}#{element['id']}" for element in elements)}
        elif file.suffix in DOWNLOADS:
            found.add(path)
    return found
