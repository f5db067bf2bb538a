"""The part of the plane that a panel shows, and what a neuron's line does to it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .. import Perceptron
from ..inputs import Floats, Ints, as_pair
from .marks import Dots, Label, Line, Mark, Panel, Region
from .scales import around, linear
from .style import CLASS_COLOURS, CLASS_SHAPES, LETTERS, WIDTH

Names = tuple[str, str]
AXES, CLASSES = ("x₁", "x₂"), ("class 0", "class 1")
WIDE, HEIGHT = 1.4, 230  # The shape and height of a view that has the figure to itself.
GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))  # Turning by it packs dots as in a sunflower.


class View(NamedTuple):
    """A rectangle, by its lower left and upper right corners."""

    low: Floats
    high: Floats
    equal: bool

    @property
    def corners(self) -> Floats:
        (left, bottom), (right, top) = self.low, self.high
        return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])

    def panel(self, marks: list[Mark], axes: Names, title: str = "", columns: int = 1) -> Panel:
        axes = as_pair(axes, "axes")
        most, letters = (7 if columns == 1 else 5), LETTERS // columns - 2
        x = linear((self.low[0], self.high[0]), axes[0], most=most, letters=max(letters, 1))
        y = linear((self.low[1], self.high[1]), axes[1], most=most)
        return Panel(x, y, marks, title, equal=self.equal)


def view_of(points: Floats, room: float, shape: float, *, equal: bool = False) -> View:
    """A view of all the points. On equal scales it is `shape` times as wide as it is tall.

    The scales are `equal` if asked, or if the two features have much the same range.
    """
    low, high = np.transpose([around(column, room) for column in points.T])
    width, height = high - low
    if not (equal or 0.5 < width / height < 2):
        return View(low, high, False)
    half = max(width / shape, height) * np.array([shape, 1]) / 2
    return View((low + high) / 2 - half, (low + high) / 2 + half, True)


def cut(corners: Floats, model: Perceptron) -> tuple[Floats, Floats, Floats]:
    """Cut a convex polygon along the boundary: its class 0 part, its class 1 part, the cut's ends.

    Walking round the edge needs no slope, so a vertical line is no special case.
    """
    z, fires = model.net_input(corners), model.predict(corners)
    sides: tuple[list[Floats], list[Floats]] = ([], [])
    ends: list[Floats] = []
    for here in range(len(corners)):
        there = (here + 1) % len(corners)
        sides[fires[here]].append(corners[here])
        if fires[here] != fires[there]:
            share = z[here] / (z[here] - z[there])
            for points in (*sides, ends):
                points.append(corners[here] + share * (corners[there] - corners[here]))
    return np.reshape(sides[0], (-1, 2)), np.reshape(sides[1], (-1, 2)), np.reshape(ends, (-1, 2))


def regions(view: View, model: Perceptron, *, small: bool = False) -> list[Mark]:
    """Each class's side and the line. With no line in view, a note that says why."""
    *sides, ends = cut(view.corners, model)
    tints = zip(sides, CLASS_COLOURS, strict=True)
    marks: list[Mark] = [Region(side, colour=colour) for side, colour in tints if len(side)]
    if len(ends):
        return [*marks, Line(ends)]
    reason = "line out of view" if model.weights.any() else "w = 0, no line"
    text = "no line\nin view" if small else f"{reason}:\nall class {int(len(sides[1]) > 0)}"
    place = view.low + (0.5, 0.5 if small else 0.87) * (view.high - view.low)
    return [*marks, Label(place, text=text)]


def examples(X: Floats, y: Ints, classes: Names = CLASSES, scale: float = 1) -> list[Mark]:
    """The rows of each class, smaller when there are many."""
    looks = zip(as_pair(classes, "classes"), CLASS_COLOURS, CLASS_SHAPES, strict=True)
    return [
        Dots(X[y == label], radius=_radius(X) * scale, shape=shape, colour=colour, name=name)
        for label, (name, colour, shape) in enumerate(looks)
    ]


def rings(model: Perceptron, X: Floats, y: Ints, scale: float = 1) -> list[Mark]:
    """A ring round each row that the model gets wrong."""
    wrong = X[model.predict(X) != y]
    ring = Dots(wrong, radius=1.9 * _radius(X) * scale, inside="none", name="wrong")
    return [ring] if len(wrong) else []


def unstack(
    view: View, X: Floats, y: Ints, models: Sequence[Perceptron], columns: int = 1
) -> tuple[Floats, list[Mark]]:
    """Where to draw each row so that equal rows do not hide each other, and a mark at their spot.

    Every row stays on its side of each model's line. Nothing moves if only a few rows are hidden,
    all by their own class.
    """
    size = view.high - view.low
    places = ((X - view.low) / size).round(9) @ [1, 1j]
    _, first, spot, count = np.unique(
        places, return_index=True, return_inverse=True, return_counts=True
    )
    if len(X) - len(first) <= max(1, len(X) / 10) and (y == y[first][spot]).all():
        return X, []
    rank = np.lexsort((y, spot)).argsort() - (count.cumsum() - count)[spot] + 1
    gap = min(1.5 * _radius(X), 40 / np.sqrt(count.max()) / columns)  # In points.
    offsets = (count[spot] > 1) * gap * np.sqrt(rank + 1) * np.exp(1j * GOLDEN_ANGLE * rank)
    offsets = np.c_[offsets.real, offsets.imag] * size / (WIDTH / columns, HEIGHT / columns**0.5)
    drawn = X.copy()
    for factor in (-0.3, 0.3, -0.6, 0.6, -1, 1):  # The last that fits is used.
        moved = X + factor * offsets
        fits = [model.predict(moved) == model.predict(X) for model in models]
        fit = np.all([*fits, *(moved > view.low).T, *(moved < view.high).T], axis=0)
        drawn[fit] = moved[fit]
    return drawn, [Dots(X[first[count > 1]], radius=1.3, name="equal examples, spread out")]


def _radius(X: Floats) -> float:
    return 4.4 if len(X) <= 12 else 3.2 if len(X) <= 40 else 2.3
