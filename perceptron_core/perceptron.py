"""The perceptron: one neuron, and the rule that trains it.

Functions named `as_...` only check the input. `run.py` describes what `train` returns.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arithmetic import Rounding, settle_ties
from ._history import History
from ._immutable import Immutable
from .inputs import (
    Floats,
    Ints,
    as_count,
    as_examples,
    as_flag,
    as_number,
    as_rate,
    as_rows,
    as_weights,
)
from .run import Run


def step(z: Any, fire_at_zero: bool) -> Any:
    """The activation: whether the neuron fires at the net input `z`."""
    return z >= 0 if fire_at_zero else z > 0


class Perceptron(Immutable):
    """A neuron that outputs 1 when `weights @ x + bias` is above zero. It is immutable.

    Attributes:
        weights: One number per feature, kept as a read-only array.
        bias: The number added to the weighted sum.
        fire_at_zero: The tie rule: whether a net input of exactly zero gives 1.

    Examples:
        >>> Perceptron([2, -1], -1).predict([[1, 0], [0, 1]]).tolist()
        [1, 0]
    """

    def __init__(self, weights: ArrayLike, bias: float, fire_at_zero: bool = False) -> None:
        self.weights = as_weights(weights)
        self.bias = as_number(bias, "bias")
        self.fire_at_zero = as_flag(fire_at_zero, "fire_at_zero")

    @np.errstate(over="ignore", invalid="ignore")  # `settle_ties` reports an overflow.
    def net_input(self, X: ArrayLike) -> Floats:
        """The weighted sum plus the bias: an array for a table of rows, a number for one row."""
        w, b = self.weights, self.bias
        X = as_rows(X, features=len(w))
        return settle_ties(X @ w + b, X, w, b)

    def predict(self, X: ArrayLike) -> Ints:
        """1 where the neuron fires and 0 where it does not."""
        return step(self.net_input(X), self.fire_at_zero).astype(np.int64)

    def accuracy(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of examples predicted correctly, from 0 to 1."""
        X, y = as_examples(X, y)
        return float(np.mean(self.predict(X) == y))

    def __repr__(self) -> str:
        *weights, bias = (repr(n).removesuffix(".0") for n in (*self.weights.tolist(), self.bias))
        tie_rule = ", fire_at_zero=True" if self.fire_at_zero else ""
        return f"Perceptron([{', '.join(weights)}], {bias}{tie_rule})"


def train(
    X: ArrayLike,
    y: ArrayLike,
    *,
    learning_rate: float = 1.0,
    max_epochs: int = 100,
    fire_at_zero: bool | None = None,
    start: Perceptron | None = None,
    seed: int | None = None,
) -> Run:
    """Correct each mistake in turn, until an epoch has none or `max_epochs` have passed.

    Args:
        X: One row of features per example: a list, an array or a DataFrame.
        y: One label per row, 0/1 or bool.
        learning_rate: How far a mistake moves the weights. Above zero.
        max_epochs: The most passes over the training set.
        fire_at_zero: Whether a net input of zero gives 1. Left out, it is False, or the
            rule of `start` if there is one.
        start: The neuron to begin with. Left out, all weights and the bias are zero.
        seed: Shuffles the examples again in each epoch. Left out, they keep their order.

    Examples:
        >>> from perceptron_core import gate
        >>> train(*gate("AND")).model
        Perceptron([2, 1], -2)
    """
    X, y = as_examples(X, y)
    start = _starting_neuron(X, start, fire_at_zero)  # All zeros, unless you give one.
    w, b, rate = start.weights.copy(), start.bias, as_rate(learning_rate)
    rounding = Rounding(X, w, b, rate)  # Makes 0.1 + 0.2 - 0.3 exactly 0, as on paper.
    history = History(X, y, w, b)  # Keeps every change of w and b, for tables and figures.
    shuffler = None if seed is None else np.random.default_rng(as_count(seed, "seed", 0))
    labels = y.tolist()

    for _ in range(as_count(max_epochs, "max_epochs")):
        history.begin_epoch(w, b)
        order = shuffler.permutation(len(X)).tolist() if shuffler else range(len(X))
        mistakes = 0
        for row in order:
            x, label = X[row], labels[row]
            z = float(w.dot(x)) + b  # w.dot(x) is w @ x, only quicker.
            if abs(z) <= rounding.tolerance:
                z = rounding.close_call(z, x, w, b)
            history.visit(w, b)
            prediction = step(z, start.fire_at_zero)
            error = label - prediction
            if error != 0:
                w = w + rate * error * x
                b = b + rate * error
                w, b = rounding.weights(w, b)
                history.update(row, w, b)
                mistakes += 1
        if mistakes == 0:
            break

    w, b = history.end(w, b, rounding.on_paper)
    return Run(Perceptron(w, b, start.fire_at_zero), mistakes == 0, history)


def _starting_neuron(X: Floats, start: Perceptron | None, fire_at_zero: bool | None) -> Perceptron:
    features = X.shape[1]
    if start is None:
        start = Perceptron(np.zeros(features), 0)
    if not isinstance(start, Perceptron):
        raise ValueError("start must be a Perceptron, as in start=Perceptron([0.5, -0.5], 0).")
    if len(start.weights) != features:
        raise ValueError(
            f"start has {len(start.weights)} weights but X has {features} features: "
            "give one weight per feature."
        )
    return start if fire_at_zero is None else Perceptron(start.weights, start.bias, fire_at_zero)
