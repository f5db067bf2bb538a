"""Points and decision boundaries in the plane."""

import math
from collections.abc import Mapping
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from .. import Perceptron, Run
from ..inputs import as_count
from ..tables import minus
from .marks import Arrow, Chart, Label, Line, Mark, Panel
from .output import Figure, draw
from .style import LETTERS, SERIES, WIDTH, text_height, wrap
from .view import (
    AXES,
    CLASSES,
    HEIGHT,
    WIDE,
    Names,
    View,
    cut,
    examples,
    plane_examples,
    plane_model,
    regions,
    rings,
    view_of,
)

MOST_PANELS = 36


def boundary(
    model: Perceptron | None,
    X: ArrayLike,
    y: ArrayLike,
    *,
    axes: Names = AXES,
    classes: Names = CLASSES,
    weight_vector: bool = False,
) -> Figure:
    """Labelled points with two features, and the model's line and regions if there is a model."""
    view, panel = _scene(model, X, y, axes, classes)
    if weight_vector and model is not None:
        panel.marks += _weight_vector(view, model)
    return draw(Chart([panel], HEIGHT))


def lines(
    models: Mapping[str, Perceptron],
    X: ArrayLike,
    y: ArrayLike,
    *,
    axes: Names = AXES,
    classes: Names = CLASSES,
) -> Figure:
    """Several named boundaries over the same points."""
    view, panel = _scene(None, X, y, axes, classes)
    drawn: list[Mark] = []
    for (name, model), (colour, dash) in zip(models.items(), cycle(SERIES)):
        ends = cut(view.corners, plane_model(model))[2]
        label = name if len(ends) else f"{name} (no line in view)"
        drawn.append(Line(ends, colour=colour, dash=dash, name=label))
    panel.marks = drawn + panel.marks  # No line hides a point.
    return draw(Chart([panel], HEIGHT))


def panels(
    scenes: Mapping[str, tuple[Perceptron | None, ArrayLike, ArrayLike]], *, columns: int = 2
) -> Figure:
    """A grid of small plots, from titles and their `(model, X, y)`. A model may be None."""
    if not 0 < len(scenes) <= MOST_PANELS:
        raise ValueError(f"Cannot draw {len(scenes)} panels: give from 1 to {MOST_PANELS}.")
    columns, grid = as_count(columns, "columns"), []
    for title, (model, X, y) in scenes.items():
        _, panel = _scene(model, X, y, ("", ""), CLASSES, columns)
        panel.title = wrap(minus(str(title)), max(LETTERS // columns, 4))
        if columns > 2:
            panel.x.ticks, panel.y.ticks, panel.frame = (), (), "box"
        grid.append(panel)
    row = WIDTH / columns / (WIDE if columns == 1 else 1) + max(text_height(p.title) for p in grid)
    return draw(Chart(grid, math.ceil(len(grid) / columns) * (row + 2), columns))


def updates(run: Run, X: ArrayLike, y: ArrayLike, *, first: int = 12) -> Figure:
    """The boundary after each of the run's `first` updates, titled with the row it corrected."""
    rows, _ = plane_examples(X, y)
    scenes = {
        f"{number}: ({', '.join(f'{x:.3g}' for x in rows[update.row])})": (update.after, X, y)
        for number, update in enumerate(run.updates[:first], start=1)
    }
    return panels(scenes or {"No updates": (run.model, X, y)}, columns=4)


def _scene(
    model: Perceptron | None,
    X: ArrayLike,
    y: ArrayLike,
    axes: Names,
    classes: Names,
    columns: int = 1,
) -> tuple[View, Panel]:
    rows, labels = plane_examples(X, y)
    view = view_of(rows, 0.4 if len(rows) <= 12 else 0.1, WIDE if columns == 1 else 1)
    scale = 0.74 if columns > 2 else 1
    marks = examples(rows, labels, classes, scale)
    if model is not None:
        below = regions(view, plane_model(model), small=columns > 2)
        marks = below + marks + rings(model, rows, labels, scale)
    panel = view.panel(marks, axes, columns=columns)
    if np.isin(rows, (0, 1)).all():
        for axis in (panel.x, panel.y):
            axis.ticks = [
                (bit, str(bit)) for bit in (0, 1) if axis.limits[0] < bit < axis.limits[1]
            ]
    return view, panel


def _weight_vector(view: View, model: Perceptron) -> list[Mark]:
    """An arrow in the direction of w, from mid-line. It looks square-on only on equal scales."""
    ends = cut(view.corners, model)[2]
    if not len(ends):
        return []
    tail = ends.mean(axis=0)
    arrow = model.weights / np.hypot(*model.weights / (view.high - view.low)) / 5
    # Near the edge it is shortened, so that it and its label stay in view.
    room = np.where(arrow > 0, view.high - tail, tail - view.low)
    arrow *= min(1, *(room[arrow != 0] / abs(1.3 * arrow[arrow != 0])))
    return [Arrow([tail, tail + arrow]), Label(tail + 1.2 * arrow, text="w", bold=True)]
