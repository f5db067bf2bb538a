"""Turn the parser's tokens into the model's nodes."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby

from markdown.extensions.toc import slugify, unique
from markdown_it.rules_block.table import escapedSplit
from markdown_it.tree import SyntaxTreeNode

from .fences import fence
from .lesson import Box, Element, Figure, Formula, Heading, Node, PageError, Step, Verbatim, text_of
from .syntax import ITEM, PARSER, VALUE

BOXES = ["hint", "solution", "notes", "note", "abstract", "info", "tip", "success", "question"]
BOXES += ["warning", "failure", "danger", "bug", "example", "quote"]
ANCHOR = re.compile(r"\s*\{:? *#([\w.-]+) *\}$")
ATTRIBUTES = re.compile(r"\{:? *[#.][A-Za-z][^}]*\}")
UNWRAPPED = ("<noscript", "<canvas", "<svg", "<template", "<video")


@dataclass
class Reader:
    """Reads one text, which starts on `first_line` of its file."""

    source: str
    cite: Callable[[str, int], list[Node]]
    first_line: int = 1
    line: int = 0
    anchors: set[str] = field(default_factory=set)

    def read(self) -> list[Node]:
        self.lines = self.source.split("\n")
        return self._children(SyntaxTreeNode(PARSER.parse(self.source)))

    def _children(self, parent: SyntaxTreeNode) -> list[Node]:
        nodes: list[Node] = []
        for child in parent.children:
            if child.map:
                self.line = self.first_line + child.map[0]
            if not self._joins_figure(child, nodes[-1] if nodes else None):
                nodes += self._node(child)
            if parent.type not in ("root", "paragraph") and not (child.block or child.children):
                self.line += child.content.count("\n") + child.type.endswith("break")
        return nodes

    def _node(self, node: SyntaxTreeNode) -> list[Node]:
        line, text = self.line, node.content
        match node.type:
            case "text" if "](" in text:
                raise PageError(line, "this link is broken. Its address may hold no space.")
            case "text" if ATTRIBUTES.search(ANCHOR.sub("", text)):
                raise PageError(line, "only a link takes a class, and only a heading a {#name}.")
            case "text" | "softbreak" | "money":
                return [text or "\n"] if text or node.type != "text" else []
            case "inline":
                return self._children(node)
            case "paragraph":
                return self._paragraph(node)
            case "code_inline":
                return [Verbatim("code", text)]
            case "html_block" | "html_inline" if text.strip().startswith("<!--"):
                comment, _, rest = text.strip()[4:].partition("-->")
                if rest:
                    raise PageError(line, "text after a comment needs a line of its own.")
                return [Verbatim("comment", comment.strip(), line)]
            case "html_block" | "html_inline":
                if "{{" in text or "\n```" in text:
                    raise PageError(line, "leave a blank line between HTML and a value or fence.")
                return [Verbatim("html", text)]
            case "api" | "show":
                return [Verbatim("api" if node.type == "api" else "show", text.strip(), line)]
            case "value":
                return [_value(text, line)]
            case "citation":
                return self.cite(text, line)
            case "loose_citation":
                raise PageError(line, "a citation holds only keys, as in see [@one; @other].")
            case "math_inline" if "|" in VALUE.sub("", text) and _in_table(node):
                raise PageError(line, r"in a table, write \lvert or \lVert for a formula's bars.")
            case "math_inline" | "math_block":
                pieces = enumerate(VALUE.split(text.strip()))
                tex = [_value(piece, line) if index % 2 else piece for index, piece in pieces]
                return [Formula(tex, node.type == "math_block", line)]
            case "mistake" if text == "{{":
                raise PageError(line, "this {{ is never closed.")
            case "mistake":
                advice = "A formula hugs its dollar signs, and \\$ is a plain one."
                raise PageError(line, f"TeX outside a formula, at {text}. {advice}")
            case "code_block":
                raise PageError(line, "this is indented as code, and did not run. Use a fence.")
            case "fence":
                return [self._fence(node)]
            case "control":
                name, _, settings = text.strip().partition("(")
                return [Step("control", f"dict({settings or ')'}", line, name)]
            case "listing":
                return [Step("listing", text.strip(), line)]
            case "box":
                return [self._box(node)]
            case "heading":
                anchor, words = _anchored(self._children(node))
                opens_task = anchor.startswith(("exercise-", "question-"))
                anchor = anchor or unique(slugify(text_of(words), "-"), self.anchors)
                return [Heading(words, int(node.tag[1]), anchor, opens_task)]
            case "dt":
                anchor, words = _anchored(self._children(node))
                return [Element(words, "dt", {"id": anchor} if anchor else {})]
            case "bullet_list" | "ordered_list" | "list_item":
                self._check_nesting(node)
            case "tr":
                cells = escapedSplit(self.lines[line - self.first_line].strip("> \t|"))
                if len(cells) > len(node.children):
                    raise PageError(line, "this row has too many cells. Write \\| for a plain bar.")
        attributes = {name: str(value) for name, value in node.attrs.items()}
        return [Element(self._children(node), node.tag, attributes, line)]

    def _paragraph(self, node: SyntaxTreeNode) -> list[Node]:
        source = node.children[0].content
        if source.startswith(("Caption:", "Alt:")):
            raise PageError(self.line, "only a figure or a table takes a caption.")
        if node.hidden and any(map(ITEM.match, source.split("\n")[1:])):
            raise PageError(self.line, "indent a nested item as far as its parent's text.")
        words = self._children(node)
        if node.hidden or source.startswith(UNWRAPPED) or source == "[@*]":
            return words
        parts: list[Node] = []
        for displayed, run in groupby(words, lambda n: isinstance(n, Formula) and n.displayed):
            nodes = list(run)
            parts += nodes if displayed else [Element(nodes, "p")]
        return parts

    def _fence(self, node: SyntaxTreeNode) -> Node:
        assert node.map
        if node.map[1] - node.map[0] < len(node.content.splitlines()) + 2:
            raise PageError(self.line, "the fence is never closed, or its code is indented less.")
        block = fence(node.info, node.content, self.line)
        is_figure = isinstance(block, Step) and block.kind in ("figure", "table")
        return Figure(block, [], []) if isinstance(block, Step) and is_figure else block

    def _joins_figure(self, node: SyntaxTreeNode, before: Node | None) -> bool:
        """Give a figure the Caption, Alt and Control lines that follow it."""
        if not (isinstance(before, Figure) and node.map):
            return False
        if node.type == "control" and self.lines[node.map[0] - 1].strip():
            (control,) = self._node(node)
            assert isinstance(control, Step)
            before.control = control
            return True
        if node.type != "paragraph" or not node[0].content.startswith(("Caption:", "Alt:")):
            return False
        part = before.caption
        for word in self._children(node):
            if isinstance(word, str) and word.startswith(("Caption:", "Alt:")):
                part = before.alt if word.startswith("Alt:") else before.caption
                word = word.partition(":")[2].lstrip()
            part.append(word)
        return True

    def _box(self, node: SyntaxTreeNode) -> Box:
        marker, kind = node.meta["marker"], node.meta["kind"].lower()
        if marker not in ("!!!", "???", "???+") or kind not in BOXES:
            raise PageError(self.line, f"a box starts with !!! or ???, then: {', '.join(BOXES)}.")
        if node.meta["spills"]:
            raise PageError(self.line, "indent every line of this box, and end it with a blank.")
        title = self._children(node[0])
        node.children.pop(0)
        fold = None if marker == "!!!" else "open" if marker == "???+" else "closed"
        return Box(self._children(node), kind, title, fold)  # type: ignore[arg-type]

    def _check_nesting(self, node: SyntaxTreeNode) -> None:
        """An item that is indented too little would land beside its parent."""
        before = node.previous_sibling
        if before and before.map and node.map and before.type.endswith(("_list", "_item")):
            ours, theirs = (self.lines[place[0]] for place in (node.map, before.map))
            if len(ours) - len(ours.lstrip()) > len(theirs) - len(theirs.lstrip()):
                raise PageError(self.line, "indent a nested item as far as its parent's text.")


def _value(code: str, line: int) -> Step:
    return Step("value", " ".join(map(str.strip, code.splitlines())).strip(), line)


def _in_table(node: SyntaxTreeNode | None) -> bool:
    return node is not None and (node.type == "table" or _in_table(node.parent))


def _anchored(words: list[Node]) -> tuple[str, list[Node]]:
    """Take a closing `{#anchor}` off a heading or a term."""
    last = words[-1] if words else None
    if isinstance(last, str) and (match := ANCHOR.search(last)):
        return match[1], [*words[:-1], last[: match.start()]]
    return "", words
