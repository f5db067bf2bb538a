"""Wiring diagrams."""

from collections.abc import Mapping

import numpy as np

from .. import Perceptron
from ..tables import minus, plain
from .checks import as_named, plane_model
from .layout import Chart
from .marks import Arrow, Axis, Boxes, Label, Line, Mark, Panel, Region, pairs
from .output import Figure, draw
from .style import BLUE, GREEN, MUTED, ORANGE, PAPER, WIDTH, text_width

Point = tuple[float, float]
RADIUS = 0.62


def neuron() -> Figure:
    """The parts of a perceptron with three inputs."""
    total, step, output, bias = (4.1, 2.2), (6.9, 2.2), (9.2, 2.2), (4.1, 4.3)
    marks = []
    for digit, height in zip("₁₂₃", (3.7, 2.2, 0.7), strict=True):
        marks += _node((0.8, height), f"x{digit}") + _wire((0.8, height), total, f"w{digit}")
    marks += _node(total, "sum", GREEN) + _node(step, "step", GREEN)
    marks += _node(output, "ŷ") + _node(bias, "b")
    return _sheet(marks + _wire(bias, total) + _wire(total, step, "z") + _wire(step, output))


def network(hidden: Mapping[str, Perceptron], output: Mapping[str, Perceptron]) -> Figure:
    """Two inputs, two named hidden neurons and one named output, with every weight and bias.

    A wire is orange if its weight is positive, and blue if it is negative.
    """
    hidden, output = as_named(hidden, "hidden", "model"), as_named(output, "output", "model")
    if (len(hidden), len(output)) != (2, 1):
        raise ValueError("Give two hidden neurons and one output neuron.")
    sources: list[Point] = [(0.8, 3.8), (0.8, 1.2)]
    marks = _node(sources[0], "x₁") + _node(sources[1], "x₂")
    for layer, places in ((hidden, [(5.0, 3.8), (5.0, 1.2)]), (output, [(9.0, 2.5)])):
        for (x, y), (name, model) in zip(places, layer.items(), strict=True):
            bias = minus(f"b = {plain(plane_model(model).bias)}")
            marks += [
                *_node((x, y), name, GREEN),
                Label((x, y + (0.95 if y > 3 else -0.95)), text=bias),
            ]
            for source, weight in zip(sources, model.weights, strict=True):
                colour = ORANGE if weight > 0 else BLUE if weight < 0 else MUTED
                marks += _wire(source, (x, y), minus(plain(weight)), 0.32, colour)
        sources = places
    return _sheet(marks)


def _sheet(marks: list[Mark]) -> Figure:
    marks.sort(key=lambda mark: isinstance(mark, Boxes | Label))  # No wire runs over a number.
    panel = Panel(Axis((0, 10)), Axis((0, 5)), marks, frame="none", equal=True)
    return draw(Chart([panel], WIDTH / 2))


def _node(place: Point, name: str, colour: str = MUTED) -> list[Mark]:
    turn = np.linspace(0, 2 * np.pi, 41)
    rim = place + RADIUS * pairs(np.cos(turn), np.sin(turn))
    return [Region(rim, colour=colour), Line(rim, colour=colour, width=1), Label(place, text=name)]


def _wire(
    start: Point, end: Point, label: str = "", along: float = 0.47, colour: str = MUTED
) -> list[Mark]:
    span = np.subtract(end, start)
    edge = span / np.linalg.norm(span) * RADIUS
    arrow = Arrow([start + edge, end - 1.1 * edge], colour=colour, width=1)
    if not label:
        return [arrow]
    place, size = start + along * span, np.array([text_width(label) + 3, 14]) * 10 / WIDTH
    return [arrow, Boxes(place, size=size, colour=PAPER), Label(place, text=label)]
