"""One look for every figure, narrow enough to read on a phone. Lengths are in points."""

import textwrap

INK, PAPER, MUTED = "#000000", "#ffffff", "#767676"
BLUE, ORANGE, GREEN, PURPLE = "#0b69b7", "#c8500a", "#0a7d5a", "#8e44ad"
CLASS_COLOURS, CLASS_SHAPES = (BLUE, ORANGE), ("circle", "triangle")
DASHED = (5.5, 2.5)
# Series avoid the class colours, and differ by dash as well.
SERIES = ((INK, ()), (GREEN, DASHED), (PURPLE, (9, 2.5, 1.5, 2.5)), (MUTED, (1.5, 2.5)))
WIDTH, LINE_HEIGHT = 317, 12
LETTERS = 52  # About as many as fit across a figure.


def wrap(text: object, letters: int) -> str:
    """Broken into lines that fit. Each line given becomes three at most."""
    lines = str(text).splitlines()
    return "\n".join(textwrap.fill(line, letters, max_lines=3, placeholder="…") for line in lines)


def text_height(text: str) -> int:
    return len(text.splitlines()) * LINE_HEIGHT
