"""Find the values, formulas and citations in a paragraph."""

import re
from collections.abc import Callable
from html import unescape

from markdown import markdown
from markdown.extensions.toc import strip_tags

from .document import Document, Formula, PageError, Part, Step

Cite = Callable[[str, int], str]
VALUE = re.compile(r"\{\{(.*?)\}\}", re.DOTALL)
CODE = re.compile(r"(`+)(?!`).+?(?<!`)\1(?!`)", re.DOTALL)
TEX = r"((?:\{\{.*?\}\}|\\.|[^$`\\])+?)"
SPECIAL = re.compile(r"[`<{\[\]$\\]")
# At each special character, the first of these that matches is taken.
RULES = [
    (kind, re.compile(pattern, re.DOTALL | re.MULTILINE))
    for kind, pattern in [
        ("text", CODE.pattern),
        ("text", r"`+|</?[a-zA-Z][^<>{]*>|\]\([^()\s{]*\)"),  # HTML tags and links' addresses
        ("comment", r"<!--(.*?)-->"),
        ("value", VALUE.pattern),
        ("citation", r"\[(@[^\]]*)\](?!\()"),
        ("loose citation", r"\[[^\[\]]*\s@\w[^\[\]]*\](?!\()"),
        # As in Pandoc, a formula touches its dollar signs and no digit follows it: $2-$4 is money.
        ("text", r"(?<=\d)\$(?!\$)|\$(?=\))|\$(?=\d[^$\\{]*\s[A-Za-z]{2})"),
        ("display", r"\$\$(.+?)\$\$|^\\\[(.+?)\\\](?=[.,;]?$)"),
        ("formula", r"\\\((.+?)\\\)"),
        ("formula", rf"\$(?=\d|\{{\{{){TEX}(?<!\s)\$(?![\w\\]|\{{\{{)"),
        ("formula", rf"\$(?![\s\d]|\{{\{{){TEX}(?<!\s)\$(?!\d)"),
        ("unclosed value", r"\{\{"),
        ("loose TeX", r"\\\(|\\[a-zA-Z]{2,}|\$[a-zA-Z\\$]|\$ [^$]+ \$(?![\d{])"),
        ("dollar", r"\\\$"),
        ("text", r"\\?."),
    ]
]
REFUSED = {
    "loose citation": "a citation holds only keys, as in see [@one; @other].",
    "unclosed value": "this {{ is never closed.",
    "loose TeX": "TeX outside a formula, at MATCH. Put no space inside a formula's dollar signs, "
    "and write \\$ for a plain one.",
}


def scan(text: str, line: int, page: Document, cite: Cite, in_table: bool = False) -> list[Part]:
    """Split a paragraph that starts on `line`. Comments are left out, and faults go to `page`."""
    parts: list[Part] = []
    done = 0
    while special := SPECIAL.search(text, done):
        start = special.start()
        kind, match = next((k, m) for k, rule in RULES if (m := rule.match(text, start)))
        parts.append(text[done:start])
        done, inside = match.end(), match[match.lastindex or 0]
        here = line + text.count("\n", 0, start)
        match kind:
            case "text":
                parts.append(match[0])
            case "dollar":
                parts.append("$")
            case "value":
                parts.append(_value(inside, here, in_table))
            case "formula" | "display":
                pieces = enumerate(VALUE.split(inside.strip()))
                tex = [_value(p, here, in_table) if index % 2 else p for index, p in pieces]
                parts.append(Formula(tex, kind == "display", here))
            case "citation":
                try:
                    parts.append(cite(inside, here))
                except PageError as error:
                    page.problems.append(error)
            case _ if kind in REFUSED:
                page.refuse(here, REFUSED[kind].replace("MATCH", match[0]))
    return [*parts, text[done:]]


def is_unfinished(text: str) -> bool:
    """Whether the text stops inside a displayed formula or a value."""
    text = CODE.sub("", text)
    opened = text.count("{{") > text.count("}}") or text.count("\\[") > text.count("\\]")
    return opened or text.count("$$") % 2 == 1


def plain(text: str) -> str:
    """The words of some Markdown, without its markup or its values."""
    return unescape(strip_tags(markdown(VALUE.sub("", text))))


def literal(text: str) -> str:
    """Markdown that shows this text as it is."""
    return re.sub(r"[&<*_`\\\[\]{|$~^=+]", lambda special: f"&#{ord(special[0])};", text)


def _value(code: str, line: int, in_table: bool) -> Step:
    code = " ".join(map(str.strip, code.splitlines())).strip()
    return Step("value", code.replace("\\|", "|") if in_table else code, line)
