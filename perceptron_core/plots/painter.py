"""Paint a chart with Matplotlib. The site's `paint.js` does the same in a browser."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon, Rectangle
from matplotlib.path import Path
from matplotlib.text import Annotation
from matplotlib.transforms import Affine2D, Transform

from .layout import X_TICK_DROP, Y_TICK_GAP, Chart, Headings
from .marks import Arrow, Boxes, Dots, Label, Line, Mark, Panel, Region
from .style import INK, MUTED, PAPER, TEXT_SIZE

# Each shape's marker, and its width for a radius of 1, so that all look equally heavy.
MARKERS = {"circle": ("o", 2), "triangle": ((3, 0, 0), 2.8), "diamond": ((4, 0, 0), 2.5)}
ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}
BOX = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
ARROWHEAD = Path([(0, 0), (-1, 0.4), (-1, -0.4), (0, 0)], closed=True)
GRID_WIDTH, GRID_OPACITY, ZERO_OPACITY = 0.7, 0.1, 0.28
TEXT: dict[str, Any] = {"size": TEXT_SIZE, "va": "center_baseline", "parse_math": False}


def paint(chart: Chart) -> Figure:
    """A new pyplot figure, with one Axes for each panel."""
    fig = plt.figure(figsize=(chart.width / 72, chart.height / 72), layout="none")
    fig.set_gid("chart")  # Tells the site that there is room to enlarge the text.
    shares = Affine2D().scale(1 / chart.width, -1 / chart.height).translate(0, 1)
    page = shares + fig.transFigure
    for panel, box, headings in zip(chart.panels, chart.boxes, chart.headings, strict=True):
        left, bottom = shares.transform((box.left, box.top + box.height))
        ax = fig.add_axes((left, bottom, box.width / chart.width, box.height / chart.height))
        _frame(ax, panel)
        _name(ax, headings, page)
        for order, mark in enumerate(panel.marks):
            # Marks are inside the limits already, and a dot on the edge should stay whole.
            ax.add_artist(_artist(mark, ax.transData)).set(zorder=3 + order, clip_on=False)
    for number, mark in enumerate(chart.overlay):
        fig.add_artist(_artist(mark, page)).set_gid(f"key-{number}")  # A thumbnail hides these.
    # A notebook crops a figure to its contents. This keeps the margins, which text may grow into.
    fig.add_artist(Rectangle((0, 0), 1, 1, fill=False, linewidth=0))
    return fig


def _frame(ax: Axes, panel: Panel) -> None:
    ax.set(xscale="log" if panel.x.log else "linear", yscale="log" if panel.y.log else "linear")
    ax.minorticks_off()
    for axis, scale, pad in ((ax.xaxis, panel.x, X_TICK_DROP), (ax.yaxis, panel.y, Y_TICK_GAP)):
        values, texts = [value for value, _ in scale.ticks], [text for _, text in scale.ticks]
        axis.set_tick_params(length=0, pad=pad)
        axis.set_ticks(values, texts, color=INK if scale.named else MUTED, **TEXT)
        axis.grid(not scale.named)
        for value, line in zip(values, axis.get_gridlines(), strict=True):
            line.set(color=INK, lw=GRID_WIDTH, alpha=GRID_OPACITY if value else ZERO_OPACITY)
    ax.set(xlim=panel.x.limits, ylim=panel.y.limits, facecolor="none")
    ax.spines[:].set(visible=panel.frame == "box", color=INK, lw=GRID_WIDTH, alpha=ZERO_OPACITY)


def _name(ax: Axes, headings: Headings, page: Transform) -> None:
    x, y = headings.title.points[0]
    ax.set_title(headings.title.text, y=y, **TEXT).set(x=x, transform=page)
    for axis, name in ((ax.xaxis, headings.x), (ax.yaxis, headings.y)):
        axis.set_label_text(name.text, rotation=0, ha=ALIGNMENTS[name.anchor], **TEXT)
        x, y = name.points[0]
        axis.set_label_coords(x, y, transform=page)


def _artist(mark: Mark, transform: Transform) -> Artist:
    look: dict[str, Any] = {"color": mark.colour, "transform": transform}
    match mark:
        case Dots():
            marker, width = MARKERS[mark.shape]
            look |= {"mec": mark.colour, "mew": 0.9} if mark.inside else {"mec": PAPER, "mew": 0.6}
            look |= {"marker": marker, "ms": width * mark.radius, "mfc": mark.inside or mark.colour}
            return Line2D(*mark.points.T, linestyle="none", **look)
        case Line():
            dash = (0, [length / mark.width for length in mark.dash]) if mark.dash else "-"
            look |= {"lw": mark.width, "ls": dash, "alpha": mark.opacity}
            return Line2D(*mark.points.T, solid_capstyle="butt", **look)
        case Arrow():
            tail, tip = transform.transform(mark.points)
            turn = Affine2D().rotate(np.arctan2(*(tip - tail)[::-1]))
            head = ARROWHEAD.transformed(turn.scale(2.5 + 1.8 * mark.width))
            look |= {"marker": head, "ms": 2 * np.abs(head.vertices).max(), "markevery": [1]}
            look |= {"lw": mark.width, "mew": mark.width, "solid_capstyle": "butt"}
            return Line2D(*mark.points.T, **look)
        case Region():
            return Polygon(mark.points, alpha=mark.opacity, lw=0, **look)
        case Boxes():
            boxes = list(mark.points[:, None] + mark.size[:, None] * BOX)
            if mark.hollow:
                return PolyCollection(boxes, fc="none", ec=mark.colour, lw=0.9, transform=transform)
            opacity = mark.opacity if boxes else None
            return PolyCollection(boxes, fc=mark.colour, alpha=opacity, lw=0, transform=transform)
        case Label():
            return Annotation(
                mark.text,
                tuple(mark.points[0]),
                mark.shift,
                xycoords=transform,
                textcoords="offset points",
                annotation_clip=False,
                ha=ALIGNMENTS[mark.anchor],
                color=mark.colour,
                weight="bold" if mark.bold else "normal",
                **TEXT,
            )
    raise TypeError(f"Cannot paint {type(mark).__name__}.")
