"""The record of a training run: its epochs, its updates, and tables of both."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ._history import History, LazyUpdates
from .inputs import Floats, Ints
from .tables import Table

Neuron = Any  # A `Perceptron`. That class's file imports this one, so this one cannot import it.


class Update(NamedTuple):
    """One correction: its epoch (from 1), its row of `X` (from 0), the neuron before and after."""

    epoch: int
    row: int
    before: Neuron
    after: Neuron


class Epoch(NamedTuple):
    """One pass: its number (from 1), the updates made in it, and accuracy and neuron after it."""

    number: int
    updates: int
    accuracy: float
    model: Neuron


class Run:
    """What `train` did.

    Attributes:
        model: The `Perceptron` as training left it.
        converged: Whether the last epoch had no mistake. False when the cap ended the run.
        epochs: Passes over the training set, a final clean one included.
        mistakes: Updates made in all.
        y: The training labels.
    """

    def __init__(self, model: Neuron, converged: bool, history: History) -> None:
        self._history = history
        self.model: Neuron = model
        self.converged: bool = converged
        self.epochs: int = len(history.epoch_starts) - 1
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
        visits = history.visits().tolist()
        return zip(map(np.array, history.weights), history.biases, visits, strict=True)

    @cached_property
    def history(self) -> tuple[Epoch, ...]:
        """One `Epoch` for each pass over the training set."""
        starts, updated = self._history.epoch_starts, self._history.updated
        epochs = []
        for number in range(1, self.epochs + 1):
            first, last = starts[number - 1], starts[number]
            updates = bisect_right(updated, last) - bisect_right(updated, first)
            model = self._neuron(last)
            epochs.append(Epoch(number, updates, model.accuracy(self.X, self.y), model))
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
        state, row = self._history.updated[index], self._history.rows[index]
        epoch = bisect_left(self._history.epoch_starts, state)
        return Update(epoch, row, self._neuron(state - 1), self._neuron(state))

    def _neuron(self, state: int) -> Neuron:
        w, b = self._history.weights[state], self._history.biases[state]
        return type(self.model)(w, b, self.model.fire_at_zero)


def as_run(run: Run) -> Run:
    """The run, if it is one."""
    if not isinstance(run, Run):
        raise ValueError(f"Pass the run that train returns, not a {type(run).__name__}.")
    return run
