"""The geometry behind the rule: one update, the distance that z measures, and the margin."""

from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from .. import Perceptron
from ..inputs import Floats, as_numbers
from ..tables import minus
from .marks import Arrow, Chart, Dots, Label, Line, Mark, Region
from .output import Figure, draw
from .style import DASHED, GREEN, INK, MUTED, PURPLE
from .view import (
    AXES,
    HEIGHT,
    WIDE,
    cut,
    examples,
    plane_examples,
    plane_model,
    regions,
    rings,
    view_of,
)

ORIGIN = np.zeros(2)
GAP = 4  # Points between an arrow and its label.


def one_update(before: Perceptron, after: Perceptron, x: ArrayLike) -> Figure:
    """The neuron before and after it corrects its mistake on the row `x`, with w as an arrow."""
    point, old, new = _as_point(x), plane_model(before).weights, plane_model(after).weights
    label = 1 - int(before.predict(point))
    rate = (new - old) @ point / (point @ point) if point.any() else after.bias - before.bias
    if not np.allclose(new - old, rate * point, atol=1e-9 * abs(old).max()):
        raise ValueError("An update moves the weights by a multiple of x, and these did not.")
    if rate * (2 * label - 1) <= 0:
        raise ValueError(
            f"`before` outputs {1 - label} on x, so an update would {('subtract', 'add')[label]} "
            "x, and this does not. Are `before` and `after` swapped?"
        )
    feet = [_foot(model, ORIGIN) for model in (before, after) if model.weights.any()]
    view = view_of(np.array([ORIGIN, point, old, new, *feet]), 0.3, 1, equal=True)
    step = f"{abs(rate):.3g}x" if f"{abs(rate):.3g}" != "1" else "x"
    sign = "+" if label else "−"
    # Each label goes outside the triangle that the three arrows make.
    turn = 1 if old[0] * new[1] >= old[1] * new[0] else -1
    arrows = (
        _vector(ORIGIN, point, "x", turn if label else -turn, PURPLE)
        + _vector(ORIGIN, old, "w", -turn if label else turn),
        _vector(ORIGIN, old, "w", -turn, MUTED)
        + _vector(old, new, step if label else f"−{step}", -turn, PURPLE)
        + _vector(ORIGIN, new, f"w {sign} {step}", turn),
    )
    if len(ends := cut(view.corners, before)[2]):
        arrows[1].insert(0, Line(ends, colour=MUTED, dash=DASHED, name="line before"))
    panels, row, labels = [], point[None], np.array([label])
    for when, model, drawn in zip(("before", "after"), (before, after), arrows, strict=True):
        dot = examples(row, labels)[label]
        marks = [*regions(view, model), dot, *rings(model, row, labels), *drawn]
        _clear_labels(marks, points_per_unit=120 / (view.high[1] - view.low[1]))
        title = minus(f"{when}: z = {model.net_input(point) + 0.0:.3g}")
        panels.append(view.panel(marks, ("", ""), title, columns=2))
    return draw(Chart(panels, 172, columns=2))


def projection(model: Perceptron, x: ArrayLike) -> Figure:
    """The point `x`, its shadow on w, and its distance from the line, which is z / ‖w‖."""
    point, w = _as_point(x), _with_line(model).weights
    foot, tail = _foot(model, point), _foot(model, ORIGIN)
    distance = model.net_input(point) / np.hypot(*w) + 0.0
    shadow = tail + point - foot
    view = view_of(np.array([ORIGIN, point, foot, shadow, tail, tail + w]), 0.25, WIDE, equal=True)
    # Each label goes on the side that faces away from the other's arrow.
    side = 1 if w[0] * point[1] >= w[1] * point[0] else -1
    name = minus(f"z / ‖w‖ = {distance:.3g}")
    label = model.predict(point[None])
    dot = examples(point[None], label)[label[0]]
    dot.name = ""
    marks = [
        *regions(view, model),
        Line([point, shadow], colour=MUTED, dash=DASHED, width=1),
        Line([tail, shadow], colour=PURPLE, width=4, name="shadow on w"),
        *_vector(tail, tail + w, "w", -side),
        Line([foot, point], colour=GREEN, width=2.5, name=name),
        *_square_corner(foot, point, side * np.array([-w[1], w[0]]), view.high[1] - view.low[1]),
        dot,
        _beside(point, (w if distance >= 0 else -w), "x", INK, gap=9),
    ]
    return draw(Chart([view.panel(marks, AXES)], HEIGHT))


