"""Weights, learning curves, scores and pictures."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .. import Run
from ..inputs import Floats, as_count, as_flag, as_number, as_numbers, as_pair
from ..run import as_run
from ..tables import minus
from .checks import as_named, as_texts
from .layout import Chart
from .marks import Axis, Boxes, Dots, Label, Line, Mark, Panel, pairs
from .output import Figure, draw
from .scales import around, linear, logarithmic, named
from .style import (
    BLUE,
    CLASS_COLOURS,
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
    series, names = as_named(series, "series", "model.weights"), as_texts(names, "names")
    if len(series) > 2:
        raise ValueError(f"Cannot compare {len(series)} sets of weights: give one or two.")
    rows, thickness = named(names), 0.8 / len(series)
    sets = {name: _one_each(as_numbers(v, name), name, len(names)) for name, v in series.items()}
    marks: list[Mark] = []
    for index, (name, values) in enumerate(sets.items()):
        places = np.arange(len(names)) + (index - (len(series) - 1) / 2) * thickness
        centres, size = pairs(values / 2, places), pairs(abs(values), thickness * 0.8)
        colour = (GREEN, INK)[index]
        marks.append(Boxes(centres, size=size, colour=colour, hollow=index == 1, name=name))
        for value, place in zip(values + 0.0, places, strict=True):
            anchor, gap = ("end", -3) if value < 0 else ("start", 3)
            marks.append(Label((value, place), text=_brief(value), anchor=anchor, shift=(gap, 0)))
    # Leave room beside the longest bars for their numbers.
    letters = _letters_beside(rows)
    longest = max(len(mark.text) + 0.6 for mark in marks if isinstance(mark, Label))
    ends = np.append(list(sets.values()), 0)
    low, high = around(ends, longest / max(letters - 2 * longest, 4))
    limits = (low if ends.min() < 0 else 0, high)
    panel = Panel(linear(limits, letters=letters), rows, marks)
    return draw(Chart([panel], len(names) * _row_height(rows, 3 + 17 * len(series))))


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
    series, axes = as_named(series, "series", "values"), as_pair(axes, "axes")
    if np.ndim(log) or log not in (True, False, "x", "y"):
        raise ValueError(f'log must be True, False, "x" or "y", not {log!r}.')
    log_x, log_y = log in (True, "x"), log in (True, "y")
    across, floor = as_numbers(x, "x").ravel(), np.where([log_x, log_y], 0, -np.inf)
    marks, looks = [], cycle(SERIES) if len(series) > 1 else [(GREEN, ())]
    for (name, values), (colour, dash) in zip(series.items(), looks, strict=False):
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
    return draw(Chart([panel], 160))


def history(run: Run) -> Figure:
    """Updates made in each epoch, above the accuracy after it. The title says how the run ended."""
    epochs = as_run(run).history
    numbers, made, accuracy = np.array([(e.number, e.updates, e.accuracy) for e in epochs]).T
    outcome = "Converged in" if run.converged else "Not converged: stopped at"
    top = Panel(
        linear(around(numbers), whole=True),
        linear((0, max(made.max(), 1) * 1.15), "updates in the epoch", most=4, whole=True),
        _curve(pairs(numbers, made), 40, colour=INK),
        f"{outcome} epoch {run.epochs:,}",
    )
    bottom = Panel(
        linear(around(numbers), "epoch", whole=True),
        linear((0, 1.05), "accuracy after it", most=4, percent=True),
        _curve(pairs(numbers, accuracy), 40, colour=GREEN),
    )
    return draw(Chart([top, bottom], 76))


def spread(scores: Mapping[str, ArrayLike], *, chance: float | None = None) -> Figure:
    """A strip of dots for each named set of accuracies, with a line at `chance` if given."""
    scores = as_named(scores, "scores", "accuracies")
    rows = named(list(scores))
    marks: list[Mark] = []
    for place, (name, given) in enumerate(scores.items()):
        values = as_numbers(given, name).ravel()
        heights = place + np.linspace(-0.22, 0.22, len(values)) * (len(values) > 1)
        marks.append(Dots(pairs(values, heights), radius=2.7, shape="diamond", colour=GREEN))
    if chance is not None:
        chance = as_number(chance, "chance")
        marks.append(Line(pairs(chance, rows.limits), width=1, dash=DASHED, name="chance"))
    limits = around(np.concatenate([mark.points[:, 0] for mark in marks]))
    across = linear(limits, "test accuracy", letters=_letters_beside(rows), percent=True)
    return draw(Chart([Panel(across, rows, marks)], len(scores) * _row_height(rows, 36)))


def step_function(*, fire_at_zero: bool = False) -> Figure:
    """The activation. The filled dot is its value at zero."""
    at_zero = int(as_flag(fire_at_zero, "fire_at_zero"))
    marks = [
        Line([(-3, 0), (0, 0)], width=2, colour=BLUE),
        Line([(0, 1), (3, 1)], width=2, colour=ORANGE),
        Dots((0, at_zero), radius=4, colour=CLASS_COLOURS[at_zero]),
        Dots((0, 1 - at_zero), radius=3.3, colour=CLASS_COLOURS[1 - at_zero], inside=PAPER),
    ]
    scales = linear((-3.3, 3.3), "net input z"), linear((-0.25, 1.25), "output ŷ", whole=True)
    return draw(Chart([Panel(*scales, marks)], 90))


def images(
    pixels: ArrayLike, titles: Sequence[object] = (), *, columns: int = 5, signed: bool = False
) -> Figure:
    """A grid of small pictures on one scale, with a title each or none.

    Each picture is a table of pixels, top row first, or a square one flattened into a row.
    Zero is blank and the largest value is full ink. With `signed`, as for weights, negative
    values are blue and positive ones orange.
    """
    pictures, columns = _as_pictures(pixels), as_count(columns, "columns")
    titles = as_texts(titles, "titles")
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
    return draw(Chart(panels, WIDTH, columns))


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
    dots = [Dots(points[dotted], radius=2.3, colour=colour)] if dotted.any() else []
    return [Line(points, colour=colour, dash=dash, name=name), *dots]


def _one_each(values: ArrayLike, name: str, count: int) -> Floats:
    try:
        numbers = np.asarray(values, dtype=float).ravel()
    except (TypeError, ValueError):
        raise ValueError(f"{name!r} must be a list of numbers.") from None
    if len(numbers) != count:
        raise ValueError(f"{name!r} has {len(numbers)} values, but there are places for {count}.")
    return numbers


def _brief(value: float) -> str:
    return minus(f"{value:,.0f}" if 999.5 <= abs(value) < 1e6 else f"{value:.3g}")


def _letters_beside(rows: Axis) -> int:
    return LETTERS - 1 - max(len(line) for _, text in rows.ticks for line in text.split("\n"))


def _row_height(rows: Axis, least: float) -> float:
    return max(least, *(text_height(text) + 2 for _, text in rows.ticks))
