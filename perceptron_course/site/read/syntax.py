"""CommonMark, with rules for the course's own syntax. A rule refuses what it would misread."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, list_block
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

VALUE = re.compile(r"\{\{(.*?)\}\}", re.DOTALL)
TEX = r"((?:\{\{.*?\}\}|\\.|[^$`\\])+?)"
# As in Pandoc, a formula hugs its dollar signs and no digit follows it. So $2-$4 is money.
INLINE = [
    ("value", VALUE),
    ("citation", re.compile(r"\[(@[^\]]*)\](?!\()")),
    ("loose_citation", re.compile(r"(\[[^\[\]]*\s@\w[^\[\]]*\])(?!\()")),
    ("money", re.compile(r"((?<=\d)\$(?!\$)|\$(?=\))|\$(?=\d[^$\\{]*\s[A-Za-z]{2}))")),
    (
        "math_block",
        re.compile(r"\$\$(.+?)\$\$|^\\\[(.+?)\\\](?=[.,;]?$)", re.DOTALL | re.MULTILINE),
    ),
    ("math_inline", re.compile(r"\\\((.+?)\\\)", re.DOTALL)),
    ("math_inline", re.compile(rf"\$(?=\d|\{{\{{){TEX}(?<!\s)\$(?![\w\\]|\{{\{{)", re.DOTALL)),
    ("math_inline", re.compile(rf"\$(?![\s\d]|\{{\{{){TEX}(?<!\s)\$(?!\d)", re.DOTALL)),
    ("mistake", re.compile(r"(\{\{|\\\(|\\[a-zA-Z]{2,}|\$[a-zA-Z\\$]|\$ [^$]+ \$(?![\d{]))")),
]
BOX = re.compile(r"(?P<marker>[!?]{2,}\+?) *(?P<kind>\w*) *(?P<title>.*)")
ITEM = re.compile(r" *([-*+]|\d+[.)]) ")
DIRECTIVE = re.compile(
    r"Control: *(?P<control>[\w-]+(?:\(.*)?)|Listing: *(?P<listing>\w+(?:\.\w+)+)"
    r"|Show: *(?P<show>\w+-[\w-]+)|(?P<api>::: .+)"
)


def _inline(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "{[$\\":
        return False
    for kind, pattern in INLINE:
        if match := pattern.match(state.src, state.pos):
            if kind.endswith("citation") and silent:  # Asked only inside a link's text.
                return False
            if not silent:
                state.push(kind, "", 0).content = match[match.lastindex or 0]
            state.pos = match.end()
            return True
    return False


def _text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def _indented_under(state: StateBlock, start: int, stop: int) -> list[int]:
    """The lines that follow `start` and are further in, by however much. Blanks do not count."""
    lines = []
    for line in range(start + 1, stop):
        if not state.isEmpty(line):
            if state.sCount[line] <= state.sCount[start]:
                break
            lines.append(line)
    return lines


def _box(state: StateBlock, start: int, stop: int, silent: bool) -> bool:
    """The ready-made plugin ends a box at three spaces or two blank lines, baring a solution."""
    match = BOX.fullmatch(_text(state, start))
    if silent or not match:
        return bool(match)
    body = _indented_under(state, start, stop)
    end = max(body, default=start) + 1
    opening = state.push("box_open", "", 1)
    opening.map, opening.meta = [start, end], match.groupdict()
    after = _text(state, end) if end < stop else ""
    next_item = after.startswith("- ") and state.sCount[end] < state.sCount[start]
    opening.meta["spills"] = not body or (bool(after) and after[0] not in "#!?" and not next_item)
    title = state.push("inline", "", 0)
    title.content = match["title"].strip('"“”') if match["title"] else match["kind"].title()
    title.map, title.children = [start, start + 1], []
    outer = state.blkIndent, state.lineMax
    state.blkIndent, state.lineMax = min((state.sCount[line] for line in body), default=0), end
    state.md.block.tokenize(state, start + 1, end)
    state.blkIndent, state.lineMax = outer
    state.push("box_close", "", -1)
    state.line = end
    return True


def _directive(state: StateBlock, start: int, stop: int, silent: bool) -> bool:
    match = DIRECTIVE.fullmatch(_text(state, start))
    if silent or not (match and match.lastgroup):
        return bool(match)
    options = _indented_under(state, start, stop) if match["api"] else []
    state.line = max(options, default=start) + 1
    token = state.push(match.lastgroup, "", 0)
    token.map = [start, state.line]
    token.content = f"{match[match.lastgroup]}\n{state.getLines(start + 1, state.line, 0, False)}"
    return True


def _list(state: StateBlock, start: int, stop: int, silent: bool) -> bool:
    """A sentence that wraps just before "1." or "-" starts no list."""
    in_prose = silent and state.parentType == "paragraph" and state.listIndent < 0
    announced = _text(state, start - 1).endswith((":", ".", "*", "?", "!"))
    if (
        in_prose
        and not announced
        and not (start + 1 < stop and ITEM.match(_text(state, start + 1)))
    ):
        return False
    return list_block(state, start, stop, silent)


PARSER = MarkdownIt("commonmark").enable("table").use(deflist_plugin).use(attrs_plugin)
PARSER.use(dollarmath_plugin, allow_labels=False, allow_blank_lines=False)
PARSER.inline.ruler.at("math_inline", _inline)  # The plugin's rule reads a price as a formula.
PARSER.block.ruler.at("list", _list, {"alt": ["paragraph", "reference", "blockquote"]})
for _name, _rule in (("box", _box), ("directive", _directive)):
    PARSER.block.ruler.before("code", _name, _rule, {"alt": ["paragraph", "blockquote"]})
