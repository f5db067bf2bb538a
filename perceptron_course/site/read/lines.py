"""A page's lines, each with its number in the file. Snippets are included here, so they can run."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pymdownx.snippets import SnippetMissingError

from .document import Document

Include = Callable[[list[str]], list[str]]
MARGIN = re.compile(r"( *)((?:> ?)*)(.*)")
SNIPPET = re.compile(r"^([ \t]*-+8<-+(?:[ \t]+[\"'].*|\n(?:.*\n)*?[ \t]*-+8<-+))\n", re.MULTILINE)


class Line(NamedTuple):
    """`indent` counts the spaces at its start, and `quote` is any `>` marks after them."""

    number: int
    indent: int
    quote: str
    text: str

    @property
    def blank(self) -> bool:
        return not (self.quote or self.text.strip())

    def without(self, width: int) -> str:
        """The whole line, less its first `width` characters."""
        return (" " * self.indent + self.quote + self.text)[width:]


def numbered(page: Document, first: int, include: Include) -> Iterator[Line]:
    """The lines of a snippet all have the number of the line that asks for it."""
    number = first
    for index, chunk in enumerate(SNIPPET.split(page.markdown + "\n")):
        lines = chunk.split("\n")
        if index % 2 == 0:
            yield from map(_line, range(number, number + len(lines) - 1), lines)
            number += len(lines) - 1
            continue
        try:
            yield from (_line(number, text) for text in include(lines))
        except SnippetMissingError as error:
            page.refuse(number, str(error))
        number += len(lines)


def _line(number: int, text: str) -> Line:
    text = re.sub(r"^[ \t]+", lambda start: start[0].expandtabs(4), text)
    indent, quote, rest = MARGIN.findall(text)[0]
    return Line(number, len(indent), quote, rest)
