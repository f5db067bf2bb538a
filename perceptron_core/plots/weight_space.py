"""A run of a neuron with no bias, seen twice: as a line among the data, and as a moving point."""

from itertools import pairwise
from string import ascii_uppercase

import numpy as np
from numpy.typing import ArrayLike

from .. import Perceptron
from ..inputs import Floats, as_numbers
from .checks import plane_examples
from .layout import Chart
from .marks import Arrow, Dots, Label, Line, Mark, Region
from .output import Figure, draw
from .style import CLASS_COLOURS, GREEN
from .view import AXES, View, cut, examples, regions, rings, unstack, view_of

MOST_EXAMPLES = 8


def weight_space(X: ArrayLike, y: ArrayLike, path: ArrayLike) -> Figure:
    """The data with the last line, beside the weights' `path`: a row `(w₁, w₂)` for each step.

    The neuron has no bias. Each example allows a half-plane of weights, whose edge is drawn with
    a tint on the allowed side. The weights that every example allows are green.
    """
    rows, labels = plane_examples(X, y)
    steps = as_numbers(path, "path")
    if len(rows) > MOST_EXAMPLES:
        raise ValueError(f"Cannot draw {len(rows)} half-planes: give {MOST_EXAMPLES} at most.")
    if steps.ndim != 2 or steps.shape[1] != 2 or not len(steps):
        raise ValueError("path needs a row of two weights for each step, as in [[0, 0], [2, 1]].")

    data, model = view_of(np.vstack([rows, -rows]), 0.22, 1, equal=True), Perceptron(steps[-1], 0)
    drawn, spots = unstack(data, rows, labels, [model], columns=2)
    left = [*regions(data, model), *examples(drawn, labels), *rings(model, drawn, labels), *spots]
    for row, letter in zip(drawn, ascii_uppercase, strict=False):
        above = model.net_input(row) * model.weights[1] >= 0  # So that it is clear of the line.
        left.append(Label(row, text=letter, shift=(0, 11 if above else -12), bold=True))

    space = view_of(np.vstack([steps, [0, 0]]), 0.25, 1, equal=True)
    cone = space.corners
    right: list[Mark] = []
    for row, label, letter in zip(rows, labels, ascii_uppercase, strict=False):
        signed = (2 * label - 1) * row
        if len(cone):
            cone = cut(cone, Perceptron(signed, 0))[1]
        if signed.any():
            right += _half_plane(space, signed, letter, CLASS_COLOURS[label])
    if _has_area(cone, space):
        right.insert(0, Region(cone, colour=GREEN, opacity=0.35, name="solutions"))
    right += [Arrow([tail, tip], width=1) for tail, tip in pairwise(steps) if (tail != tip).any()]
    right.append(Dots(steps[-1], radius=2.8, name="last weights"))

    panels = [
        data.panel(left, AXES, "The data", columns=2),
        space.panel(right, ("w₁", "w₂"), "Weight space", columns=2),
    ]
    return draw(Chart(panels, 180, columns=2))


def _half_plane(view: View, signed: Floats, letter: str, colour: str) -> list[Mark]:
    """The edge of the weights that get one example right, with a tint and a letter on that side."""
    inward, width = signed / np.hypot(*signed), view.high[0] - view.low[0]
    _, allowed, edge = cut(view.corners, Perceptron(inward, 0))
    fringe = cut(allowed, Perceptron(inward, -0.04 * width))[0]
    far_end, border = max(edge, key=np.linalg.norm), 0.06 * width
    place = np.clip(0.9 * far_end + border * inward, view.low + border, view.high - border)
    return [
        Region(fringe, colour=colour, opacity=0.2),
        Line(edge, colour=colour, width=1),
        Label(place, text=letter, colour=colour, bold=True),
    ]


def _has_area(corners: Floats, view: View) -> bool:
    """Half-planes that do not overlap can still leave a sliver, through rounding."""
    x, y = (corners / view.high).T
    return bool(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) > 1e-9)
