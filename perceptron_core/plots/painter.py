"""Paint a chart with Matplotlib."""

import math
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Polygon

from .marks import Arrow, Boxes, Chart, Dots, Label, Line, Mark, Panel, Region
from .style import MUTED, PAPER

# Each shape's marker, and its width for the area of a circle of radius 1.
MARKERS = {"circle": ("o", 2), "triangle": ((3, 0, 0), 3.11), "diamond": ((4, 0, 0), 2.51)}
ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}
BOX = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


def paint(chart: Chart) -> Figure:
    """A new pyplot figure, with one Axes for each panel."""
    # The constrained layout lets panels of a fixed shape push their text out of the figure.
    square = all(panel.equal for panel in chart.panels)
    size = (chart.width / 72, chart.height / 72)
    fig = plt.figure(figsize=size, layout="compressed" if square else "constrained")
    # The figure is made first, or leaving this block would undo a notebook's setting to show it.
    with plt.rc_context({"text.parse_math": False}):  # Two dollar signs do not make a formula.
        _fill(fig, chart)
    return fig


def _fill(fig: Figure, chart: Chart) -> None:
    grid = fig.add_gridspec(math.ceil(len(chart.panels) / chart.columns), chart.columns)
    for index, panel in enumerate(chart.panels):
        ax = fig.add_subplot(grid[index])
        _frame(ax, panel)
        for order, mark in enumerate(panel.marks):
            # Marks are inside the limits already, and a dot on the edge should stay whole.
            _add(ax, mark).set(zorder=3 + order, clip_on=False, in_layout=False)
    if chart.key:
        fig.legend(
            [_sample(mark) for mark in chart.key],
            [mark.name for mark in chart.key],
            loc="outside lower center",
            ncols=chart.key_columns,
            frameon=False,
            borderpad=0.3,
            columnspacing=1.2,
            handletextpad=0.5,
        )


def _frame(ax: Axes, panel: Panel) -> None:
    ax.set(xscale="log" if panel.x.log else "linear", yscale="log" if panel.y.log else "linear")
    for axis, scale in ((ax.xaxis, panel.x), (ax.yaxis, panel.y)):
        values, texts = [value for value, _ in scale.ticks], [text for _, text in scale.ticks]
        axis.set_ticks(values, texts, parse_math=False)
        axis.set_label_text(scale.label)
    ax.minorticks_off()
    ax.set(xlim=panel.x.limits, ylim=panel.y.limits, aspect="equal" if panel.equal else "auto")
    ax.set_title(panel.title, fontsize=10, pad=4)
    ax.tick_params(color=MUTED)
    ax.spines[:].set_color(MUTED)
    ax.spines[["top", "right"]].set_visible(panel.frame == "box")
    if panel.frame == "none":
        ax.set_axis_off()


def _add(ax: Axes, mark: Mark) -> Artist:
    match mark:
        case Dots() | Line():
            return ax.add_line(Line2D(*mark.points.T, label=mark.name, **_style(mark)))
        case Region():
            corners = mark.points
            return ax.add_patch(Polygon(corners, color=mark.colour, alpha=mark.opacity, lw=0))
        case Boxes():
            boxes = mark.points[:, None] + mark.size[:, None] * BOX
            opacity = mark.opacity if len(boxes) else None
            return ax.add_collection(PolyCollection(list(boxes), alpha=opacity, **_style(mark)))
        case Arrow():
            tail, tip = map(tuple, mark.points)
            look = {"arrowstyle": "->", "color": mark.colour, "lw": mark.width}
            return ax.annotate("", tip, tail, arrowprops=look | {"shrinkA": 0, "shrinkB": 0})
        case Label():
            return ax.annotate(
                mark.text,
                tuple(mark.points[0]),
                mark.shift,
                textcoords="offset points",
                annotation_clip=False,
                ha=ALIGNMENTS[mark.anchor],
                va="center",
                color=mark.colour,
                size=mark.size,
                weight="bold" if mark.bold else "normal",
                bbox={"facecolor": PAPER, "edgecolor": "none", "pad": 1.5} if mark.backed else None,
            )
    raise TypeError(f"Cannot paint {type(mark).__name__}.")


def _style(mark: Mark) -> dict[str, Any]:
    match mark:
        case Dots():
            marker, width = MARKERS[mark.shape]
            edge = {"mec": mark.colour, "mew": 1} if mark.inside else {"mec": PAPER, "mew": 0.5}
            look = {"marker": marker, "ms": width * mark.radius, "mfc": mark.inside or mark.colour}
            return {"color": mark.colour, "linestyle": "none"} | look | edge
        case Line():
            dash = (0, [length / mark.width for length in mark.dash]) if mark.dash else "-"
            return {"color": mark.colour, "lw": mark.width, "ls": dash, "solid_capstyle": "butt"}
        case Boxes(hollow=True):
            return {"facecolor": "none", "edgecolor": mark.colour, "linewidth": 1}
    return {"facecolor": mark.colour, "edgecolor": "none", "linewidth": 0}


def _sample(mark: Mark) -> Artist:
    if isinstance(mark, Dots | Line):
        return Line2D([], [], **_style(mark))
    return Patch(**_style(mark))
