"""Which boxes and list items a line is in.

Python-Markdown nests by exactly four spaces, and quietly puts anything else outside. That would
publish a solution in the open. So any consistent indentation is accepted, and rewritten as four.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from .document import Document
from .lines import Line

LEVEL = "    "


@dataclass
class Container:
    """A box or a content tab; or an item of a list, a definition or a footnote.

    Attributes:
        start: The line that opens it.
        inner: The indentation of what it holds, once that is known.
        on_close: Called after its last line.
    """

    kind: Literal["box", "item"]
    start: Line
    inner: int | None = None
    on_close: Callable[[], None] = lambda: None


class Nesting:
    def __init__(self, page: Document) -> None:
        self.page = page
        self.open: list[Container] = []

    @property
    def margin(self) -> str:
        """What a line at this depth starts with in the Markdown that MkDocs gets."""
        return LEVEL * len(self.open)

    def leaves_a_box(self, line: Line) -> bool:
        return any(c.kind == "box" and line.indent <= c.start.indent for c in self.open)

    def enter(self, line: Line, touching: bool) -> None:
        """Place the line that starts a block. `touching` means that no blank line is above it."""
        while self.open and line.indent <= self.open[-1].start.indent:
            box = self.open[-1]
            starts_anew = line.text.startswith(("#", "!!!", "???", "===", "</"))
            if (
                box.kind == "box"
                and touching
                and line.indent == box.start.indent
                and not starts_anew
            ):
                box.inner = None
            self._close()
        parent = self.open[-1] if self.open else None
        if parent and parent.inner is None:
            deepest = parent.start.indent + len(LEVEL) + 3 * (parent.kind == "box" or touching)
            parent.inner = line.indent if line.indent <= deepest else parent.start.indent + 2
        extra = line.indent - (parent.inner or 0 if parent else 0)
        if extra >= len(LEVEL):
            self.page.refuse(line.number, "this is indented as code, and did not run. Use a fence.")
        elif extra < 0:
            self.page.refuse(line.number, "indent this as far as the lines above it.")

    def close_all(self) -> None:
        while self.open:
            self._close()

    def _close(self) -> None:
        closed = self.open.pop()
        if closed.kind == "box" and closed.inner is None:
            problem = "indent every line of this box, and end it with a blank line."
            self.page.refuse(closed.start.number, problem)
        closed.on_close()
