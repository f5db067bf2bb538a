"""Go through a page block by block. What is not the course's own is passed on as Markdown.

Python-Markdown nests by exactly four spaces, and silently puts anything else outside its box or
list. That could publish a solution in the open, so the scanner refuses any other indentation.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from math import inf

from markdown.extensions.toc import slugify

from . import fences, inline, syntax
from .course import lesson_of
from .document import (
    Block,
    Document,
    Formula,
    Insert,
    Objective,
    PageError,
    Part,
    Step,
    Task,
    steps_in,
)
from .lines import Include, Line

LEVEL = "    "
LISTS = ("lessons", "objectives", "decks", "citations")
BOXES = (
    *("hint", "solution", "notes", "note", "abstract", "info", "tip", "success", "question"),
    *("warning", "failure", "danger", "bug", "example", "quote"),
)


@dataclass
class Dialect:
    """What mkdocs.yml decides about a page.

    Attributes:
        solutions: Whether solutions and speaker notes are kept, or the pages that keep them.
        boxes: The kinds of box.
        fences: The languages of custom fences, such as mermaid.
        include: Turns a request for snippets into their lines.
    """

    solutions: bool | list[str] = True
    boxes: Collection[str] = BOXES
    fences: Collection[str] = ()
    include: Include = list


class Scanner:
    """Fills in `page`. `blocks` has every fence that runs, even in a solution that is left out."""

    def __init__(self, page: Document, lines: Iterable[Line], cite: inline.Cite, dialect: Dialect):
        self.page, self.cite, self.dialect = page, cite, dialect
        self.lines, self.at = [*lines, Line(0, 0, "", "")], 0  # A blank line ends every block.
        self.open: list[Line] = []  # The first line of each box or list item that we are in.
        self.blocks: list[Block] = []
        self.task: Task | None = None
        self.list_depth = inf  # Of the outermost list item since a blank line or a box's start.

    @property
    def margin(self) -> str:
        return LEVEL * len(self.open)

    def scan(self) -> None:
        """To the end of the page, or of the box or list item that we are in."""
        while self.at < len(self.lines):
            line = self.lines[self.at]
            if line.blank:
                self._take()
                self.page.parts.append("\n")
                self.list_depth = inf
                continue
            if self.open and line.indent <= self.open[-1].indent:
                return
            if line.indent >= len(self.margin + LEVEL):
                problem = "this is indented as code, and did not run. Use a fence, or indent it by"
                self.page.refuse(line.number, f"{problem} {len(self.margin)} spaces.")
            elif line.indent != len(self.margin):
                self.page.refuse(line.number, f"indent this line by {len(self.margin)} spaces.")
            self._block(line)

    def _scan_inside(self, opening: Line) -> None:
        self.open.append(opening)
        self.scan()
        self.open.pop()

    def _block(self, line: Line) -> None:
        text = line.text
        if match := syntax.FENCE.match(text):
            self._fence(*match.groups())
        elif line.quote:
            self._paragraph()
        elif text.startswith(syntax.BOX_MARKS):
            self._admonition(line)
        elif syntax.TAB.match(text):
            self._box()
        elif match := syntax.HEADING.match(text):
            self._heading(len(match[1]), match[2], match[3] or "")
        elif syntax.CONTROL.match(text):
            self._add_block(line, [self._control()])
        elif match := syntax.LISTING.match(text):
            self._add_block(line, [Step("listing", match[1], self._take().number)])
        elif match := syntax.SHOW.match(text):
            self._add_block(line, [Insert("show", match[1], self._take().number)])
        elif syntax.API_ENTRY.match(text):
            self._api_entry()
        elif text.startswith("<!--") and not text.partition("-->")[2].strip():
            self._comment()
        elif match := syntax.HTML.match(text):
            self._html(match[1])
        else:
            self._paragraph()

    def _take(self) -> Line:
        self.at += 1
        return self.lines[self.at - 1]

    def _take_through(self, last: int | None, unclosed: str) -> list[Line]:
        """The lines up to index `last`. With None, the block is never closed: skip one line."""
        if last is None:
            self.page.refuse(self.lines[self.at].number, unclosed)
        return [self._take() for _ in range(self.at, (last or self.at) + 1)]

    def _rest(self) -> Iterable[tuple[int, Line]]:
        return enumerate(self.lines[self.at :], start=self.at)

    def _inline(self, text: str, line: Line, in_table: bool = False) -> list[Part]:
        return inline.scan(text, line.number, self.page, self.cite, in_table)

    def _add(self, line: Line, parts: list[Part]) -> None:
        """Add lines of Markdown at the present depth."""
        margin = self.margin + line.quote
        self.page.parts.append(margin)
        for part in parts:
            self.page.parts.append(
                part.replace("\n", f"\n{margin}") if isinstance(part, str) else part
            )
        self.page.parts.append("\n")

    def _add_block(self, line: Line, parts: list[Part]) -> None:
        self._add(line, ["\n", *parts, "\n"])

    def _add_as_typed(self, lines: list[Line]) -> None:
        self.page.parts += [f"{line.without(0)}\n" for line in lines]

    # Fences

    def _fence(self, gap: str, marks: str, info: str) -> None:
        first = self.lines[self.at]
        width = first.indent + len(first.quote + gap)
        last = None
        for index, line in self._rest():
            if line.without(0)[:width].strip(" >"):
                break
            closing = line.without(width).rstrip()
            if index > self.at and re.fullmatch(rf" {{0,3}}{marks}{marks[0]}*", closing):
                if closing != marks:
                    self.page.refuse(line.number, f"write {marks} here, directly under the first.")
                last = index
                break
        _, *body = self._take_through(
            last, "the fence is never closed, or its code is indented less."
        )
        code = "".join(f"{line.without(width)}\n" for line in body[:-1])
        margin = self.margin + first.quote + gap
        try:
            block = fences.fence(info, code, first.number, margin, self.dialect.fences)
        except PageError as error:
            self.page.problems.append(error)
            self._take_notes(*syntax.NOTES)  # Skip its caption, which would be a second error.
            return
        if not block:
            shown = f"{marks}{fences.NOT_RUN.sub('', info)}\n{code}{marks}"
            self._add(first._replace(quote=first.quote + gap), [shown])
            return
        self.blocks.append(block)
        self._add_block(first._replace(quote=first.quote + gap), [block])
        if block.step.kind in ("figure", "table"):
            self._describe(block)
        elif block.step.kind in ("exercise", "question"):
            self._assign(block)

    def _take_notes(self, *starts: str) -> dict[str, tuple[str, Line]]:
        """The paragraphs under a fence that begin with one of `starts`, by that word."""
        notes: dict[str, tuple[str, Line]] = {}
        for index, line in self._rest():
            if line.text.startswith(starts):
                self.at = index
                name, _, text = "\n".join(x.text for x in self._take_paragraph()).partition(":")
                notes |= {name: (text.strip(), line)} if text.strip() else {}
            elif index >= self.at and not line.blank:
                break
        return notes

    def _describe(self, figure: Block) -> None:
        notes = self._take_notes("Caption:", "Alt:")
        if "Caption" not in notes:
            self.page.refuse(figure.step.line, "follow it with a line that begins 'Caption:'.")
        elif figure.step.kind == "figure" and "Alt" not in notes:
            self.page.refuse(figure.step.line, "follow its caption with a line that begins 'Alt:'.")
        figure.caption, figure.alt = (
            self._inline(*notes[name]) if name in notes else [] for name in ("Caption", "Alt")
        )
        if syntax.CONTROL.match(self.lines[self.at].text):
            figure.control = self._control()

    def _assign(self, block: Block) -> None:
        """Give a question's or an exercise's block to the heading above it."""
        if not (self.task and self.task.anchor == block.anchor):
            self.page.refuse(block.step.line, f"this block's heading needs {{#{block.anchor}}}.")
        else:
            self.task.step = block.step
        if block.step.kind == "exercise" and (notes := self._take_notes("Inputs:")):
            block.step.inputs, _ = notes["Inputs"]

    def _control(self) -> Step:
        line = self._take()
        name, settings = syntax.CONTROL.findall(line.text)[0]
        return Step("control", f"dict({settings or ')'}", line.number, name)

    # Boxes and headings

    def _admonition(self, opening: Line) -> None:
        match = syntax.BOX.match(opening.text)
        kind = match[1].lower() if match else ""
        if kind not in self.dialect.boxes:
            problem = 'a box starts with !!! or ???, its kind, and any "title" in double quotes.'
            kinds = ", ".join(self.dialect.boxes)
            self.page.refuse(opening.number, f"{problem} The kinds are: {kinds}.")
        start = len(self.page.parts)
        self._box()
        released, deck_of = self.dialect.solutions, lesson_of(self.page)
        kept = released if isinstance(released, bool) else (deck_of or self.page.path) in released
        if kind == "solution":
            for step in steps_in(self.page.parts[start:]):
                step.solution = opening.number
            self.page.solutions += kept
            self.page.lacks_solutions = not (kept or deck_of)
        if kind in ("solution", "notes") and not kept:  # Any speaker note may give an answer away.
            self.page.parts[start:] = ["\n"]  # Before anything runs, so that no output can leak it.

    def _box(self) -> None:
        """An admonition or a content tab, with all that it holds."""
        above, opening, start = self.lines[self.at - 1], self._take(), self.at
        if self.open and syntax.would_continue(above):
            self.page.refuse(opening.number, "leave a blank line above this box.")
        self._add(opening, ["\n", *self._inline(opening.text, opening)])
        self.list_depth = inf
        self._scan_inside(opening)
        inside = self.lines[start : self.at]
        if all(line.blank for line in inside) or not (
            inside[-1].blank or self.lines[self.at].text.startswith(syntax.ENDS_A_BOX)
        ):
            problem = f"indent every line of this box by {len(self.margin + LEVEL)} spaces"
            self.page.refuse(opening.number, f"{problem}, and end it with a blank line.")

    def _heading(self, level: int, title: str, anchor: str) -> None:
        line = self._take()
        typed = line.text
        # Leave values out of the anchor, so that links still work when a value changes.
        if "{{" in title and typed.rstrip().endswith(title):
            typed += " {#" + slugify(inline.plain(f"# {title}"), "-") + "}"
        self._add_block(line, self._inline(typed, line))
        if level == 1 and not self.page.title:
            self.page.title = inline.plain(f"# {title}")
        if self.open:
            return
        if anchor.startswith(("exercise-", "question-")):
            self.task = Task(anchor, inline.plain(f"# {title}"), level)
            self.page.tasks.append(self.task)
        elif self.task and level <= self.task.level:
            self.task = None

    # Text that is not Markdown

    def _api_entry(self) -> None:
        indent = self.lines[self.at].indent
        others = (i for i, x in self._rest() if i > self.at and not x.blank and x.indent <= indent)
        self._add_as_typed(self._take_through(next(others, len(self.lines)) - 1, ""))

    def _comment(self) -> None:
        last = next((index for index, line in self._rest() if "-->" in line.text), None)
        lines = self._take_through(last, "this comment is never closed.")
        name, _, after = " ".join(line.text for line in lines).removeprefix("<!--").partition("-->")
        if after.strip():
            self.page.refuse(lines[-1].number, "text after a comment needs a line of its own.")
        if name.strip() in LISTS:
            self._add_block(lines[0], [Insert("list", name.strip(), lines[0].number)])

    def _html(self, tag: str) -> None:
        depth, last = 0, None
        for index, line in self._rest():
            depth += len(re.findall(rf"<{tag}(?![\w-])", line.text)) - line.text.count(f"</{tag}>")
            if depth <= 0:
                last = index
                break
        lines = self._take_through(last, f"this <{tag}> is never closed.")
        html = "\n".join(line.text for line in lines)
        holds_markdown = re.search(r"\{\{|\n```|\n\n[^<\n]", html)
        if holds_markdown and tag not in ("script", "style", "pre", "textarea"):
            advice = f"write <{tag} markdown>, and leave a blank line after it."
            self.page.refuse(lines[0].number, f"for Markdown inside HTML, {advice}")
        for line in (line for line in lines if not line.blank and line.indent < lines[0].indent):
            self.page.refuse(line.number, f"indent this line as far as its <{tag}>.")
        self._add_as_typed(lines)

    # Paragraphs, tables and list items

    def _paragraph(self) -> None:
        above, first = self.lines[self.at - 1], self.lines[self.at]
        lines = self._take_paragraph()
        is_item = not first.quote and bool(
            syntax.ITEM.match(first.text) or syntax.DEFINITION.match(first.text)
        )
        text = "\n".join(" " * (x.indent - first.indent) * (not is_item) + x.text for x in lines)
        if text.startswith(("Caption:", "Alt:")):
            self.page.refuse(first.number, "only a figure or a table takes a caption.")
        if checked_by := syntax.CHECKED_BY.search(text):
            aim = inline.plain(text.replace(checked_by[0], ""))
            anchors = checked_by[1].replace(",", " ").split()
            self.page.objectives.append(Objective(aim, anchors, first.number))
        is_table = len(lines) > 1 and bool(syntax.TABLE_RULE.match(lines[1].text))
        parts = self._inline(text, first, is_table)
        for row in syntax.overfull_rows(parts) if is_table else ():
            problem = "this row has too many cells. Write \\| for a plain bar."
            self.page.refuse(first.number + row, problem)
        if is_table and syntax.would_continue(above):
            self.page.refuse(first.number, "leave a blank line above this table.")
        if is_item and syntax.ITEM.match(text):
            self._check_item(first, above)
        margin = LEVEL if is_item else ""
        self._add(first, [piece for part in parts for piece in _laid_out(part, margin, is_table)])
        if is_item:
            self._scan_inside(first)

    def _check_item(self, item: Line, above: Line) -> None:
        """Python-Markdown sees a list only after a blank line, and takes `1)` for plain text."""
        advice = "If it is no list item, join it to the line above."
        if re.match(r"\d+\)", item.text):
            self.page.refuse(item.number, f"number this item as in 1. and not 1). {advice}")
        elif len(self.open) < self.list_depth and syntax.would_continue(above):
            self.page.refuse(item.number, f"leave a blank line above this item. {advice}")
        self.list_depth = min(self.list_depth, len(self.open))

    def _take_paragraph(self) -> list[Line]:
        lines = [self._take()]
        while not (line := self.lines[self.at]).blank:
            if syntax.ends_paragraph(lines, line, self.lines[self.at + 1]):
                break
            lines.append(self._take())
        return lines


def _laid_out(part: Part, margin: str, in_table: bool) -> list[Part]:
    """A displayed formula is a block of its own. `margin` keeps it in its list item."""
    if isinstance(part, Formula) and part.displayed and not in_table:
        return [f"\n\n{margin}", part, f"\n\n{margin}"]
    return [part.replace("\n", f"\n{margin}") if isinstance(part, str) else part]
