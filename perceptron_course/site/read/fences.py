"""A fence's language and options. SuperFences would drop a faulty fence without a word."""

import re
from collections.abc import Collection
from typing import cast

from pygments.lexers import find_lexer_class_by_name
from pygments.util import ClassNotFound

from .document import Block, Kind, PageError, Step

OPTION = re.compile(r"""\s*([a-z_]+)=(?:"([^"]*)"|'([^']*)')""")
# Material's other form, as in `{ .yaml .no-copy #name }`.
BRACES_AND_CLASSES = re.compile(r"[{}]|(?<![^\s{])[.#][\w-]+")
NOT_RUN = re.compile(r"""\s*\bexec=["'](0|no|off|false)["']""", re.IGNORECASE)
NAME = r"[a-z0-9]+(-[a-z0-9]+)*"
KINDS = ("figure", "table", "question", "exercise")
# Each option, and the values that it may have. These are Material's, for any listing.
STYLE = {"title": ".*", "hl_lines": r"\d+(-\d+)?( \d+(-\d+)?)*", "linenums": r"\d+( \d+){0,2}"}
OURS = dict.fromkeys((*KINDS, "solves"), NAME)
MARKDOWN_EXEC = {
    "exec": "(?i)1|on|yes|true",
    "source": "above|below|block|tabbed-left|tabbed-right|console",
    "html": "(?i)1|on|yes|true",
    "result": r"[\w+-]+",
    "tabs": r".+\|.+",
    "id": ".+",
    "idprefix": ".*",
    "updatetoc": "(?i)1|on|yes|true|0|off|no|false",
    "session": ".+",
}
OPTIONS = OURS | MARKDOWN_EXEC | STYLE
UNSUPPORTED = ("workdir", "width", "returncode", "interactive")


def fence(info: str, code: str, line: int, margin: str, custom: Collection[str]) -> Block | None:
    """None for code that is only shown. `custom` is the languages that mkdocs.yml adds."""
    info, only_shown = NOT_RUN.subn("", info)
    options = {name: double or single for name, double, single in OPTION.findall(info)}
    words = OPTION.sub("", info).strip()
    language = "".join(re.findall(r"^\{? *\.?([\w#+-]+)", words))
    if language in custom:
        return None
    try:
        lexer = find_lexer_class_by_name(language or "text").name
    except ClassNotFound:
        raise PageError(line, f"unknown language {language!r}. Write python, or text.") from None
    unread = BRACES_AND_CLASSES.sub("", words) if words.endswith("}") else words
    if unread := unread.strip().removeprefix(language).strip():
        raise PageError(line, f'cannot read {unread!r}. Write each option as name="value".')
    if only_shown or not re.search("Python|NumPy", lexer):
        _check_options(options, STYLE, line)
        return None
    if lexer != "Python":
        raise PageError(line, 'only a python block can run. To show this one, add exec="no".')
    _check_options(options, OPTIONS, line)
    if problem := _conflict(options, code):
        raise PageError(line, problem)
    kind = next((k for k in KINDS if k in options), "shown" if "source" in options else "hidden")
    name, below = options.get(kind) or options.get("id", ""), options.get("source") == "below"
    step = Step(cast(Kind, kind), code, line, name, options.get("solves", ""), below)
    return Block(step, options, margin)


def has_stock_layout(options: dict[str, str]) -> bool:
    """Whether markdown-exec lays the block out. If not, it is the course's, with a Run button."""
    placed = options.get("source", "above") not in ("above", "below")
    return placed or "html" in options or options.get("result", "text") != "text"


def _check_options(options: dict[str, str], allowed: dict[str, str], line: int) -> None:
    for name, value in options.items():
        if name in UNSUPPORTED:
            raise PageError(line, f"{name} is not supported: a reader's Run could not follow it.")
        if name in OPTIONS and name not in allowed:
            raise PageError(line, f"only a python block that runs can take {name}.")
        if name not in allowed:
            raise PageError(line, f"unknown option {name!r}. The options are {', '.join(allowed)}.")
        if not re.fullmatch(allowed[name], value):
            wanted = "lower-case words joined by hyphens" if name in OURS else allowed[name]
            raise PageError(
                line, f"{name} cannot be {value!r}. Write {wanted.removeprefix('(?i)')}."
            )


def _conflict(options: dict[str, str], code: str) -> str:
    if ("exec" in options) == ("exercise" in options):
        return (
            'a Python block must either run (exec="1"), be only shown (exec="no"), '
            'or be starter code (exercise="name").'
        )
    if len(clash := options.keys() & {*KINDS, "source"}) > 1:
        return f"choose one of {', '.join(sorted(clash))}."
    if (ours := options.keys() & OURS) and has_stock_layout(options):
        return f"a block with {min(ours)} has its own layout: remove html, result or this source."
    if (style := options.keys() & STYLE) and not options.keys() & {"source", "figure", "table"}:
        return f"{min(style)} applies only to code that is listed."
    if "solves" in options and "source" not in options:
        return 'a solution must be shown: add source="above".'
    if "markdown-exec: hide" in code:
        return "hidden lines are not supported: the code that readers see must run as it is."
    return ""
