"""A fence's language and options. One that cannot be vouched for is refused."""

import re
from typing import cast

from pygments.lexers import find_lexer_class_by_name
from pygments.util import ClassNotFound

from .lesson import Kind, PageError, Sample, Step

OPTION = re.compile(r'\s*([a-z]+)="([^"]*)"')
NAME = r"[a-z0-9]+(-[a-z0-9]+)*"
KINDS = ("figure", "table", "question", "exercise")
OPTIONS = dict.fromkeys((*KINDS, "solves"), NAME) | {
    "exec": "1|on|yes|true",
    "source": "above|below",
    "id": ".+",
    # These markdown-exec options change nothing: output is text, and a page is one session.
    "result": "text",
    "session": ".+",
}


def fence(info: str, code: str, line: int) -> Step | Sample:
    language, _, rest = " ".join(info.split()).partition(" ")
    options = dict(OPTION.findall(rest))
    try:
        lexer = find_lexer_class_by_name(language).name
    except ClassNotFound:
        raise PageError(line, f"unknown language {language!r}. Write python, or text.") from None
    if leftover := OPTION.sub("", rest).strip():
        raise PageError(line, f'cannot read {leftover!r}. Write each option as name="value".')
    if lexer != "Python":
        if options or "Python" in lexer or "NumPy" in lexer:
            raise PageError(line, "only a python block can run.")
        return Sample(code, language)
    if options == {"exec": "no"}:
        return Sample(code, language)
    if problem := _problem(options):
        raise PageError(line, problem)
    kind = next((k for k in KINDS if k in options), "shown" if "source" in options else "hidden")
    name, below = options.get(kind) or options.get("id", ""), options.get("source") == "below"
    return Step(cast(Kind, kind), code, line, name, options.get("solves", ""), below)


def _problem(options: dict[str, str]) -> str:
    for name, value in options.items():
        if name not in OPTIONS:
            return f"unknown option {name!r}. The options are {', '.join(OPTIONS)}."
        if not re.fullmatch(OPTIONS[name], value):
            wanted = "lower-case words joined by hyphens" if OPTIONS[name] == NAME else None
            return f"{name} cannot be {value!r}. Write {wanted or OPTIONS[name]}."
    if ("exec" in options) == ("exercise" in options):
        return 'a Python block must either run (exec="1") or be starter code (exercise="id").'
    if len(clash := options.keys() & {*KINDS, "source"}) > 1:
        return f"choose one of {', '.join(sorted(clash))}."
    if "solves" in options and "source" not in options:
        return 'a solution must be shown: add source="above".'
    return ""
