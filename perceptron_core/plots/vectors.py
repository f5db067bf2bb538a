"""The geometry behind the rule: one update, the distance that z measures, and the margin."""

import numpy as np
from numpy.typing import ArrayLike

from .. import Perceptron
from ..inputs import Floats, as_numbers
from ..tables import minus
from .checks import plane_examples, plane_model
from .labels import beside, with_clear_labels
from .layout import Chart
from .marks import Arrow, Line, Mark, Region
from .output import Figure, draw
from .style import DASHED, GREEN, INK, MUTED, PURPLE
from .view import AXES, HEIGHT, WIDE, cut, examples, regions, rings, view_of

ORIGIN = np.zeros(2)


def one_update(before: Perceptron, after: Perceptron, x: ArrayLike) -> Figure:
    """The neuron before and after it learns from the example `x`, with w as an arrow.

    If the two neurons are the same, `x` was classified correctly, and the figure says so.
    """
    point, old, new = _as_point(x), plane_model(before).weights, plane_model(after).weights
    rate = _signed_rate(before, after, point)
    label = int(rate > 0 if rate else before.predict(point))
    feet = [_foot(model, ORIGIN) for model in (before, after) if model.weights.any()]
    view = view_of(np.array([ORIGIN, point, old, new, *feet]), 0.3, 1, equal=True)
    step = f"{abs(rate):.3g}x" if f"{abs(rate):.3g}" != "1" else "x"
    # Each label starts outside the triangle that the three arrows make.
    turn = 1 if old[0] * new[1] >= old[1] * new[0] else -1
    side = turn if label else -turn
    arrows = [
        _vector(ORIGIN, point, "x", side, PURPLE) + _vector(ORIGIN, old, "w", -side),
        _vector(ORIGIN, old, "w", -turn, MUTED if rate else INK),
    ]
    titles = [minus(f"before: z = {before.net_input(point) + 0.0:.3g}"), "correct: no update"]
    if rate:
        titles[1] = minus(f"after: z = {after.net_input(point) + 0.0:.3g}")
        arrows[1] += _vector(old, new, step if label else f"−{step}", -turn, PURPLE)
        arrows[1] += _vector(ORIGIN, new, f"w {'+' if label else '−'} {step}", turn)
        if len(ends := cut(view.corners, before)[2]):
            arrows[1].insert(0, Line(ends, colour=MUTED, dash=DASHED, width=1, name="line before"))
    panels, row, labels = [], point[None], np.array([label])
    for title, model, drawn in zip(titles, (before, after), arrows, strict=True):
        dot = examples(row, labels)[label]
        marks = [*regions(view, model), dot, *rings(model, row, labels), *drawn]
        panels.append(view.panel(marks, ("", ""), title, columns=2))
    return draw(with_clear_labels(Chart(panels, HEIGHT, columns=2)))


def projection(model: Perceptron, x: ArrayLike) -> Figure:
    """The point `x`, its projection on w, and its signed distance from the line, z / ‖w‖."""
    point, w = _as_point(x), _with_line(model).weights
    direction, foot = w / np.hypot(*w), _foot(model, point)
    length, distance = (m.net_input(point) / np.hypot(*w) + 0.0 for m in (Perceptron(w, 0), model))
    end = length * direction
    view = view_of(np.array([ORIGIN, point, foot, end, w]), 0.2, WIDE, equal=True)
    # The label of w goes on the side that faces away from x.
    side = 1 if w[0] * point[1] >= w[1] * point[0] else -1
    along, across = minus(f"projection = {length:.3g}"), minus(f"signed distance = {distance:.3g}")
    label = model.predict(point[None])
    dot = examples(point[None], label)[label[0]]
    dot.name = ""
    marks = [
        *regions(view, model),
        Line([point, end], colour=MUTED, dash=DASHED, width=1),
        Line([ORIGIN, end], colour=PURPLE, width=7, opacity=0.45, name=along),
        *_vector(ORIGIN, w, "w", -side),
        Line([foot, point], colour=GREEN, width=2.5, name=across),
        *_square_corner(foot, point, side * np.array([-w[1], w[0]]), view.high[1] - view.low[1]),
        dot,
        beside(point, (w if distance >= 0 else -w), "x", INK, gap=9),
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


def _signed_rate(before: Perceptron, after: Perceptron, point: Floats) -> float:
    """The multiple of the example that was added to the weights. Zero if nothing changed."""
    change = after.weights - before.weights
    rate = change @ point / (point @ point) if point.any() else after.bias - before.bias
    if not np.allclose(change, rate * point, atol=1e-9 * abs(before.weights).max()):
        raise ValueError("An update moves the weights by a multiple of x, and these did not.")
    if not rate and after.bias != before.bias:
        raise ValueError("An update moves the weights as well as the bias, and this one did not.")
    if rate and (rate > 0) == (output := before.predict(point)):
        raise ValueError(
            f"`before` outputs {output} on x, so the rule either leaves it alone or "
            f"{('adds', 'subtracts')[output]} x. But `after` {('subtracts', 'adds')[output]} x."
        )
    return float(rate)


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
    label = beside(tail + span / 2, side * np.array([-dy, dx]), text, colour)
    return [Arrow([tail, tip], colour=colour), label]


def _square_corner(foot: Floats, point: Floats, along: Floats, height: float) -> list[Mark]:
    """The sign for a right angle at `foot`, if there is room for it."""
    size, length = height / 25, np.hypot(*point - foot)
    if length < 2 * size:
        return []
    up, across = size * (point - foot) / length, size * along / np.hypot(*along)
    return [Line([foot + up, foot + up + across, foot + across], colour=MUTED, width=1)]
