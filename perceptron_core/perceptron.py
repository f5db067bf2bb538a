"""The perceptron: one neuron, the rule that trains it, and the record of a training run.

Read `Perceptron` and `train` first. Functions named `as_...` only check the input.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._arithmetic import Rounding, settle_ties
from ._history import History, LazyUpdates
from ._skipping import skip_correct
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
from .tables import Table

LARGE = 10_000  # In a training set of up to this many examples, `train` visits every one.


def step(z: Any, fire_at_zero: bool) -> Any:
    """The activation: whether the neuron fires at the net input `z`."""
    return z >= 0 if fire_at_zero else z > 0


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
) -> "Run":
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
    history = History(X, y, w, b)  # Keeps each update, for tables and figures.
    shuffler = None if seed is None else np.random.default_rng(as_count(seed, "seed", 0))

    for epoch in range(1, as_count(max_epochs, "max_epochs") + 1):
        order = shuffler.permutation(len(X)).tolist() if shuffler else range(len(X))
        visits: Iterable[tuple[int, int]] = enumerate(order)
        if len(X) > LARGE:  # Over 10,000 examples: save time by skipping the correct ones.
            visits = skip_correct(order, history, rounding)

        mistakes = 0
        for position, row in visits:
            x, label = X[row], y.item(row)
            z = rounding.net_input(w.dot(x) + b, x)  # w.dot(x) is w @ x, only quicker.
            prediction = step(z, start.fire_at_zero)
            error = label - prediction
            if error != 0:
                w = w + rate * error * x
                b = b + rate * error
                w, b = rounding.weights(w, b)
                history.add(epoch, position, row, w, b)
                mistakes += 1
        if mistakes == 0:
            break

    return Run(Perceptron(w, b, start.fire_at_zero), mistakes == 0, epoch, history)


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


class Update(NamedTuple):
    """One correction: its epoch (from 1), its row of `X` (from 0), the neuron before and after."""

    epoch: int
    row: int
    before: Perceptron
    after: Perceptron


class Epoch(NamedTuple):
    """One pass: its number (from 1), the updates made in it, and accuracy and neuron after it."""

    number: int
    updates: int
    accuracy: float
    model: Perceptron


class Run:
    """What `train` did.

    Attributes:
        model: The neuron as training left it.
        converged: Whether the last epoch had no mistake. False when the cap ended the run.
        epochs: Passes over the training set, a final clean one included.
        mistakes: Updates made in all.
        y: The training labels.
    """

    def __init__(self, model: Perceptron, converged: bool, epochs: int, history: History) -> None:
        self._history = history
        self.model: Perceptron = model
        self.converged: bool = converged
        self.epochs: int = epochs
        self.mistakes: int = len(history.rows)
        self.y: Ints = history.y

    @property
    def X(self) -> Floats:
        """The training examples, as a read-only copy."""
        return self._history.X

    @property
    def updates(self) -> Sequence[Update]:
        """Each `Update`, in order."""
        return LazyUpdates(self.mistakes, self._update)

    def trail(self) -> Iterator[tuple[Floats, float, int]]:
        """Each `(w, b, visits)` that the run held, from the start on. Quicker than `updates`.

        `visits` counts the examples after which the neuron had those weights.
        """
        history = self._history
        visits = history.visits(self.epochs).tolist()
        return zip(map(np.array, history.weights), history.biases, visits, strict=True)

    @cached_property
    def history(self) -> tuple[Epoch, ...]:
        """One `Epoch` for each pass over the training set."""
        totals = [bisect_right(self._history.epochs, epoch) for epoch in range(self.epochs + 1)]
        epochs = []
        for number, (before, after) in enumerate(pairwise(totals), start=1):
            model = self._model_after(after)
            epochs.append(Epoch(number, after - before, model.accuracy(self.X, self.y), model))
        return tuple(epochs)

    def epoch_table(self) -> Table:
        """For each epoch: updates made, then the weights, bias and accuracy after it."""
        return Table(
            ["Epoch", "Updates", "w after", "b after", "Accuracy after"],
            [
                [e.number, e.updates, e.model.weights, e.model.bias, f"{e.accuracy:.1%}"]
                for e in self.history
            ],
        )

    def update_table(self) -> Table:
        """For each update: the example, its label, the wrong net input, and the new neuron."""
        rows = []
        for epoch, row, before, after in self.updates:
            x, label = self.X[row], self.y[row]
            rows.append([epoch, x, label, before.net_input(x), after.weights, after.bias])
        return Table(["Epoch", "x", "y", "z", "w after", "b after"], rows)

    def __repr__(self) -> str:
        outcome = "converged" if self.converged else "not converged"
        return f"<Run: {outcome}, epochs={self.epochs}, mistakes={self.mistakes}, {self.model}>"

    def _update(self, index: int) -> Update:
        epoch, row = self._history.epochs[index], self._history.rows[index]
        return Update(epoch, row, self._model_after(index), self._model_after(index + 1))

    def _model_after(self, updates: int) -> Perceptron:
        w, b = self._history.weights, self._history.biases
        return Perceptron(w[updates], b[updates], self.model.fire_at_zero)


def as_run(run: Run) -> Run:
    """The run, if it is one."""
    if not isinstance(run, Run):
        raise ValueError(f"Pass the run that train returns, not a {type(run).__name__}.")
    return run
