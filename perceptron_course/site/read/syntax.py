"""How each kind of block starts, and where a paragraph ends."""

import re
from collections.abc import Iterator

from markdown.util import BLOCK_LEVEL_ELEMENTS

from . import inline
from .document import Part
from .lines import Line

FENCE = re.compile(r"( *)(`{3,}(?=[^`]*$)|~{3,})(.*)")
BOX_MARKS = ("!!", "!?", "??", "?!")  # A line that starts so is a box, or a mistyped one.
BOX = re.compile(r'(?:!!!|\?\?\?\+?) ?([\w-]+)(?: +(?:inline|end|annotate))*(?: +".*")? *$')
ENDS_A_BOX = ("#", "!!!", "???", "===", "</")  # Anything else needs a blank line before it.
TAB = re.compile(r'===[!+]{0,2} +".*" *$')
HEADING = re.compile(r"(#{1,6}) +(.*?)(?: +\{:? *(?:#([\w.-]+))?[^{}]*\})? *$")
ITEM = re.compile(r"(?:[-*+]|\d+[.)]) +\S")
LATER_NUMBER = re.compile(r"(?!1\b)\d+[.)] ")  # Like an item of a list, but not the first.
DEFINITION = re.compile(r"(?::|\[\^[^\]]+\]:) +\S")  # Of a term, or of a footnote.
TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: ]+$")
CONTROL = re.compile(r"Control: *([\w-]+)(?:\((.*))? *$")
LISTING = re.compile(r"Listing: *(\w+(?:\.\w+)+) *$")
SHOW = re.compile(r"Show: *(\w+-[\w-]+) *$")
API_ENTRY = re.compile(r"::: .")
HTML = re.compile(rf"<({'|'.join({*BLOCK_LEVEL_ELEMENTS} - {'hr'})})(?=[\s>])(?![^>]*\smarkdown\b)")
NEW_BLOCK = (FENCE, TAB, HEADING, ITEM, DEFINITION, CONTROL, LISTING, SHOW, API_ENTRY)
CHECKED_BY = re.compile(r"<!-- *checked by:(.*?)-->", re.DOTALL)
NOTES = ("Caption:", "Alt:", "Inputs:")  # Lines that belong to the fence above them.


def ends_paragraph(paragraph: list[Line], line: Line, following: Line) -> bool:
    """Whether `line` starts another block, although no blank line comes before it."""
    if line.indent < paragraph[0].indent or line.quote.strip() != paragraph[0].quote.strip():
        return True
    if inline.is_unfinished("\n".join(above.text for above in paragraph)):
        return False
    if line.text.startswith(NOTES + BOX_MARKS) or TABLE_RULE.match(following.text):
        return True
    if LATER_NUMBER.match(line.text):  # It may end a sentence that was wrapped, as a year can.
        return bool(ITEM.match(paragraph[0].text) or ITEM.match(following.text))
    return any(pattern.match(line.text) for pattern in NEW_BLOCK)


def would_continue(above: Line) -> bool:
    """Whether Python-Markdown may take a block directly under this line for more of its text."""
    return not (above.blank or any(start.match(above.text) for start in (BOX, TAB, HEADING)))


def overfull_rows(table: list[Part]) -> Iterator[int]:
    """The rows with more cells than the header has. Python-Markdown would drop those cells."""
    text = inline.CODE.sub("x", "".join(part if isinstance(part, str) else "x" for part in table))
    bars = [row.replace("\\|", "").strip().strip("|").count("|") for row in text.split("\n")]
    return (index for index, count in enumerate(bars) if count > bars[0])
