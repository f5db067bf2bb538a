"""Wiring diagrams."""

from collections.abc import Mapping

import numpy as np

from .. import Perceptron
from ..tables import minus, plain
from .marks import Arrow, Axis, Chart, Label, Line, Mark, Panel, pairs
from .output import Figure, draw
from .style import MUTED

Point = tuple[float, float]
RADIUS = 0.55


def neuron() -> Figure:
    """The parts of a perceptron with three inputs."""
    total, step, output, bias = (4.2, 2.2), (6.8, 2.2), (9.2, 2.2), (4.2, 4.3)
    marks = []
    for digit, height in zip("₁₂₃", (3.7, 2.2, 0.7), strict=True):
        marks += _node((0.8, height), f"x{digit}") + _wire((0.8, height), total, f"w{digit}")
    for place, name in ((total, "sum"), (step, "step"), (output, "ŷ"), (bias, "b")):
        marks += _node(place, name)
    return _sheet(marks + _wire(bias, total) + _wire(total, step, "z") + _wire(step, output))


def network(hidden: Mapping[str, Perceptron], output: Mapping[str, Perceptron]) -> Figure:
    """Two inputs, two named hidden neurons and one named output, with every weight and bias."""
    sizes = {len(model.weights) for model in (*hidden.values(), *output.values())}
    if (len(hidden), len(output), sizes) != (2, 1, {2}):
        raise ValueError("Give two hidden neurons and one output neuron, each with two weights.")
    sources: list[Point] = [(0.8, 3.8), (0.8, 1.2)]
    marks = _node(sources[0], "x₁") + _node(sources[1], "x₂")
    for layer, places in ((hidden, [(5.0, 3.8), (5.0, 1.2)]), (output, [(9.0, 2.5)])):
        for (x, y), (name, model) in zip(places, layer.items(), strict=True):
            bias = minus(f"b = {plain(model.bias)}")
            marks += [*_node((x, y), name), Label((x, y + (0.9 if y > 3 else -0.95)), text=bias)]
            for source, weight in zip(sources, model.weights, strict=True):
                marks += _wire(source, (x, y), minus(plain(weight)), along=0.32)
        sources = places
    return _sheet(marks)


def _sheet(marks: list[Mark]) -> Figure:
    marks.sort(key=lambda mark: isinstance(mark, Label))  # No wire runs over a number.
    return draw(Chart([Panel(Axis((0, 10)), Axis((0, 5)), marks, frame="none", equal=True)], 162))


def _node(place: Point, name: str) -> list[Mark]:
    turn = np.linspace(0, 2 * np.pi, 41)
    outline = Line(place + RADIUS * pairs(np.cos(turn), np.sin(turn)), width=1)
    return [outline, Label(place, text=str(name), size=10 if len(str(name)) < 4 else 9)]


def _wire(start: Point, end: Point, label: str = "", along: float = 0.47) -> list[Mark]:
    span = np.subtract(end, start)
    edge = span / np.linalg.norm(span) * RADIUS
    arrow = Arrow([start + edge, end - edge], colour=MUTED, width=1)
    return [arrow, Label(start + along * span, text=label, backed=True)] if label else [arrow]
