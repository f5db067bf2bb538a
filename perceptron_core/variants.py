"""Two better answers than the last weights, for data that no line separates."""

from collections.abc import Iterator

import numpy as np

from ._arithmetic import exact_total, rounding_error, signed_rows
from .inputs import Floats, Ints, as_count
from .perceptron import Perceptron
from .run import Run, as_run

BLOCK = 256  # Neurons scored at once, and rows that they are scored on at once.


def averaged(run: Run) -> Perceptron:
    """The mean of the weights and bias after every row visited, whether it moved them or not."""
    totals = [exact_total(visits, neurons) for neurons, visits in _blocks(as_run(run))]
    visited = int(run._history.visits().sum())
    *w, b = (sum(parts) / visited for parts in zip(*totals, strict=True))
    return Perceptron(np.array(w, dtype=float), float(b), run.model.fire_at_zero)


def pocket(run: Run, *, most_rows: int | None = None) -> Perceptron:
    """The neuron with the best training accuracy of all that the run held; the first if tied.

    Every neuron is tried on some of the rows, so the time grows as updates × rows.

    Args:
        run: What `train` returned.
        most_rows: Judge by at most this many training rows, to save time on a large table. They
            are a random sample, always the same one, in which each class has its share. Left
            out, all rows count.

    Examples:
        >>> from perceptron_core import gate, train
        >>> X, y = gate("AND")
        >>> pocket(train(X, y, max_epochs=1)).accuracy(X, y)
        0.75
    """
    X, y = as_run(run).X, run.y
    if most_rows is not None:
        rows = sample_rows(y, as_count(most_rows, "most_rows", least=2))
        X, y = X[rows], y[rows]
    signed = signed_rows(X, y)
    largest = np.abs(signed).max()
    best, fewest, tried = run.model, len(y) + 1, set()
    for neurons, _ in _blocks(run):
        earlier = best
        for (*w, b), at_least in _contenders(neurons, signed, largest, fewest):
            if at_least < fewest and (*w, b) not in tried:
                tried.add((*w, b))
                model = Perceptron(w, b, run.model.fire_at_zero)
                if (wrong := np.count_nonzero(model.predict(X) != y)) < fewest:
                    best, fewest = model, int(wrong)
        if best is not earlier:  # The rows that the best finds hardest rule others out soonest.
            signed = signed[np.argsort(signed @ [*best.weights, best.bias])]
    return best


def sample_rows(y: Ints, most: int) -> Ints:
    """The numbers of at most `most` random rows. Each class has its share, and at least one."""
    shuffled = np.random.default_rng(0).permutation(len(y))
    by_class = shuffled[np.argsort(y[shuffled], kind="stable")]
    return by_class[np.linspace(0, len(y) - 1, min(most, len(y))).round().astype(int)]


def _contenders(
    neurons: Floats, signed: Floats, largest: float, fewest: int
) -> Iterator[tuple[list[float], int]]:
    """The neurons that get under `fewest` rows clearly wrong, each with that count."""
    wrong = np.zeros(len(neurons), dtype=np.int64)
    tolerance = rounding_error(largest * np.abs(neurons).sum(axis=1).max(), neurons.shape[1])
    for first in range(0, len(signed), BLOCK):
        wrong += (signed[first : first + BLOCK] @ neurons.T < -tolerance).sum(
            axis=0, dtype=np.int16
        )
        neurons, wrong = neurons[wrong < fewest], wrong[wrong < fewest]
        if not len(neurons):
            break
    return zip(neurons.tolist(), wrong.tolist(), strict=True)


def _blocks(run: Run) -> Iterator[tuple[Floats, Floats]]:
    """The run's trail in pieces: a row `(w, b)` for each neuron, and its visits."""
    history = run._history
    weights, biases, visits = history.weights, history.biases, history.visits()
    for first in range(0, len(visits), BLOCK):
        part = slice(first, first + BLOCK)
        yield np.column_stack([weights[part], biases[part]]), visits[part].astype(float)
