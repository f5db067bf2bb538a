"""Typeset TeX as MathML, so that a reader needs no JavaScript."""

import re
import unicodedata
from html import escape

from bs4 import Tag
from math_core import LatexError, LatexToMathML

from ..read.document import Formula, PageError, Step
from ..run.result import Results

CONVERTER = LatexToMathML(fancy_error=False)
IN_A_LINE = {"mfrac": "{}/{}", "msup": "{}^{}", "msub": "{}_{}", "msubsup": "{}_{}^{}"}
SUBSCRIPTS = str.maketrans("0123456789kn", "₀₁₂₃₄₅₆₇₈₉ₖₙ")


def tex(formula: Formula, results: Results) -> str:
    def as_tex(text: str) -> str:
        return re.sub(r"(?<=\d),(?=\d)", "{,}", text).replace("−", "-").replace("%", r"\%")

    parts = formula.parts
    return "".join(as_tex(results[p].text) if isinstance(p, Step) else str(p) for p in parts)


def typeset(formula: Formula, results: Results) -> str:
    source = tex(formula, results)
    try:
        mathml = CONVERTER.convert_with_local_state(source, displaystyle=formula.displayed)
    except LatexError as error:
        raise PageError(formula.line, f"bad TeX in ${source}$: {error}") from None
    # The notebook takes the TeX back from here.
    return mathml.replace("<math", f'<math alttext="{escape(source)}"', 1)


def spoken(mathml: Tag) -> str:
    """The formula as one would type it in a line of plain text."""
    text = unicodedata.normalize("NFKC", _flat(mathml))
    text = re.sub(r"_(\d+|[kn]\b)", lambda match: match[1].translate(SUBSCRIPTS), text)
    text = re.sub(r"(?<=[=<>≤≥,]) +− ", " −", text)
    return re.sub("[\u2061\u2062]", "", text).replace("^⊤", "ᵀ").replace("^2", "²")


def _flat(element: Tag) -> str:
    parts = [_flat(child) if isinstance(child, Tag) else str(child) for child in element]
    if element.name in IN_A_LINE:
        grouped = (f"({part})" if " " in part else part for part in parts)
        return IN_A_LINE[element.name].format(*grouped)
    if element.name == "mover":
        return parts[0] + parts[1].replace("^", "\u0302").replace("ˆ", "\u0302")
    text = "√" * (element.name == "msqrt") + "".join(parts)
    is_sign = element.name == "mo" and text in tuple("=<>≤≥≠≈←+−") and element.previous_sibling
    return f" {text} " if is_sign else text + " " * (text == ",")
