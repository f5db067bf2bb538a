"""The perceptron: one neuron, and the rule that trains it.

Names that begin with `_` or `as_` check the input and do the bookkeeping. You can ignore them.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._arithmetic import _settle_ties
from ._logbook import _Logbook
from .inputs import Floats, Ints, as_count, as_examples, as_flag, as_number, as_rows, as_weights
from .run import Run


@dataclass(frozen=True, init=False, repr=False)
class Perceptron:
    """A neuron that outputs 1 when `weights @ x + bias` is above zero. It is immutable.

    Args:
        weights: One number per feature.
        bias: The number added to the weighted sum.
        fire_at_zero: The tie rule: whether a net input of exactly zero gives 1.

    Examples:
        >>> model = Perceptron([2, -1], -1)
        >>> model.predict([[1, 0], [0, 1]]).tolist()
        [1, 0]
    """

    _weights: tuple[float, ...]
    bias: float
    fire_at_zero: bool

    def __init__(self, weights: ArrayLike, bias: float, fire_at_zero: bool = False) -> None:
        object.__setattr__(self, "_weights", as_weights(weights))
        object.__setattr__(self, "bias", as_number(bias, "bias"))
        object.__setattr__(self, "fire_at_zero", as_flag(fire_at_zero, "fire_at_zero"))

    @property
    def weights(self) -> Floats:
        """The weights, as a read-only array."""
        weights = np.array(self._weights)
        weights.flags.writeable = False
        return weights

    @np.errstate(over="ignore", invalid="ignore")  # `_settle_ties` reports an overflow.
    def net_input(self, X: ArrayLike) -> Floats:
        """The weighted sum plus the bias: an array for a table of rows, a number for one row."""
        w, b = self.weights, self.bias
        X = as_rows(X, features=len(w))
        return _settle_ties(X @ w + b, X, w, b)

    def predict(self, X: ArrayLike) -> Ints:
        """1 where the neuron fires and 0 where it does not."""
        z = self.net_input(X)
        return (z >= 0 if self.fire_at_zero else z > 0).astype(np.int64)

    def accuracy(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of rows predicted correctly, from 0 to 1."""
        X, y = as_examples(X, y)
        return float(np.mean(self.predict(X) == y))

    def __repr__(self) -> str:
        *weights, bias = (repr(n).removesuffix(".0") for n in (*self._weights, self.bias))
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
        max_epochs: The most passes over the rows.
        fire_at_zero: Whether a net input of zero gives 1. Left out, it is False, or the
            rule of `start` if there is one.
        start: The neuron to begin with. Left out, all weights and the bias are zero.
        seed: Shuffles the rows anew in each epoch. Left out, they keep their order.

    Examples:
        >>> from perceptron_core import gate
        >>> train(*gate("AND")).model
        Perceptron([2, 1], -2)
    """
    X, y = as_examples(X, y)
    start = _first_neuron(X, start, fire_at_zero)  # Zeros, unless you give one.
    log = _Logbook(X, y, start, learning_rate, seed)
    w, b, rate = start.weights, start.bias, log.rate

    for _ in range(as_count(max_epochs, "max_epochs")):
        mistakes = 0
        for x, label in log.next_epoch(X, y):
            z = log.exact(w @ x + b)  # So that 0.1 + 0.2 - 0.3 is 0, as on paper.
            prediction = int(z >= 0 if start.fire_at_zero else z > 0)
            error = label - prediction
            if error != 0:
                w = w + rate * error * x
                b = b + rate * error
                w, b = log.record(w, b)
                mistakes += 1
        if mistakes == 0:
            break

    return Run(Perceptron(w, b, start.fire_at_zero), mistakes == 0, log)


def _first_neuron(X: Floats, start: Perceptron | None, fire_at_zero: bool | None) -> Perceptron:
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
