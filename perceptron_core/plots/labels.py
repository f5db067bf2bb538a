"""Put the labels of arrows where they can be read."""

from itertools import pairwise

import numpy as np

from ..inputs import Floats
from .layout import Box, Chart
from .marks import Arrow, Dots, Label, Line, Panel
from .style import LINE_HEIGHT, text_height, text_width

GAP = 3  # Points between an arrow and its label.
SPILL = (2, 0)  # How far a label may reach out of its panel, across and up.
COMPASS = np.array([(x, y) for y in (1, -1, 0) for x in (0, 1, -1) if x or y])
Corners = tuple[Floats, Floats]


def beside(place: Floats, direction: Floats, text: str, colour: str, gap: float = GAP) -> Label:
    """A label that stands `gap` points away from a place, in a direction."""
    dx, dy = direction / np.hypot(*direction)
    anchor = "start" if dx > 0.3 else "end" if dx < -0.3 else "middle"
    shift = (gap * dx, (gap + 6) * dy)
    return Label(place, text=text, anchor=anchor, shift=shift, colour=colour, bold=True)


def with_clear_labels(chart: Chart) -> Chart:
    """The chart, with each label that follows an arrow moved to the clearest place near it."""
    for panel, box in zip(chart.panels, chart.boxes, strict=True):
        _clear(panel, box)
    return chart


def _clear(panel: Panel, box: Box) -> None:
    marks, corner = panel.marks, np.array([panel.x.limits[0], panel.y.limits[0]])
    scale = box.width / np.ptp(panel.x.limits)
    strokes = [
        np.linspace(m.points[0], m.points[-1], 60) for m in marks if isinstance(m, Line | Arrow)
    ]
    dots = [m.points + m.radius / scale * COMPASS for m in marks if isinstance(m, Dots)]
    ink = (np.vstack([*strokes, *dots, *dots]) - corner) * scale

    def corners(label: Label) -> Corners:
        half = np.array([text_width(label.text), text_height(label.text)]) / 2
        across = {"start": half[0], "middle": 0, "end": -half[0]}[label.anchor]
        middle = (label.points[0] - corner) * scale + label.shift + (across, 0)
        return middle - half, middle + half

    def cost(label: Label) -> tuple[float, int]:
        """First, how far it runs into other labels or out of the panel. Then, the ink under it."""
        low, high = corners(label)
        outside = (
            np.maximum(0, [-low - SPILL, high - SPILL - (box.width, box.height)]).sum()
            * LINE_HEIGHT
        )
        shared = [np.maximum(0, np.minimum(high, b) - np.maximum(low, a)).prod() for a, b in taken]
        return outside + sum(shared), ((low + 2 < ink) & (ink < high - 2)).all(axis=1).sum()

    arrows = {
        index: (arrow, label)
        for index, (arrow, label) in enumerate(pairwise(marks), start=1)
        if isinstance(arrow, Arrow) and isinstance(label, Label)
    }
    taken = [corners(m) for i, m in enumerate(marks) if isinstance(m, Label) and i not in arrows]
    # The shortest arrow has the fewest places near it, so its label chooses first.
    for index in sorted(arrows, key=lambda index: np.ptp(arrows[index][0].points, axis=0).max()):
        marks[index] = best = min(_places(*arrows[index]), key=cost)
        taken.append(corners(best))


def _places(arrow: Arrow, label: Label) -> list[Label]:
    """Along the arrow on the label's side, then on the other side, then all round its tip."""
    tail, tip = arrow.points
    outward = np.divide(label.shift, (GAP, GAP + 6))
    places = [
        (tail + along * (tip - tail), side * outward, GAP)
        for side in (1, -1)
        for along in (0.5, 0.65, 0.35, 0.8)
    ]
    places += [
        (tip, direction, gap) for gap in (GAP + 2, GAP + 9, GAP + 16) for direction in COMPASS
    ]
    return [beside(at, way, label.text, label.colour, gap) for at, way, gap in places]
