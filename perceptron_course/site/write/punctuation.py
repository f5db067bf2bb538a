"""Keep punctuation on the same line as the inline formula that it touches."""

import re

from markdown.postprocessors import Postprocessor

# A browser may break a line on either side of <math>, even where there is no space.
INLINE_FORMULA = re.compile(r"([(\[“‘]*)<math\b(?![^>]* display=).*?</math>([^\s<]*)", re.DOTALL)


class KeepPunctuation(Postprocessor):
    def run(self, text: str) -> str:
        return INLINE_FORMULA.sub(_unbroken, text)


def _unbroken(formula: re.Match[str]) -> str:
    before, after = formula.groups()
    return f'<span class="unbroken">{formula[0]}</span>' if before or after else formula[0]
