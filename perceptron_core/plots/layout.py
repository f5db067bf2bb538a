"""Where a chart's panels, headings and key go, in points from its top left corner."""

import math
from collections.abc import Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from .marks import Axis, Boxes, Dots, Label, Line, Mark, Panel, Region
from .style import LINE_HEIGHT, MUTED, WIDTH, text_height, text_width

EDGE, GUTTER = 2, 8  # Around the chart, and between its panels.
X_TICK_DROP, Y_TICK_GAP = 10, 5  # From a frame to the middle, and to the end, of a tick's text.


class Box(NamedTuple):
    """The rectangle that a panel's limits fill."""

    left: float
    top: float
    width: float
    height: float


class Headings(NamedTuple):
    """A panel's title and the names of its axes. Any of them may have no text."""

    title: Label
    x: Label
    y: Label


class Chart:
    """What a figure shows: its `panels` in reading order, and the marks in its `key`.

    No panel is taller than `height`. A `note` goes on a line of its own, above them all.
    """

    def __init__(
        self, panels: Sequence[Panel], height: float, columns: int = 1, note: str = ""
    ) -> None:
        self.panels, self.width = panels, WIDTH
        self.key = list({m.name: m for panel in panels for m in panel.marks if m.name}.values())
        self.boxes, bottom = _boxes(panels, height, columns, top=EDGE + text_height(note))
        self.headings = list(map(_headings, panels, self.boxes))
        self.overlay, bottom = _key(self.key, self.boxes[0].left, bottom)
        if note:
            place = (self.boxes[0].left, LINE_HEIGHT / 2)
            self.overlay.append(Label(place, text=note, anchor="start", colour=MUTED))
        self.height = math.ceil(bottom + EDGE)

    def as_json(self) -> dict[str, Any]:
        """The chart as dicts, lists, text and numbers, with None for each gap in a line."""
        headings = [label for labels in self.headings for label in labels if label.text]
        return {
            "width": self.width,
            "height": self.height,
            "panels": _plain(self.panels),
            "boxes": _plain(self.boxes),
            "overlay": _plain([*headings, *self.overlay]),
        }

    def __repr__(self) -> str:
        return f"<Chart of {sum(len(panel.marks) for panel in self.panels)} marks>"


def _boxes(
    panels: Sequence[Panel], tallest: float, columns: int, top: float
) -> tuple[list[Box], float]:
    """A box for each panel, and where the last row ends."""
    cell = (WIDTH - 2 * EDGE + GUTTER) / columns
    ticks = [text for panel in panels for _, text in panel.y.ticks]
    left = max((text_width(text) + Y_TICK_GAP for text in ticks), default=0)
    widest = cell - GUTTER - left
    widest -= max(_overhang(panel.x, widest) for panel in panels)
    if widest < 1:
        raise ValueError(f"There is no room for {columns} columns: give fewer.")
    boxes = []
    for first in range(0, len(panels), columns):
        row = panels[first : first + columns]
        top += max(text_height(panel.title) + text_height(panel.y.label) for panel in row) + 2
        sizes = [_size(panel, widest, tallest) for panel in row]
        for column, (width, height) in enumerate(sizes):
            boxes.append(
                Box(EDGE + column * cell + left + (widest - width) / 2, top, width, height)
            )
        top += max(height for _, height in sizes) + 5
        top += max(_tick_height(panel.x) + text_height(panel.x.label) for panel in row)
    return boxes, top


def _size(panel: Panel, widest: float, tallest: float) -> tuple[float, float]:
    if not panel.equal:
        return widest, tallest
    shape = float(np.ptp(panel.x.limits) / np.ptp(panel.y.limits))
    width = min(widest, tallest * shape)
    return width, width / shape


def _tick_height(axis: Axis) -> float:
    return LINE_HEIGHT if axis.ticks else 0


def _overhang(axis: Axis, length: float) -> float:
    """How far the last tick's text reaches past the end of an axis of this length."""
    if not axis.ticks:
        return 0
    value, text = axis.ticks[-1]
    start, end, at = (math.log(v) if axis.log else v for v in (*axis.limits, value))
    return max(0, text_width(text) / 2 - length * ((end - at) / (end - start)))


def _headings(panel: Panel, box: Box) -> Headings:
    """The name of the y axis lies flat above it, which leaves more width for the panel."""
    x_name, y_name = panel.x.label and f"{panel.x.label} →", panel.y.label and f"↑ {panel.y.label}"
    above, below = box.top - 1, box.top + box.height + _tick_height(panel.x)
    title_at = box.left + box.width / 2, above - text_height(y_name) - text_height(panel.title) / 2
    x_at = box.left + box.width, below + text_height(x_name) / 2
    y_at = box.left, above - text_height(y_name) / 2
    return Headings(
        Label(title_at, text=panel.title),
        Label(x_at, text=x_name, anchor="end"),
        Label(y_at, text=y_name, anchor="start"),
    )


def _key(named: list[Mark], left: float, top: float) -> tuple[list[Mark], float]:
    """A sample and a name for each mark, in as many rows as they need, and where those end."""
    widths = [_sample_width(mark) + text_width(mark.name) + 16 for mark in named]
    # The key starts under the first panel, or further left if that saves it a row.
    needed = sum(widths) if sum(widths) <= WIDTH else max(widths)
    x = left = max(EDGE, min(left, WIDTH - needed))
    marks: list[Mark] = []
    bottom = top
    for index, (mark, width) in enumerate(zip(named, widths, strict=True)):
        # Where one row is not enough, the classes keep together, below the lines.
        first_dots = isinstance(mark, Dots) and isinstance(named[index - 1], Line)
        if x > left and x + (sum(widths[index:]) if first_dots else width) > WIDTH + EDGE:
            x, top = left, bottom
        y, end = top + text_height(mark.name) / 2, x + _sample_width(mark)
        name = Label((end, y), text=mark.name, anchor="start", shift=(4, 0))
        marks += [_sample(mark, x, end, y), name]
        x, bottom = x + width, max(bottom, top + text_height(mark.name))
    return marks, bottom


def _sample_width(mark: Mark) -> float:
    return 22 if isinstance(mark, Line) else 13


def _sample(mark: Mark, start: float, end: float, y: float) -> Mark:
    middle = (start + end) / 2, y
    if isinstance(mark, Line):
        return replace(mark, points=[(start, y), (end, y)])
    if isinstance(mark, Dots):
        return replace(mark, points=middle, radius=min(mark.radius, 4.5 if mark.inside else 3.6))
    opacity = mark.opacity if isinstance(mark, Region) else 1
    hollow = isinstance(mark, Boxes) and mark.hollow
    return Boxes(middle, size=9, colour=mark.colour, opacity=opacity, hollow=hollow)


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        kind = {"kind": type(value).__name__.lower()} if isinstance(value, Mark) else {}
        return kind | {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, np.ndarray):
        return np.where(np.isfinite(value), value.astype(object), np.array(None)).tolist()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.item() if isinstance(value, np.generic) else value
