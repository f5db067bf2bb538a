"""The document model: what a page says, before any of its code has run."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

Kind = Literal[
    "shown", "hidden", "figure", "table", "question", "exercise", "value", "control", "listing"
]
VISIBLE = ("shown", "figure", "table")
T = TypeVar("T")


class PageError(Exception):
    """Something on a page that must stop the build."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}" if line else problem)


@dataclass(eq=False)
class Step:
    """Python for the run stage: a block, a `{{ value }}`, a control's settings or a listing."""

    kind: Kind
    code: str
    line: int
    name: str = ""
    solves: str = ""
    output_first: bool = False
    solution: int = 0  # Which solution box of the page holds it, counted from 1; or 0.


@dataclass
class Verbatim:
    """Text that is not Markdown: raw `html`, a `comment`, a `code` span, an `api` entry, or the
    name of something in a lesson that a slide should `show`."""

    kind: Literal["html", "comment", "code", "api", "show"]
    text: str
    line: int = 0


@dataclass
class Sample:
    """A fenced block that is not Python."""

    code: str
    language: str


@dataclass
class Parent:
    children: list[Node]


@dataclass
class Element(Parent):
    """Ordinary Markdown, by the name of its HTML tag."""

    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    line: int = 0


@dataclass
class Formula(Parent):
    """TeX, with any values in it."""

    displayed: bool
    line: int


@dataclass
class Heading(Parent):
    level: int
    anchor: str
    opens_task: bool = False


@dataclass
class Box(Parent):
    """A note, hint or solution. `fold` is None for one that cannot be folded."""

    kind: str
    title: list[Node]
    fold: Literal["open", "closed"] | None


@dataclass
class Task(Parent):
    """A question or exercise: its heading, and everything under it."""

    heading: Heading


@dataclass
class Figure:
    """A figure or a table, with its caption."""

    step: Step
    caption: list[Node]
    alt: list[Node]
    control: Step | None = None

    @property
    def anchor(self) -> str:
        return f"{self.step.kind}-{self.step.name}"


Node = str | Step | Verbatim | Sample | Element | Formula | Heading | Box | Task | Figure


@dataclass
class Lesson(Parent):
    """Any Markdown page. `path` is its place under docs, and `meta` its front matter."""

    path: str
    meta: dict[str, Any]

    @property
    def title(self) -> str:
        titles = (text_of(h.children) for h in find(Heading, self.children) if h.level == 1)
        return next(titles, self.path)

    @property
    def steps(self) -> list[Step]:
        return find(Step, self.children)

    def label(self, figure: Figure) -> str:
        """Such as "Table 2"."""
        alike = [step for step in self.steps if step.kind == figure.step.kind]
        return f"{figure.step.kind.title()} {alike.index(figure.step) + 1}"


def walk(nodes: Sequence[Node | None]) -> Iterator[Node]:
    """Every node, in reading order."""
    for node in filter(None, nodes):
        yield node
        match node:
            case Figure():
                yield from walk([node.step, *node.caption, *node.alt, node.control])
            case Box():
                yield from walk([*node.title, *node.children])
            case Task():
                yield from walk([node.heading, *node.children])
            case Parent():
                yield from walk(node.children)


def find(kind: type[T], nodes: Sequence[Node]) -> list[T]:
    return [node for node in walk(nodes) if isinstance(node, kind)]


def text_of(nodes: Sequence[Node]) -> str:
    """The words, without markup or values."""
    words = [n.text if isinstance(n, Verbatim) and n.kind == "code" else n for n in walk(nodes)]
    return " ".join("".join(word for word in words if isinstance(word, str)).split())