def margin(model: Perceptron, X: ArrayLike, y: ArrayLike) -> Figure:
    """A line that separates the rows, and the empty band that reaches to the nearest of them."""
    rows, labels = plane_examples(X, y)
    if wrong := int((_with_line(model).predict(rows) != labels).sum()):
        raise ValueError(f"This line has no margin: it gets {wrong} of the rows wrong.")
    z = abs(model.net_input(rows))
    nearest, w = rows[z.argmin()], model.weights
    foot = _foot(model, nearest)
    view = view_of(np.vstack([rows, foot]), 0.4 if len(rows) <= 12 else 0.1, WIDE, equal=True)
    lower, upper = Perceptron(w, model.bias + z.min()), Perceptron(w, model.bias - z.min())
    band = cut(cut(view.corners, lower)[1], upper)[0]
    edges = [cut(view.corners, edge)[2] for edge in (lower, upper)]
    marks = [
        Region(band, colour=GREEN),
        *(Line(ends, colour=MUTED, dash=DASHED, width=1) for ends in edges),
        Line(cut(view.corners, model)[2]),
        *examples(rows, labels),
        Line(
            [foot, nearest], colour=GREEN, width=2.5, name=f"distance {z.min() / np.hypot(*w):.3g}"
        ),
    ]
    return draw(Chart([view.panel(marks, AXES)], HEIGHT))


def _as_point(x: ArrayLike) -> Floats:
    point = as_numbers(x, "x")
    if point.shape != (2,):
        raise ValueError(f"x has shape {point.shape}: give one row of 2 features, as in [1, 2].")
    return point


def _with_line(model: Perceptron) -> Perceptron:
    if not plane_model(model).weights.any():
        raise ValueError("Both weights are zero, so there is no line to measure from.")
    return model


def _foot(model: Perceptron, point: Floats) -> Floats:
    """The place on the line that is nearest to the point."""
    length = np.hypot(*model.weights)
    return point - model.net_input(point) / length * model.weights / length


def _vector(tail: Floats, tip: Floats, text: str, side: int, colour: str = INK) -> list[Mark]:
    """An arrow, labelled on its left if `side` is 1 and on its right if -1."""
    dx, dy = span = tip - tail
    if not span.any():
        return []
    label = _beside(tail + span / 2, side * np.array([-dy, dx]), text, colour)
    return [Arrow([tail, tip], colour=colour), label]


def _clear_labels(marks: list[Mark], points_per_unit: float) -> None:
    """Slide each arrow's label along it, across it or past its tip, to where it is clear."""
    strokes = [
        np.linspace(m.points[0], m.points[-1], 80) for m in marks if isinstance(m, Line | Arrow)
    ]
    ink = np.vstack([ORIGIN, *strokes, *(m.points for m in marks if isinstance(m, Dots))])
    for index, (arrow, label) in enumerate(pairwise(marks), start=1):
        if not (isinstance(arrow, Arrow) and isinstance(label, Label)):
            continue
        tail, tip = arrow.points
        outward = np.divide(label.shift, (GAP, GAP + 4))
        options = [
            _beside(tail + along * (tip - tail), side * outward, label.text, label.colour)
            for side in (1, -1)
            for along in (0.5, 0.65, 0.35, 0.8)
        ]
        options.append(
            _beside(tip, np.array([0, np.sign(tip - tail)[1] or 1]), label.text, label.colour)
        )
        marks[index] = min(options, key=lambda option: _crossings(option, ink, points_per_unit))


def _crossings(label: Label, ink: Floats, points_per_unit: float) -> int:
    half = np.array([2.8 * len(label.text) + 1, 4.5])
    centre = np.add(label.shift, ({"start": 1, "middle": 0, "end": -1}[label.anchor] * half[0], 0))
    return int((abs((ink - label.points) * points_per_unit - centre) < half).all(axis=1).sum())


def _beside(place: Floats, direction: Floats, text: str, colour: str, gap: float = GAP) -> Label:
    dx, dy = direction / np.hypot(*direction)
    anchor = "start" if dx > 0.3 else "end" if dx < -0.3 else "middle"
    shift = (gap * dx, (gap + 4) * dy)
    return Label(place, text=text, anchor=anchor, shift=shift, colour=colour, bold=True)


def _square_corner(foot: Floats, point: Floats, along: Floats, height: float) -> list[Mark]:
    """The sign for a right angle at `foot`, if there is room for it."""
    size, length = height / 25, np.hypot(*point - foot)
    if length < 2 * size:
        return []
    up, across = size * (point - foot) / length, size * along / np.hypot(*along)
    return [Line([foot + up, foot + up + across, foot + across], colour=MUTED, width=1)]
