"""A figure as data. `layout.py` arranges it, and `painter.py` or the site's `paint.js` draws it.

Positions are in the units of a panel's axes, and lie inside it. Sizes are in points.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .style import INK, LETTERS, wrap


@dataclass(eq=False)
class Mark:
    """`points` becomes a table of (x, y) rows. A mark with a `name` appears in the key."""

    points: Any
    _: KW_ONLY
    colour: str = INK
    name: str = ""

    def __post_init__(self) -> None:
        self.points = np.array(self.points, dtype=float).reshape(-1, 2)
        self.name = wrap(self.name, LETTERS - 5)


@dataclass(eq=False, kw_only=True)
class Dots(Mark):
    """Circles, triangles or diamonds. `inside` is a colour, or "none"."""

    radius: float
    shape: str = "circle"
    inside: str = ""


@dataclass(eq=False, kw_only=True)
class Line(Mark):
    """A path through the points, with a gap at each NaN. `dash` alternates ink and space."""

    width: float = 1.5
    dash: tuple[float, ...] = ()
    opacity: float = 1


@dataclass(eq=False, kw_only=True)
class Region(Mark):
    """A tinted polygon."""

    opacity: float = 0.12


@dataclass(eq=False, kw_only=True)
class Boxes(Mark):
    """Bars or pixels: rectangles of one `size` or one each, centred on the points."""

    size: Any
    opacity: Any = 1.0
    hollow: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self.size = np.broadcast_to(self.size, self.points.shape)
        self.opacity = np.broadcast_to(self.opacity, len(self.points))


@dataclass(eq=False, kw_only=True)
class Arrow(Mark):
    """From the first point to the second."""

    width: float = 1.5


@dataclass(eq=False, kw_only=True)
class Label(Mark):
    """Text whose start, middle or end is at a point, then moved right and up by `shift`."""

    text: str
    anchor: str = "middle"
    shift: tuple[float, float] = (0, 0)
    bold: bool = False


@dataclass
class Axis:
    """`limits` run from left to right, or from bottom to top. `ticks` are (value, text) pairs.

    Each tick has a grid line, unless the ticks are `named` rows and not numbers.
    """

    limits: tuple[float, float]
    ticks: Sequence[tuple[float, str]] = ()
    label: str = ""
    log: bool = False
    named: bool = False


@dataclass(eq=False)
class Panel:
    """Marks, the first lowest. `frame` is "axes", "box" or "none". `equal` is for equal scales."""

    x: Axis
    y: Axis
    marks: list[Mark]
    title: str = ""
    frame: str = "axes"
    equal: bool = False


def pairs(x: ArrayLike, y: ArrayLike) -> Any:
    """Rows of (x, y). Either may be a single number."""
    return np.column_stack(np.broadcast_arrays(x, y))
