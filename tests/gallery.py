"""One call of every plot, and the awkward cases, for the tests of both painters."""

import numpy as np

from perceptron_core import Perceptron, blobs, gate, plots, train

X, y = gate("AND")
RUN, LINE = train(X, y), Perceptron([1, 1], -1.5)
CLOUD = blobs(60, seed=1)
STEPS = np.arange(1, 9)
LONG = "a very long name for a column, from $5 to $10 <b>each</b>"
PICTURES = np.sin(np.arange(640).reshape(10, 64) ** 1.1)

# OR and NAND, and then AND, with sigmoids.
XOR_NETWORK = np.array([[8, 8], [-8, -8]]), np.array([-4, 12]), np.array([8, 8]), -12


def forward(X, W, b, v, c):
    H = 1 / (1 + np.exp(-(X @ W.T + b)))
    return H, 1 / (1 + np.exp(-(H @ v + c)))


GALLERY = {
    "boundary": lambda: plots.boundary(Perceptron([1, 2], -1.5), X, y, weight_vector=True),
    "boundary, unlike scales": lambda: plots.boundary(
        Perceptron([0, 0], 1), CLOUD[0] * [1e6, 1e-4], CLOUD[1], axes=(LONG, LONG)
    ),
    "lines": lambda: plots.lines({"found": RUN.model, "widest margin": LINE}, X, y),
    "panels": lambda: plots.panels({"AND": (LINE, X, y), "cloud": (None, *CLOUD)}),
    "updates": lambda: plots.updates(RUN, X, y),
    "one_update": lambda: plots.one_update(Perceptron([2, -1], -1), Perceptron([3, 1], 0), [1, 2]),
    "one_update, subtracting": lambda: plots.one_update(
        Perceptron([1, 2], 1), Perceptron([-1, 1], 0), [2, 1]
    ),
    "one_update, small": lambda: plots.one_update(
        Perceptron([-1, 1], 0), Perceptron([-0.8, 1.1], 0.1), [2, 1]
    ),
    "one_update, correct": lambda: plots.one_update(LINE, LINE, [2, 1]),
    "updates, cut short": lambda: plots.updates(train(*gate("XOR")), *gate("XOR"), first=4),
    "projection": lambda: plots.projection(Perceptron([2, 1], -2), [1, 3]),
    "margin": lambda: plots.margin(LINE, X, y),
    "weight_space": lambda: plots.weight_space(
        [[2, 1], [-1, 2]], [1, 0], [[0, 0], [2, 1], [3, -1]]
    ),
    "weights": lambda: plots.weights({"a": [2, -1, 0], "b": [1, -0.125, 3]}, ["w₁", LONG, "b"]),
    "curves": lambda: plots.curves(
        STEPS, {"up": STEPS**2, LONG: np.where(STEPS == 4, np.nan, 9)}, axes=("step", "loss")
    ),
    "curves, log": lambda: plots.curves(
        STEPS / 50, {"bound": 1e5 / STEPS**3, "seen": 8 - STEPS}, axes=("γ", "mistakes"), log=True
    ),
    "history": lambda: plots.history(RUN),
    "spread": lambda: plots.spread({"last": [0.6, 0.8, 0.7], "averaged": [0.85]}, chance=0.5),
    "step_function": plots.step_function,
    "neuron": plots.neuron,
    "network": lambda: plots.network({"OR": LINE, "NAND": RUN.model}, {"AND": LINE}),
    "hidden_layer": lambda: plots.hidden_layer(
        forward, [[part * size for part in XOR_NETWORK] for size in (0.1, 0.3, 1)], *gate("XOR")
    ),
    "images": lambda: plots.images(abs(PICTURES[:7]), [f"{n} read as 8" for n in range(7)]),
    "images, signed": lambda: plots.images(PICTURES, range(10), signed=True),
}


def chart_of(plot, *args, **options):
    with plots.recording() as charts:
        plot(*args, **options)
    (chart,) = charts
    return chart
