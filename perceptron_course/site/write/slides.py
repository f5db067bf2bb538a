"""A deck of slides. It runs nothing: its figures and values are its lesson's, found by name."""

from copy import copy
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.filter import SoupStrainer
from mkdocs.utils import get_relative_url

from ..read.document import Document, Insert
from ..run.result import Result, Results
from .rendered import HEADINGS, Rendered, remove

NOT_THE_QUESTION = ":scope > :first-child, .hint, .solution, .source, .block .controls"
# For each kind of part that a slide can show: its element, and what the slide leaves out.
PARTS = {
    "figure": ("figure", "figcaption"),
    "table": ("figure", "figcaption"),
    "question": (".task", NOT_THE_QUESTION),
    "control": ("", "figcaption"),
    "block": (".block", ".controls"),
}


class WithAttribute(SoupStrainer):
    """Parses only the elements with one of these attributes, since a whole lesson is slow."""

    def __init__(self, attributes: set[tuple[str, str]]) -> None:
        super().__init__()
        self.attributes = attributes

    def allow_tag_creation(self, nsprefix: str | None, name: str, attrs: Any) -> bool:
        return not self.attributes.isdisjoint(attrs.items())

    def allow_string_creation(self, string: str) -> bool:
        return False


def borrowed(deck: Document, lesson: Document, results: Results) -> Results:
    """For each value on a slide, the result of the same expression in the lesson."""
    values = [step for step in lesson.steps if step.kind == "value"]
    lent = dict.fromkeys(deck.steps, Result(text="0"))
    for step in deck.steps:
        found = {results[twin].text: results[twin] for twin in values if twin.code == step.code}
        if step.kind != "value":
            deck.refuse(step.line, "a slide runs no code. Show a block of its lesson instead.")
        elif len(found) == 1:
            _, lent[step] = found.popitem()
        else:
            fault = "changes in" if found else "is not in"
            deck.refuse(step.line, f"the value {{{{ {step.code} }}}} {fault} {lesson.path}.")
    return lent


def write(deck: Rendered, source: Rendered) -> str:
    """Each heading starts a slide, and a `notes` box becomes its speaker notes."""
    lines = {part.name: part.line for part in deck.document.parts if isinstance(part, Insert)}
    wanted = WithAttribute({_attribute(name, source.document) for name in lines})
    page, lesson = deck.parse(), source.parse(only=wanted)
    for place in page.select("[data-show]"):
        name = str(place["data-show"])
        if part := _part(name, lesson, source.document):
            source.move_links(part, lambda _, address: get_relative_url(address, deck.url))
            place.replace_with(part)
        else:
            deck.document.refuse(lines[name], f"{source.document.path} has no {name}.")
    for box in page.select(".admonition.notes"):
        remove(box, ":scope > .admonition-title")
        box.name, box["class"] = "aside", "notes"
    _footnotes_to_their_slides(page)
    for link in page.select("a[href]:not([href^='#'])"):
        link["target"] = "_blank"  # A link must not replace the deck or the speaker's window.
    slides: list[str] = []
    for element in page.find_all(recursive=False):
        if element.name in HEADINGS or not slides:
            slides.append("")
        slides[-1] += str(element)
    return "".join(f"<section>{slide}</section>\n" for slide in slides)


def _attribute(name: str, lesson: Document) -> tuple[str, str]:
    """The attribute, with its value, that the part of this name has in the lesson's HTML."""
    kind, _, own_name = name.partition("-")
    blocks = (
        n for n, step in enumerate(lesson.steps) if (step.kind, step.name) == ("shown", own_name)
    )
    if kind == "block":
        return "data-step", str(next(blocks, ""))
    return ("data-control", own_name) if kind == "control" else ("id", name)


def _part(name: str, page: BeautifulSoup, lesson: Document) -> Tag | None:
    """A copy of the lesson's figure, table, question, control or block."""
    if (kind := name.partition("-")[0]) not in PARTS:
        return None
    element, unwanted = PARTS[kind]
    if not (found := page.select_one('{}[{}="{}"]'.format(element, *_attribute(name, lesson)))):
        return None
    part = copy(found)
    remove(part, unwanted)
    for attribute in ("id", "data-step", "data-runnable"):
        del part[attribute]
    if kind == "question":
        part.name = "div"  # reveal.js would take a section for another slide.
        for row in part.select(".controls"):
            row["class"] = "needs-js"  # reveal.js hides `.controls`, its name for its own arrows.
    return part


def _footnotes_to_their_slides(page: BeautifulSoup) -> None:
    for mark in page.select("a.footnote-ref"):
        note = page.find(id=str(mark["href"]).removeprefix("#"))
        block = next(parent for parent in mark.parents if parent.parent is page)
        small = page.new_tag("p", attrs={"class": "slide-footnote"}, string=f"{mark.text}. ")
        for paragraph in note.find_all("p") if note else ():
            small.extend(copy(paragraph).contents[:])
        (block.find_next_sibling(HEADINGS) or page.contents[-1]).insert_before(small)
        mark.unwrap()
    remove(page, "div.footnote, .footnote-backref")
