"""Read the pages together, and derive what none of them should have to type."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from .bibliography import Bibliography
from .lesson import Element, Lesson, Node, PageError, Task, Verbatim, find, text_of
from .nodes import Reader
from .page import read_page

CHECKED_BY = "checked by:"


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
    """Every page that could be read, the lessons in order, and each page's faults."""

    pages: dict[str, Lesson] = field(default_factory=dict)
    lessons: list[Lesson] = field(default_factory=list)
    problems: dict[str, list[PageError]] = field(default_factory=lambda: defaultdict(list))


def read_course(
    sources: Mapping[str, str],
    nav: list[str],
    files: Collection[str],
    references: Bibliography,
    citations: Callable[[list[Lesson]], str],
    solutions: bool = True,
) -> Course:
    """`files` is everything that a link may name. `citations` writes the citing page's entries."""
    course, order = Course(), list(filter(is_lesson, nav))
    for path, source in sources.items():
        try:
            if is_lesson(path) and path not in order:
                advice = "Add it there, or drop it: delete it or list it under exclude_docs."
                raise PageError(0, f"this lesson is not in mkdocs.yml's nav. {advice}")
            course.pages[path] = read_page(path, source, references, solutions)
        except PageError as error:
            course.problems[path].append(error)
    course.lessons = [course.pages[path] for path in order if path in course.pages]
    _check_tasks(course)
    derived: dict[str, Callable[[str], list[Node]]] = {
        "lessons": lambda here: [_lessons_table(course.lessons, here)],
        "objectives": lambda here: [_objectives_table(course.lessons, here)],
        "citations": lambda _: Reader(citations(course.lessons), lambda *_: []).read(),
    }
    for path, page in course.pages.items():
        for index, node in reversed(list(enumerate(page.children))):
            if isinstance(node, Verbatim) and node.kind == "comment" and node.text in derived:
                page.children[index : index + 1] = derived[node.text](path)
        course.problems[path] += _resolve_links(page, order, files)
    return course


def _resolve_links(page: Lesson, order: list[str], files: Collection[str]) -> list[PageError]:
    """Number each link to a lesson, and report each one to a page that is not in the course."""
    dead = []
    for link in (node for node in find(Element, page.children) if node.tag == "a"):
        target = target_of(link.attributes["href"], page.path)
        if target in order:
            number = str(order.index(target) + 1)
            link.children = [
                re.sub(r"(?i)(?<=lesson\s)\d+", number, word) if isinstance(word, str) else word
                for word in link.children
            ]
        elif is_lesson(target) or (target.endswith((".md", ".ipynb")) and target not in files):
            dead.append(PageError(link.line, f"the link to {link.attributes['href']} is dead."))
    return dead


def _tasks(lesson: Lesson) -> dict[str, str]:
    headings = (task.heading for task in find(Task, lesson.children))
    return {heading.anchor: text_of(heading.children) for heading in headings}


def _objectives(lesson: Lesson) -> list[tuple[Element, list[str]]]:
    """Each list item that has a `checked by` comment, and the anchors that it names."""
    return [
        (item, note.text.removeprefix(CHECKED_BY).replace(",", " ").split())
        for item in find(Element, lesson.children)
        for note in (find(Verbatim, item.children) if item.tag == "li" else [])
        if note.text.startswith(CHECKED_BY)
    ]


def _check_tasks(course: Course) -> None:
    owners: dict[str, str] = {}
    for lesson in course.lessons:
        tasks, problems = _tasks(lesson), course.problems[lesson.path]
        for anchor in tasks:  # Saved work is kept under the anchor alone.
            if owners.setdefault(anchor, lesson.path) != lesson.path:
                problems.append(PageError(0, f"{owners[anchor]} has a #{anchor} too: rename one."))
        for item, anchors in _objectives(lesson):
            for anchor in (anchor for anchor in anchors if anchor not in tasks):
                problems.append(PageError(item.line, f"this page has no task #{anchor}."))


def _link(text: str, lesson: Lesson, here: str, anchor: str = "") -> Element:
    path = posixpath.relpath(lesson.path, posixpath.dirname(here) or ".")
    return Element([text], "a", {"href": f"{path}#{anchor}" if anchor else path})


def _table(headers: list[str], rows: list[list[list[Node]]]) -> Element:
    head = Element([Element([header], "th") for header in headers], "tr")
    body: list[Node] = [Element([Element(cell, "td") for cell in row], "tr") for row in rows]
    return Element([Element([head], "thead"), Element(body, "tbody")], "table")


def _lessons_table(lessons: list[Lesson], here: str) -> Element:
    rows: list[list[list[Node]]] = []
    for number, lesson in enumerate(lessons, start=1):
        question, minutes, needs = (
            lesson.meta.get(k, "") for k in ("question", "minutes", "needs")
        )
        link = _link(f"{number}. {lesson.title}", lesson, here)
        time = f"about {minutes} minutes" if minutes else ""
        rows.append([[link, Element([], "br"), str(question)], [time], [str(needs)]])
    return _table(["Lesson", "Time", "You need"], rows)


def _objectives_table(lessons: list[Lesson], here: str) -> Element:
    rows: list[list[list[Node]]] = []
    for number, lesson in enumerate(lessons, start=1):
        for item, anchors in _objectives(lesson):
            aim = text_of(item.children).rstrip(";. ")
            links = [_link(a.partition("-")[2].replace("-", " "), lesson, here, a) for a in anchors]
            listed: list[Node] = [part for link in links for part in (", ", link)]
            rows.append([[str(number)], [aim[:1].upper() + aim[1:]], listed[1:]])
    return _table(["Lesson", "Objective", "Checked by"], rows)
