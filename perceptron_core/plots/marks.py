"""A figure as data. `painter.py` and the site's `paint.js` draw it, and decide nothing about it.

Positions are in the units of a panel's axes, and lie inside it. Sizes are in points.
"""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, fields, is_dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .style import INK, LETTERS, WIDTH, text_height, wrap


@dataclass(eq=False)
class Mark:
    """`points` becomes a table of (x, y) rows. A mark with a `name` appears in the key."""

    points: Any
    _: KW_ONLY
    colour: str = INK
    name: str = ""

    def __post_init__(self) -> None:
        self.points = np.array(self.points, dtype=float).reshape(-1, 2)
        self.name = wrap(self.name, LETTERS - 8)


@dataclass(eq=False, kw_only=True)
class Dots(Mark):
    """Circles, or triangles or diamonds of the same area. `inside` is a colour, or "none"."""

    radius: float
    shape: str = "circle"
    inside: str = ""


@dataclass(eq=False, kw_only=True)
class Line(Mark):
    """A path through the points, with a gap at each NaN. `dash` alternates ink and space."""

    width: float = 1.5
    dash: tuple[float, ...] = ()


@dataclass(eq=False, kw_only=True)
class Region(Mark):
    """A tinted polygon."""

    opacity: float = 0.14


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
    size: float = 10
    bold: bool = False
    backed: bool = False


@dataclass
class Axis:
    """`limits` run from left to right, or from bottom to top. `ticks` are (value, text) pairs."""

    limits: tuple[float, float]
    ticks: Sequence[tuple[float, str]] = ()
    label: str = ""
    log: bool = False


@dataclass(eq=False)
class Panel:
    """Marks, the first lowest. `frame` is "axes", "box" or "none". `equal` is for equal scales."""

    x: Axis
    y: Axis
    marks: list[Mark]
    title: str = ""
    frame: str = "axes"
    equal: bool = False


class Chart:
    """What a figure shows: its `panels` in reading order, and the marks in its `key`."""

    def __init__(self, panels: Sequence[Panel], height: float, columns: int = 1) -> None:
        self.panels, self.columns = panels, columns
        named = {mark.name: mark for panel in panels for mark in panel.marks if mark.name}
        self.key = list(named.values())
        self.key_columns = _columns_that_fit(list(named))
        key_height = max(sum(text_height(name) + 3 for name in column) for column in self._keys())
        self.width, self.height = WIDTH, height + key_height + 8 * bool(named)

    def _keys(self) -> list[list[str]]:
        return _split([mark.name for mark in self.key], self.key_columns)

    def as_json(self) -> dict[str, Any]:
        """The chart as dicts, lists, text and numbers, with None for each gap in a line."""
        return {
            "width": self.width,
            "height": self.height,
            "columns": self.columns,
            "panels": _plain(self.panels),
            "key": self._keys(),
        }

    def __repr__(self) -> str:
        return f"<Chart of {sum(len(panel.marks) for panel in self.panels)} marks>"


def pairs(x: ArrayLike, y: ArrayLike) -> Any:
    """Rows of (x, y). Either may be a single number."""
    return np.column_stack(np.broadcast_arrays(x, y))


def _split(names: list[str], columns: int) -> list[list[str]]:
    return [part.tolist() for part in np.array_split(np.array(names, dtype=object), columns)]


def _columns_that_fit(names: list[str]) -> int:
    for rows in range(1, len(names)):
        columns = math.ceil(len(names) / rows)
        if sum(max(map(len, part)) + 6 for part in _split(names, columns)) <= LETTERS + 2:
            return columns
    return 1


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        kind = {"kind": type(value).__name__.lower()} if isinstance(value, Mark) else {}
        return kind | {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, np.ndarray):
        return np.where(np.isfinite(value), value.astype(object), np.array(None)).tolist()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.item() if isinstance(value, np.generic) else value
