"""Go through a page block by block. What is not the course's own is passed on as Markdown."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from math import inf

from markdown.extensions.toc import slugify

from . import fences, inline, syntax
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
from .nesting import LEVEL, Container, Nesting

LISTS = ("lessons", "objectives", "decks", "citations")
BOXES = (
    *("hint", "solution", "notes", "note", "abstract", "info", "tip", "success", "question"),
    *("warning", "failure", "danger", "bug", "example", "quote"),
)


@dataclass
class Dialect:
    """What mkdocs.yml decides about a page.

    Attributes:
        solutions: Whether solution boxes are kept.
        boxes: The kinds of box.
        fences: The languages of custom fences, such as mermaid.
        include: Turns a request for snippets into their lines.
    """

    solutions: bool = True
    boxes: Collection[str] = BOXES
    fences: Collection[str] = ()
    include: Include = list


class Scanner:
    """Fills in `page`. `blocks` has every fence that runs, even in a solution that is left out."""

    def __init__(self, page: Document, lines: Iterable[Line], cite: inline.Cite, dialect: Dialect):
        self.page, self.cite, self.dialect = page, cite, dialect
        self.lines, self.at = [*lines, Line(0, 0, "", "")], 0  # A blank line ends every block.
        self.nesting = Nesting(page)
        self.blocks: list[Block] = []
        self.task: Task | None = None
        self.list_depth = inf  # Of the outermost list item since the last blank line.

    def scan(self) -> None:
        while self.at < len(self.lines):
            line = self.lines[self.at]
            if line.blank:
                self._take()
                self.page.parts.append("\n")
                self.list_depth = inf
            else:
                self.nesting.enter(line, touching=not self.lines[self.at - 1].blank)
                self._block(line)
        self.nesting.close_all()

    def _block(self, line: Line) -> None:
        text = line.text
        if match := syntax.FENCE.match(text):
            self._fence(*match.groups())
        elif line.quote:
            self._paragraph()
        elif match := syntax.BOX.match(text):
            self._box(*match.groups())
        elif syntax.TAB.match(text):
            self._open_box(self._scan(self._take().text, line))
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

    def _scan(self, text: str, line: Line, in_table: bool = False) -> list[Part]:
        return inline.scan(text, line.number, self.page, self.cite, in_table)

    def _add(self, line: Line, parts: list[Part]) -> None:
        """Add lines of Markdown at the present depth."""
        margin = self.nesting.margin + line.quote
        self.page.parts.append(margin)
        for part in parts:
            self.page.parts.append(
                part.replace("\n", f"\n{margin}") if isinstance(part, str) else part
            )
        self.page.parts.append("\n")

    def _add_block(self, line: Line, parts: list[Part]) -> None:
        self._add(line, ["\n", *parts, "\n"])

    def _add_as_typed(self, lines: list[Line]) -> None:
        self.page.parts += [f"{self.nesting.margin}{x.without(lines[0].indent)}\n" for x in lines]

    # Fences

    def _fence(self, gap: str, marks: str, info: str) -> None:
        first = self.lines[self.at]
        width = first.indent + len(first.quote + gap)
        last = None
        for index, line in self._rest():
            if line.without(0)[:width].strip(" >"):
                break
            if index > self.at and re.fullmatch(
                rf" {{0,3}}{marks}{marks[0]}* *", line.without(width)
            ):
                last = index
                break
        _, *body = self._take_through(
            last, "the fence is never closed, or its code is indented less."
        )
        code = "".join(f"{line.without(width)}\n" for line in body[:-1])
        margin = self.nesting.margin + first.quote + gap
        try:
            block = fences.fence(info, code, first.number, margin, self.dialect.fences)
        except PageError as error:
            self.page.problems.append(error)
            self._take_notes(*syntax.NOTES)  # Or its caption would be reported too.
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
            self._scan(*notes[name]) if name in notes else [] for name in ("Caption", "Alt")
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

    def _box(self, marker: str, kind: str, classes: str, title: str) -> None:
        line, kind = self._take(), kind.lower()
        if marker not in ("!!!", "???", "???+") or kind not in self.dialect.boxes:
            kinds = ", ".join(self.dialect.boxes)
            self.page.refuse(line.number, f"a box starts with !!! or ???, then one of: {kinds}.")
        start = len(self.page.parts)
        words = [' "', *self._scan(title.strip('"“”'), line), '"'] if title else []
        box = self._open_box([f"{marker} {kind}{classes}", *words])
        if kind == "solution":
            box.on_close = lambda: self._end_solution(line, start)

    def _end_solution(self, opening: Line, start: int) -> None:
        for step in steps_in(self.page.parts[start:]):
            step.solution = opening.number
        if self.dialect.solutions:
            self.page.solutions += 1
        else:  # It goes before anything runs, so that no output can leak it.
            del self.page.parts[start:]
            self._add_block(opening, ["*This edition leaves out the solution.*"])

    def _open_box(self, opening: list[Part]) -> Container:
        line = self.lines[self.at - 1]
        self._add(line, ["\n", *opening])
        self.nesting.open.append(box := Container("box", line))
        return box

    def _heading(self, level: int, title: str, anchor: str) -> None:
        line = self._take()
        typed = line.text
        if "{{" in title and typed.rstrip().endswith(title):  # An anchor must outlast a new value.
            typed += " {#" + slugify(inline.plain(f"# {title}"), "-") + "}"
        self._add_block(line, self._scan(typed, line))
        if level == 1 and not self.page.title:
            self.page.title = inline.plain(f"# {title}")
        if self.nesting.open:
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
        self._add_as_typed(lines)

    # Paragraphs, tables and list items

    def _paragraph(self) -> None:
        first, touching = self.lines[self.at], not self.lines[self.at - 1].blank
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
        parts = self._scan(re.sub(r"^(\d+)\) ", r"\1. ", text), first, is_table)
        for row in syntax.overfull_rows(parts) if is_table else ():
            problem = "this row has too many cells. Write \\| for a plain bar."
            self.page.refuse(first.number + row, problem)
        depth = len(self.nesting.open)
        starts_list = syntax.ITEM.match(text) and is_item and depth < self.list_depth
        if starts_list:
            self.list_depth = depth
        if touching and (is_table or starts_list):  # Python-Markdown needs a blank line there.
            self._add(first, [])
        margin = LEVEL if is_item else ""
        self._add(first, [piece for part in parts for piece in _laid_out(part, margin, is_table)])
        if is_item:
            self.nesting.open.append(Container("item", first))

    def _take_paragraph(self) -> list[Line]:
        lines = [self._take()]
        in_list = any(container.kind == "item" for container in self.nesting.open)
        while not (line := self.lines[self.at]).blank and not (
            self.nesting.leaves_a_box(line)
            or syntax.ends_paragraph(lines, line, self.lines[self.at + 1], in_list)
        ):
            lines.append(self._take())
        return lines


def _laid_out(part: Part, margin: str, in_table: bool) -> list[Part]:
    """A displayed formula is a block of its own. `margin` keeps it in its list item."""
    if isinstance(part, Formula) and part.displayed and not in_table:
        return [f"\n\n{margin}", part, f"\n\n{margin}"]
    return [part.replace("\n", f"\n{margin}") if isinstance(part, str) else part]
