"""The picture of a hidden layer, against the network's own arithmetic."""

import numpy as np
import pytest
from gallery import XOR_NETWORK, chart_of, forward
from matplotlib.path import Path

from perceptron_core import gate, plots, ring
from perceptron_core.plots.hidden import hidden_plane
from perceptron_core.plots.marks import Region
from perceptron_core.plots.style import ORANGE

# Three lines enclose class 0, so class 1's region has a hole.
TRIANGLE = np.array([[0, 4], [3.5, -2], [-3.5, -2]]), np.full(3, -4), np.full(3, 8), -4


@pytest.mark.parametrize(("network", "data"), [(XOR_NETWORK, gate("XOR")), (TRIANGLE, ring())])
def test_the_tint_deepens_with_the_output(network, data):
    panel = chart_of(plots.hidden_layer, forward, [network], *data).panels[0]
    points = np.random.default_rng(0).uniform(*np.c_[panel.x.limits, panel.y.limits], (500, 2))
    layers = sum(
        Path(mark.points).contains_points(points) * (1 if mark.colour == ORANGE else -1)
        for mark in panel.marks
        if isinstance(mark, Region)
    )
    errors = abs(layers - np.round(10 * forward(points, *network)[1] - 5))
    assert errors.max() <= 1 and errors.mean() < 0.15


@pytest.mark.parametrize("neurons", [1, 2, 3, 7])
def test_the_second_planes_line_gives_the_output_neurons_net_input(neurons):
    rng, (X, _) = np.random.default_rng(neurons), ring()
    W, (b, v), c = rng.normal(size=(neurons, 2)), rng.normal(size=(2, neurons)), 0.3
    places, line = hidden_plane(forward, X, W, b, v, c)
    assert places @ line[:2] + line[2] == pytest.approx(forward(X, W, b, v, c)[0] @ v + c)
    assert 0 <= places.min() < places.max() <= 1
