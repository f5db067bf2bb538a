"""Tables of the lessons, their objectives and their decks, as Markdown for the page `here`."""

import posixpath
from urllib.parse import quote

from ..read.course import Course
from ..read.inline import literal
from ..read.lesson import Lesson


def lessons(course: Course, here: str) -> str:
    rows = []
    for lesson in course.lessons:
        question, minutes, needs = (
            literal(str(lesson.meta.get(key, ""))) for key in ("question", "minutes", "needs")
        )
        link = _link(f"{course.number(lesson.path)}. {lesson.title}", lesson, here)
        rows.append([f"{link}<br>{question}", minutes and f"about {minutes} minutes", needs])
    return _table(["Lesson", "Time", "You need"], rows)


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


def _link(text: str, page: Lesson, here: str, ending: str = "") -> str:
    path = posixpath.relpath(page.path, posixpath.dirname(here) or ".")
    return f"[{literal(text)}]({quote(path)}{ending})"


def _table(headers: list[str], rows: list[list[str]]) -> str:
    lines = [headers, ["---"] * len(headers), *rows]
    return "\n".join(f"| {' | '.join(' '.join(cell.split()) for cell in line)} |" for line in lines)
