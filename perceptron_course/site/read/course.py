"""The pages together: the order of the lessons, and what must not clash between them."""

import posixpath
from collections.abc import Collection
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from .document import Document


def is_lesson(path: str) -> bool:
    return path.startswith("lessons/") and path.endswith(".md")


def target_of(link: str, page: str) -> str:
    """The file under docs that a link on `page` names, or "" if it leaves the site."""
    url = urlsplit(link)
    if url.scheme or url.netloc:
        return ""
    path = posixpath.join(posixpath.dirname(page), unquote(url.path)) if url.path else page
    return posixpath.normpath(path)


@dataclass
class Course:
    """
    Attributes:
        pages: Every page of this build, by its path under docs.
        order: The paths of the lessons in `nav`. A draft is among them, and keeps its number.
        withheld: The paths of the drafts and excluded files that this build leaves out.
    """

    pages: dict[str, Document]
    order: list[str]
    withheld: Collection[str] = field(default_factory=set)

    @property
    def lessons(self) -> list[Document]:
        return [self.pages[path] for path in self.order if path in self.pages]

    def number(self, path: str) -> int:
        return self.order.index(path) + 1

    def deck_of(self, lesson: Document) -> Document | None:
        return next((x for x in self.pages.values() if lesson_of(x) == lesson.path), None)

    def check(self) -> None:
        for path, page in self.pages.items():
            if is_lesson(path) and path not in self.order:
                advice = "Add it there, or drop it: list it under exclude_docs."
                page.refuse(0, f"this lesson is not in mkdocs.yml's nav. {advice}")
            if (shown := lesson_of(page)) and shown not in self.pages:
                page.refuse(0, f"these slides need {shown}, which is not in the course.")
        owners: dict[str, str] = {}  # Saved work is kept under a task's anchor alone.
        for lesson in self.lessons:
            for anchor in (task.anchor for task in lesson.tasks):
                if owners.setdefault(anchor, lesson.path) != lesson.path:
                    lesson.refuse(0, f"{owners[anchor]} has a #{anchor} too: rename one.")


def lesson_of(page: Document) -> str:
    """The path of the lesson that a deck of slides shows, or "" for any other page."""
    return target_of(str(page.meta["slides"]), page.path) if "slides" in page.meta else ""
