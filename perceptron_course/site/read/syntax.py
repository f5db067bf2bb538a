"""How each kind of block starts, and where a paragraph ends."""

import re
from collections.abc import Iterator

from markdown.util import BLOCK_LEVEL_ELEMENTS

from . import inline
from .document import Part
from .lines import Line

FENCE = re.compile(r"( *)(`{3,}(?=[^`]*$)|~{3,})(.*)")
BOX = re.compile(r"([!?]{2,}\+?) *([\w-]*)((?: +(?:inline|end|annotate)\b)*) *(.*?) *$")
TAB = re.compile(r'===[!+]{0,2} +".*" *$')
HEADING = re.compile(r"(#{1,6}) +(.*?)(?: +\{:? *(?:#([\w.-]+))?[^{}]*\})? *$")
ITEM = re.compile(r"(?:[-*+]|\d+[.)]) +\S")
DEFINITION = re.compile(r"(?::|\[\^[^\]]+\]:) +\S")  # Of a term, or of a footnote.
TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: ]+$")
CONTROL = re.compile(r"Control: *([\w-]+)(?:\((.*))? *$")
LISTING = re.compile(r"Listing: *(\w+(?:\.\w+)+) *$")
SHOW = re.compile(r"Show: *(\w+-[\w-]+) *$")
API_ENTRY = re.compile(r"::: .")
HTML = re.compile(rf"<({'|'.join({*BLOCK_LEVEL_ELEMENTS} - {'hr'})})(?=[\s>])(?![^>]*\smarkdown\b)")
NEW_BLOCK = (FENCE, BOX, TAB, HEADING, DEFINITION, CONTROL, LISTING, SHOW, API_ENTRY)
CHECKED_BY = re.compile(r"<!-- *checked by:(.*?)-->", re.DOTALL)
NOTES = ("Caption:", "Alt:", "Inputs:")  # Lines that belong to the fence above them.


def ends_paragraph(paragraph: list[Line], line: Line, following: Line, in_list: bool) -> bool:
    """Whether `line` starts another block, although no blank line comes before it."""
    if line.quote.strip() != paragraph[0].quote.strip():
        return True
    if inline.is_unfinished("\n".join(above.text for above in paragraph)):
        return False
    if line.text.startswith(NOTES) or TABLE_RULE.match(following.text):
        return True
    if ITEM.match(line.text):  # A sentence that wraps just before "1." or "-" starts no list.
        announced = paragraph[-1].text.rstrip().endswith((":", ".", "*", "?", "!"))
        has_neighbour = ITEM.match(paragraph[0].text) or ITEM.match(following.text)
        return bool(in_list or announced or has_neighbour)
    return any(pattern.match(line.text) for pattern in NEW_BLOCK)


def overfull_rows(table: list[Part]) -> Iterator[int]:
    """The rows with more cells than the header has. Python-Markdown would drop those cells."""
    text = inline.CODE.sub("x", "".join(part if isinstance(part, str) else "x" for part in table))
    bars = [row.replace("\\|", "").strip().strip("|").count("|") for row in text.split("\n")]
    return (index for index, count in enumerate(bars) if count > bars[0])
