"""Lists of the lessons, their objectives and their decks, as Markdown for the page `here`."""

import posixpath
import re
from collections.abc import Mapping
from urllib.parse import quote

from ..read.course import Course
from ..read.document import Document
from ..read.inline import literal
from .rendered import Rendered


def lessons(course: Course, here: str) -> str:
    """Material's cards. Each has a place for a picture, which `with_pictures` fills in."""
    cards = []
    for lesson in course.lessons:
        question, minutes, needs = (
            literal(str(lesson.meta.get(key, ""))) for key in ("question", "minutes", "needs")
        )
        number = course.number(lesson.path)
        facts = [minutes and f"About {minutes} minutes.", needs and f"You need: {needs}."]
        link = _link(f"{number}. {lesson.title}", lesson, here)
        paragraphs = [f'<i data-picture="{number}"></i>{link}', question, " ".join(facts)]
        cards.append("-   " + "\n\n    ".join(" ".join(text.split()) for text in paragraphs))
    return "\n\n".join(['<div class="grid cards lessons" markdown>', *cards, "</div>"])


def with_pictures(html: str, course: Course, rendered: Mapping[str, Rendered]) -> str:
    """Give each card the figure that its lesson names as its `picture`, or else the first one."""

    def thumbnail(place: re.Match[str]) -> str:
        source = rendered[course.order[int(place[1]) - 1]]
        name = str(source.document.meta.get("picture", ""))
        anchor = re.escape(name) or 'figure-[^"]+'
        figure = re.search(
            rf'(?s)<figure id="{anchor}"[^>]*><svg[^>]*( viewBox="[^"]+")[^>]*>(.*?</svg>)',
            source.html,
        )
        if not figure:
            if name and not source.document.problems:
                source.document.refuse(0, f"its picture, {name}, is no figure of this lesson.")
            return ""
        marks = re.sub(r"(?s)<text\b.*?</text>", "", figure[2])  # It would be too small to read.
        marks = re.sub(r'( id="|href="#|url\(#)', rf"\1lesson-{place[1]}-", marks)
        return f'<svg class="thumbnail" aria-hidden="true"{figure[1]}>{marks}'

    return re.sub(r'<i data-picture="(\d+)"></i>', thumbnail, html)


def objectives(course: Course, here: str) -> str:
    rows = []
    for lesson in course.lessons:
        for objective in lesson.objectives:
            aim = literal(objective.text.rstrip(";. "))
            links = (
                _link(anchor.partition("-")[2].replace("-", " "), lesson, here, f"#{anchor}")
                for anchor in objective.anchors
            )
            number = str(course.number(lesson.path))
            rows.append([number, aim[:1].upper() + aim[1:], ", ".join(links)])
    return _table(["Lesson", "Objective", "Checked by"], rows)


def decks(course: Course, here: str) -> str:
    rows = [
        [
            str(course.number(lesson.path)),
            _link(deck.title, deck, here),
            _link(f"Deck {course.number(lesson.path)} on paper", deck, here, "?print-pdf"),
        ]
        for lesson in course.lessons
        if (deck := course.deck_of(lesson))
    ]
    return _table(["Lesson", "Present", "Print"], rows)


def _link(text: str, page: Document, here: str, ending: str = "") -> str:
    path = posixpath.relpath(page.path, posixpath.dirname(here) or ".")
    return f"[{literal(text)}]({quote(path)}{ending})"


def _table(headers: list[str], rows: list[list[str]]) -> str:
    lines = [headers, ["---"] * len(headers), *rows]
    return "\n".join(f"| {' | '.join(' '.join(cell.split()) for cell in line)} |" for line in lines)
