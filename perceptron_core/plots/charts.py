"""Weights, learning curves, scores and pictures."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .. import Run
from ..inputs import Floats, as_count, as_numbers
from ..tables import minus
from .marks import Axis, Boxes, Chart, Dots, Label, Line, Mark, Panel, pairs
from .output import Figure, draw
from .scales import around, linear, logarithmic, named
from .style import (
    BLUE,
    DASHED,
    GREEN,
    INK,
    LETTERS,
    MUTED,
    ORANGE,
    PAPER,
    SERIES,
    WIDTH,
    text_height,
    wrap,
)

MOST_IMAGES, MOST_PIXELS = 40, 50_000


def weights(series: Mapping[str, ArrayLike], names: Sequence[str]) -> Figure:
    """A bar for each of `names`, from one or two named sets of weights. The second is hollow."""
    if len(series) not in (1, 2):
        raise ValueError(f"Cannot compare {len(series)} sets of weights: give one or two.")
    rows, thickness = named(list(names)), 0.76 / len(series)
    sets = {name: _one_each(as_numbers(v, name), name, len(names)) for name, v in series.items()}
    marks: list[Mark] = [Line(pairs(0, rows.limits), colour=MUTED, width=1)]
    for index, (name, values) in enumerate(sets.items()):
        places = np.arange(len(names)) + (index - (len(series) - 1) / 2) * thickness
        centres, size = pairs(values / 2, places), pairs(abs(values), thickness * 0.85)
        colour = (GREEN, INK)[index]
        marks.append(Boxes(centres, size=size, colour=colour, hollow=index == 1, name=name))
        for value, place in zip(values + 0.0, places, strict=True):
            anchor, gap = ("end", -3) if value < 0 else ("start", 3)
            marks.append(Label((value, place), text=_brief(value), anchor=anchor, shift=(gap, 0)))
    # Leave room beside the longest bars for their numbers.
    letters = _letters_beside(rows)
    longest = max(len(mark.text) + 1 for mark in marks if isinstance(mark, Label))
    limits = around(np.append(list(sets.values()), 0), longest / max(letters - 2 * longest, 4))
    panel = Panel(linear(limits, letters=letters), rows, marks)
    return draw(Chart([panel], 34 + len(names) * _row_height(rows, 10 + 12 * len(series))))


def curves(
    x: ArrayLike,
    series: Mapping[str, ArrayLike],
    *,
    axes: tuple[str, str],
    log: bool | Literal["x", "y"] = False,
) -> Figure:
    """Named curves over the same `x`.

    With `log=True` both axes step by factors of ten, and with "x" or "y" only that one.
    A value that has no place, such as NaN, or zero on such an axis, leaves a gap.
    """
    if not series:
        raise ValueError("There is no curve to draw: give at least one name and its values.")
    if log not in (True, False, "x", "y"):
        raise ValueError(f'log must be True, False, "x" or "y", not {log!r}.')
    log_x, log_y = log in (True, "x"), log in (True, "y")
    across, floor = as_numbers(x, "x").ravel(), np.where([log_x, log_y], 0, -np.inf)
    marks = []
    for (name, values), (colour, dash) in zip(series.items(), cycle(SERIES)):
        points = pairs(across, _one_each(values, name, len(across)))
        points[~((floor < points) & (points < np.inf)).all(axis=1)] = np.nan
        marks += _curve(points, 20, colour=colour, dash=dash, name=name)
    up, whole = np.concatenate([m.points[:, 1] for m in marks]), np.asarray(x).dtype.kind in "iu"
    panel = Panel(
        logarithmic(across[across > 0], axes[0])
        if log_x
        else linear(around(across), axes[0], whole=whole),
        logarithmic(up, axes[1]) if log_y else linear(around(up), axes[1]),
        marks,
    )
    return draw(Chart([panel], 200))


def history(run: Run) -> Figure:
    """Updates made in each epoch, above the accuracy after it. The title says how the run ended."""
    numbers, made, accuracy = np.array([(e.number, e.updates, e.accuracy) for e in run.history]).T
    outcome = "Converged in" if run.converged else "Not converged: stopped at"
    top = Panel(
        linear(around(numbers), whole=True),
        linear((0, max(made.max(), 1) * 1.15), "updates in it", most=5, whole=True),
        _curve(pairs(numbers, made), 40, colour=INK),
        f"{outcome} epoch {run.epochs:,}",
    )
    bottom = Panel(
        linear(around(numbers), "epoch", whole=True),
        linear((0, 1.05), "accuracy after", most=5, percent=True),
        _curve(pairs(numbers, accuracy), 40, colour=GREEN),
    )
    return draw(Chart([top, bottom], 250))


def spread(scores: Mapping[str, ArrayLike], *, chance: float | None = None) -> Figure:
    """A strip of dots for each named set of accuracies, with a line at `chance` if given."""
    if not scores:
        raise ValueError("There are no scores to draw: give at least one name and its values.")
    rows = named(list(scores))
    marks: list[Mark] = []
    for place, (name, given) in enumerate(scores.items()):
        values = as_numbers(given, name).ravel()
        heights = place + np.linspace(-0.22, 0.22, len(values)) * (len(values) > 1)
        marks.append(Dots(pairs(values, heights), radius=2.5, shape="diamond", colour=GREEN))
    if chance is not None:
        marks.append(Line(pairs(chance, rows.limits), width=1, dash=DASHED, name="chance"))
    limits = around(np.concatenate([mark.points[:, 0] for mark in marks]))
    across = linear(limits, "test accuracy", letters=_letters_beside(rows), percent=True)
    return draw(Chart([Panel(across, rows, marks)], 50 + len(scores) * _row_height(rows, 38)))


def step_function(*, fire_at_zero: bool = False) -> Figure:
    """The activation. The filled dot is its value at zero."""
    marks = [
        Line([(-3, 0), (0, 0)], width=2),
        Line([(0, 1), (3, 1)], width=2),
        Dots((0, int(fire_at_zero)), radius=4.5),
        Dots((0, int(not fire_at_zero)), radius=4, inside=PAPER),
    ]
    scales = linear((-3.3, 3.3), "net input z"), linear((-0.25, 1.25), "output ŷ", whole=True)
    return draw(Chart([Panel(*scales, marks)], 130))


def images(
    pixels: ArrayLike, titles: Sequence[object] = (), *, columns: int = 5, signed: bool = False
) -> Figure:
    """A grid of small pictures on one scale, with a title each or none.

    Each picture is a table of pixels, top row first, or a square one flattened into a row.
    Zero is blank and the largest value is full ink. With `signed`, as for weights, negative
    values are blue and positive ones orange.
    """
    pictures, columns = _as_pictures(pixels), as_count(columns, "columns")
    count, tall, wide = pictures.shape
    if len(titles) not in (0, count):
        raise ValueError(f"There are {count} pictures but {len(titles)} titles: give one each.")
    if pictures.min() < 0 and not signed:
        raise ValueError("Some pixels are negative: pass signed=True to draw them.")
    largest = abs(pictures).max() or 1.0
    inks = [(-1, BLUE, _brief(-largest)), (1, ORANGE, f"+{_brief(largest)}")]
    panels = []
    for picture, title in zip(pictures, titles if len(titles) else [""] * count, strict=True):
        marks: list[Mark] = []
        for sign, colour, name in inks if signed else [(1, INK, "")]:
            down, across = np.nonzero(sign * picture > 0)
            opacity = abs(picture[down, across]) / largest
            cells = pairs(across, down)
            marks.append(Boxes(cells, size=1, opacity=opacity, colour=colour, name=name))
        if signed:
            marks.insert(1, Boxes([], size=1, colour=MUTED, hollow=True, name="0"))
        scales = Axis((-0.5, wide - 0.5)), Axis((tall - 0.5, -0.5))
        heading = wrap(minus(str(title)), max(LETTERS // columns, 4))
        panels.append(Panel(*scales, marks, heading, frame="box", equal=True))
    row = WIDTH / columns * tall / wide + max(text_height(panel.title) for panel in panels) + 2
    return draw(Chart(panels, math.ceil(count / columns) * row, columns))


def _as_pictures(pixels: ArrayLike) -> Floats:
    pictures = as_numbers(pixels, "pixels")
    if pictures.ndim == 2 and (side := math.isqrt(pictures.shape[1])) ** 2 == pictures.shape[1]:
        pictures = pictures.reshape(-1, side, side)
    if pictures.ndim != 3:
        raise ValueError(
            f"pixels has shape {pictures.shape}: give a list of pictures, each a table or a row "
            "of a square number of pixels. For a single picture use [picture]."
        )
    if len(pictures) > MOST_IMAGES or pictures.size > MOST_PIXELS:
        raise ValueError(
            f"Cannot draw {len(pictures):,} pictures of {pictures.size:,} pixels in all: "
            f"give at most {MOST_IMAGES} and {MOST_PIXELS:,}."
        )
    return pictures


def _curve(
    points: Floats, few: int, *, colour: str, dash: tuple[float, ...] = (), name: str = ""
) -> list[Mark]:
    """A line, with a dot on each point if they are `few`, and on any with a gap on both sides."""
    known = np.pad(~np.isnan(points[:, 1]), 1)
    dotted = known[1:-1] & ((len(points) <= few) | ~(known[:-2] | known[2:]))
    dots = [Dots(points[dotted], radius=2.5, colour=colour)] if dotted.any() else []
    return [Line(points, colour=colour, dash=dash, name=name), *dots]


def _one_each(values: ArrayLike, name: str, count: int) -> Floats:
    numbers = np.asarray(values, dtype=float).ravel()
    if len(numbers) != count:
        raise ValueError(f"{name!r} has {len(numbers)} values, but there are places for {count}.")
    return numbers


def _brief(value: float) -> str:
    return minus(f"{value:,.0f}" if 999.5 <= abs(value) < 1e6 else f"{value:.3g}")


def _letters_beside(rows: Axis) -> int:
    return LETTERS - 2 - max(len(line) for _, text in rows.ticks for line in text.split("\n"))


def _row_height(rows: Axis, least: float) -> float:
    return max(least, *(text_height(text) + 4 for _, text in rows.ticks))
