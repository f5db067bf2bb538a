"""What a page holds, before any of its code has run."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

Kind = Literal[
    "shown", "hidden", "figure", "table", "question", "exercise", "value", "control", "listing"
]


class PageError(Exception):
    """Something on a page that must stop the build. Line 0 means the page as a whole."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}" if line else problem)
        self.line = line


@dataclass(eq=False)
class Step:
    """Python for the run stage: a block, a `{{ value }}`, a control's settings or a listing."""

    kind: Kind
    code: str
    line: int
    name: str = ""
    solves: str = ""
    output_first: bool = False
    solution: int = 0  # The line of the solution box that holds it, or 0.
    inputs: str = ""  # An exercise's `Inputs:` line, if it has no judge of its own.
    reference: str = ""  # The solution of such an exercise.


@dataclass
class Formula:
    """TeX, with any values in it."""

    parts: list[Part]
    displayed: bool
    line: int


@dataclass
class Block:
    """A fence that runs. `margin` starts each of its lines, as inside a box or a quotation."""

    step: Step
    options: dict[str, str]
    margin: str
    caption: list[Part] = field(default_factory=list)
    alt: list[Part] = field(default_factory=list)
    control: Step | None = None

    @property
    def anchor(self) -> str:
        return f"{self.step.kind}-{self.step.name}"


@dataclass
class Insert:
    """A place for something from other pages: `Show: figure-xor`, or `<!-- lessons -->`."""

    kind: Literal["show", "list"]
    name: str
    line: int


Part = str | Step | Formula | Block | Insert  # A string is Markdown.


@dataclass
class Task:
    """A question or an exercise. A question with no step asks for a written answer."""

    anchor: str
    title: str
    level: int
    step: Step | None = None

    @property
    def is_written(self) -> bool:
        return not self.step and self.anchor.startswith("question-")


@dataclass
class Objective:
    """A list item with a `checked by` comment, and the anchors that the comment names."""

    text: str
    anchors: list[str]
    line: int


@dataclass
class Document:
    """Any Markdown page.

    Attributes:
        path: Its place under docs.
        meta: Its front matter.
        markdown: All that follows the front matter.
        solutions: How many solution boxes it shows.
        lacks_solutions: Whether it has some that this build leaves out.
        problems: Every fault that has been found in it.
    """

    path: str
    meta: dict[str, Any]
    markdown: str
    title: str = ""
    parts: list[Part] = field(default_factory=list)
    tasks: list[Task] = field(default_factory=list)
    objectives: list[Objective] = field(default_factory=list)
    solutions: int = 0
    lacks_solutions: bool = False
    problems: list[PageError] = field(default_factory=list)

    @property
    def steps(self) -> list[Step]:
        return list(steps_in(self.parts))

    def refuse(self, line: int, problem: str) -> None:
        self.problems.append(PageError(line, problem))


def steps_in(parts: Iterable[Part | None]) -> Iterator[Step]:
    """In reading order."""
    for part in parts:
        match part:
            case Step():
                yield part
            case Formula():
                yield from steps_in(part.parts)
            case Block():
                yield from steps_in([part.step, *part.caption, *part.alt, part.control])
