"""Points and decision boundaries in the plane."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from .. import Perceptron, Run
from ..inputs import as_count
from ..run import as_run
from ..tables import minus
from .checks import as_named, plane_examples, plane_model
from .layout import Chart
from .marks import Arrow, Label, Line, Mark, Panel
from .output import Figure, draw
from .style import LETTERS, SERIES, WIDTH, wrap
from .view import (
    AXES,
    CLASSES,
    HEIGHT,
    WIDE,
    Names,
    View,
    cut,
    examples,
    regions,
    rings,
    unstack,
    view_of,
)

Scene = tuple[Perceptron | None, ArrayLike, ArrayLike]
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
    """Labelled points with two features, and the model's line and regions if there is a model.

    With `weight_vector` both axes have the same scale, so that w is at right angles to the line.
    Equal examples that would hide each other are spread around their spot.
    """
    view, panel = _scene(model, X, y, axes, classes, equal=weight_vector)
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
    models = as_named(models, "models", "run.model")
    view, panel = _scene(None, X, y, axes, classes, others=list(models.values()))
    drawn: list[Mark] = []
    for (name, model), (colour, dash) in zip(models.items(), cycle(SERIES)):
        ends = cut(view.corners, model)[2]
        label = name if len(ends) else f"{name} (no line in view)"
        drawn.append(Line(ends, colour=colour, dash=dash, name=label))
    panel.marks = drawn + panel.marks  # No line hides a point.
    return draw(Chart([panel], HEIGHT))


def panels(scenes: Mapping[str, Scene], *, columns: int = 2) -> Figure:
    """A grid of small plots, from titles and their `(model, X, y)`. A model may be None."""
    return _grid(as_named(scenes, "scenes", "(model, X, y)"), as_count(columns, "columns"))


def updates(run: Run, X: ArrayLike, y: ArrayLike, *, first: int = 12) -> Figure:
    """The boundary after each of the run's `first` updates, titled with the example it corrected.

    If the run made more updates than that, the figure says so.
    """
    rows, _ = plane_examples(X, y)
    if len(rows) != len(as_run(run).y):
        raise ValueError(f"X has {len(rows)} rows, but the run was trained on {len(run.y)}.")
    scenes = {
        f"{number}: ({', '.join(f'{x:.3g}' for x in rows[update.row])})": (update.after, X, y)
        for number, update in enumerate(run.updates[: as_count(first, "first")], start=1)
    }
    note = f"The first {first} of {run.mistakes:,} updates" if first < run.mistakes else ""
    return _grid(scenes or {"No updates": (run.model, X, y)}, 4, note)


def _grid(scenes: Mapping[str, Scene], columns: int, note: str = "") -> Figure:
    if len(scenes) > MOST_PANELS:
        raise ValueError(f"Cannot draw {len(scenes)} panels: give from 1 to {MOST_PANELS}.")
    grid = []
    for title, scene in scenes.items():
        if not isinstance(scene, Sequence) or len(scene) != 3:
            raise ValueError(f"The panel {title!r} needs three things: (model, X, y).")
        _, panel = _scene(*scene, ("", ""), CLASSES, columns)
        panel.title = wrap(minus(title), max(LETTERS // columns, 4))
        if columns > 2:
            panel.x.ticks, panel.y.ticks, panel.frame = (), (), "box"
        grid.append(panel)
    return draw(Chart(grid, min(HEIGHT, WIDTH / columns), columns, note))


def _scene(
    model: Perceptron | None,
    X: ArrayLike,
    y: ArrayLike,
    axes: Names,
    classes: Names,
    columns: int = 1,
    equal: bool = False,
    others: Sequence[Perceptron] = (),
) -> tuple[View, Panel]:
    rows, labels = plane_examples(X, y)
    view = view_of(rows, 0.4 if len(rows) <= 12 else 0.1, WIDE if columns == 1 else 1, equal=equal)
    scale = {1: 1, 2: 0.9, 3: 0.85}.get(columns, 0.7)
    models = [plane_model(each) for each in (others if model is None else [model])]
    drawn, spots = unstack(view, rows, labels, models, columns)
    marks = examples(drawn, labels, classes, scale)
    if model is not None:
        below = regions(view, model, small=columns > 2)
        marks = below + marks + rings(model, drawn, labels, scale)
    panel = view.panel(marks + spots, axes, columns=columns)
    if np.isin(rows, (0, 1)).all():
        for axis in (panel.x, panel.y):
            axis.ticks = [
                (bit, str(bit)) for bit in (0, 1) if axis.limits[0] < bit < axis.limits[1]
            ]
    return view, panel


def _weight_vector(view: View, model: Perceptron) -> list[Mark]:
    """An arrow in the direction of w, from mid-line."""
    ends = cut(view.corners, model)[2]
    if not len(ends):
        return []
    tail = ends.mean(axis=0)
    arrow = model.weights / np.hypot(*model.weights / (view.high - view.low)) / 5
    # Near the edge it is shortened, so that it and its label stay in view.
    room = np.where(arrow > 0, view.high - tail, tail - view.low)
    arrow *= min(1, *(room[arrow != 0] / abs(1.45 * arrow[arrow != 0])))
    return [Arrow([tail, tail + arrow]), Label(tail + 1.25 * arrow, text="w", bold=True)]
