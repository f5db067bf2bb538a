"""What a hidden layer does: its lines among the inputs, and where it moves the examples."""

from collections.abc import Callable, Sequence
from itertools import cycle, pairwise, product
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from .. import Perceptron
from ..inputs import Floats
from .checks import plane_examples
from .layout import Chart
from .marks import Dots, Label, Line, Mark, Region
from .output import Figure, draw
from .style import CLASS_COLOURS, SERIES, WIDTH
from .view import AXES, cut, examples, regions, view_of

Forward = Callable[..., tuple[Floats, Floats]]
GRID, SUBSCRIPTS = 33, str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def hidden_layer(forward: Forward, networks: Sequence[Any], X: ArrayLike, y: ArrayLike) -> Figure:
    """The last of `networks`: its output over the plane, and the examples by their hidden outputs.

    Each network is `(W, b, v, c)`, and `forward(X, W, b, v, c)` gives its hidden outputs and its
    probabilities of class 1. A trail follows each example through the earlier networks.
    """
    (rows, labels), (W, b, v, c) = plane_examples(X, y), networks[-1]
    steps = (np.linspace(0, 1, 14) ** 2 * (len(networks) - 1)).astype(int)
    trails, lines = zip(*(hidden_plane(forward, rows, *networks[n]) for n in steps), strict=True)
    room = 0.4 if (is_gate := np.isin(rows, (0, 1)).all()) else 0.1
    plane, space = (view_of(np.vstack(seen), room, 1, equal=True) for seen in ([rows], trails))
    grid = np.dstack(np.meshgrid(*np.linspace(plane.low, plane.high, GRID).T, indexing="ij"))
    p = forward(grid.reshape(-1, 2), W, b, v, c)[1].reshape(GRID, GRID)
    left: list[Mark] = []
    for label, level in product((0, 1), (0.55, 0.65, 0.75, 0.85, 0.95)):
        if len(outline := _outline((p if label else 1 - p) - level, grid)):
            left.append(Region(outline, colour=CLASS_COLOURS[label], opacity=0.07))
    for n, (colour, dash) in zip(range(len(b)), cycle(SERIES[1:])):
        ends, name = cut(plane.corners, Perceptron(W[n], b[n]))[2], f"h{n + 1}"
        left.append(Line(ends, colour=colour, dash=dash, name=name.translate(SUBSCRIPTS)))
    right = regions(space, Perceptron(lines[-1][:2], lines[-1][2]), small=True)
    for trail, label in zip(np.stack(trails, axis=1), labels, strict=True):
        right.append(Line(trail, colour=CLASS_COLOURS[label], width=0.8, opacity=0.35))
    wrong = (forward(rows, W, b, v, c)[1] > 0.5) != labels
    for marks, places in ((left, rows), (right, trails[-1])):
        marks += examples(places, labels, scale=0.9)
        if wrong.any():
            marks.append(Dots(places[wrong], radius=6.5, inside="none", name="wrong"))
        for at, x in zip(places, rows, strict=True) if is_gate else ():
            marks.append(Label(at, text=f"{x[0]:g}{x[1]:g}", shift=tuple((2 * x - 1) * (18, 6))))
    axes = ("h₁", "h₂" if len(b) == 2 else "the other neurons")
    panels = [plane.panel(left, AXES, columns=2), space.panel(right, axes, columns=2)]
    return draw(Chart(panels, WIDTH / 2, columns=2))


def hidden_plane(forward: Forward, X: Floats, *network: Any) -> tuple[Floats, Floats]:
    """Each example's hidden outputs, and the weights and bias of the output neuron's line.

    With more than two hidden neurons, we look along the boundary, so that it appears as a line.
    """
    (W, b, v, c), (H, p) = network, forward(X, *network)
    from_sums, _ = forward(X @ W.T + b, np.eye(len(b)), 0 * b, v, c)
    if not np.allclose(from_sums, H) or ((H @ v + c) * (p - 0.5) < -1e-9).any():
        raise ValueError("The lines need finite net inputs, X @ W.T + b and H @ v + c.")
    if len(v) == 2:
        return H, np.append(v, c)
    lowest, size = v[1:].clip(max=0).sum(), abs(v[1:]).sum() or 1  # Of the others' weighted sum.
    return np.c_[H[:, 0], (H[:, 1:] @ v[1:] - lowest) / size], np.array([v[0], size, c + lowest])


def _outline(values: Floats, grid: Floats) -> Floats:
    """One polygon round the part of the grid where the values are positive, by marching squares."""
    values = np.pad(values, 1, constant_values=-1)  # A negative border closes every loop.
    grid = np.pad(grid, ((1, 1), (1, 1), (0, 0)), "edge")
    following = {}  # From each edge that the outline crosses, inner end first, to the next.
    for i, j in np.argwhere(np.ptp(sliding_window_view(np.sign(values), (2, 2)), axis=(2, 3))):
        sides = pairwise([(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1), (i, j)])
        crossed = [(a, b) for a, b in sides if (values[a] > 0) != (values[b] > 0)]
        for edge, after in pairwise(crossed + crossed[:1]):
            if values[edge[0]] > 0:
                following[edge] = after[::-1]
    points: list[Floats] = []
    while following:
        loop, edge = [], next(iter(following))
        while edge in following:
            (a, b), edge = edge, following.pop(edge)
            loop.append(grid[a] + (grid[b] - grid[a]) * values[a] / (values[a] - values[b]))
        points += [*loop, loop[0], *points[:1]]  # The way to a loop and back encloses nothing.
    return np.array(points)
