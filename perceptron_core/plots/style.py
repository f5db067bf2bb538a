"""One look for every figure. Lengths are in points.

On a phone the site shrinks a figure, and enlarges its text, dots and lines by up to `GROWTH` to
make up for it. So the room kept for text is that of the enlarged text.
"""

import textwrap
from string import ascii_uppercase

INK, PAPER, MUTED = "#000000", "#ffffff", "#767676"
BLUE, ORANGE, GREEN, PURPLE = "#0b69b7", "#c8500a", "#0a7d5a", "#8e44ad"
CLASS_COLOURS, CLASS_SHAPES = (BLUE, ORANGE), ("circle", "triangle")
DASHED = (4.5, 3)
# Series avoid the class colours, and differ by dash as well.
SERIES = ((INK, ()), (GREEN, DASHED), (PURPLE, (8, 2.5, 1.5, 2.5)), (MUTED, (1.5, 2.5)))
WIDTH, TEXT_SIZE, GROWTH = 360, 10, 1.5
LETTER_WIDTH, LINE_HEIGHT = 0.55 * TEXT_SIZE * GROWTH, 1.2 * TEXT_SIZE * GROWTH
LETTERS = int(WIDTH / LETTER_WIDTH)  # About as many as fit across a figure.
LETTER_SHARES = dict.fromkeys(" .,:()fijlrt₁₂₃", 0.6) | dict.fromkeys("%mw" + ascii_uppercase, 1.4)


def wrap(text: object, letters: int) -> str:
    """Broken into lines that fit. Each line given becomes three at most."""
    lines = str(text).splitlines()
    return "\n".join(textwrap.fill(line, letters, max_lines=3, placeholder="…") for line in lines)


def text_width(text: str) -> float:
    """An estimate that suits the common sans-serif fonts, since the reader's is not known."""
    lines = text.split("\n")
    return max(sum(LETTER_SHARES.get(c, 1.05) for c in line) for line in lines) * LETTER_WIDTH


def text_height(text: str) -> float:
    return len(text.splitlines()) * LINE_HEIGHT
