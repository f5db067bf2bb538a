"""The record of a training run. It keeps the mistaken rows, and rebuilds weights on request."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .inputs import Floats, Ints
from .tables import Table

if TYPE_CHECKING:
    from ._logbook import _Logbook
    from .perceptron import Perceptron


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
        epochs: Passes over the rows, a final clean one included.
        mistakes: Updates made in all.
        updates: Each `Update` in order, as a sequence that is rebuilt as you read it.
        y: The training labels.
    """

    def __init__(self, model: Perceptron, converged: bool, log: _Logbook) -> None:
        self._log = log
        self.model: Perceptron = model
        self.converged: bool = converged
        self.epochs: int = log.epochs
        self.mistakes: int = len(log.rows)
        self.updates: Sequence[Update] = _Updates(log)
        self.y: Ints = log.y

    @property
    def X(self) -> Floats:
        """The training rows, as a read-only copy."""
        return self._log.X

    def trail(self) -> Iterator[tuple[Floats, float, int]]:
        """Each `(w, b, visits)` that the run held, from the start on. Quicker than `updates`.

        `visits` counts the rows after which the neuron had those weights.
        """
        spans = pairwise([0, *self._log.visits, self.epochs * len(self.y)])
        for (w, b), (first, last) in zip(self._log.replay(), spans, strict=True):
            yield w.copy(), b, last - first

    @cached_property
    def history(self) -> tuple[Epoch, ...]:
        """One `Epoch` for each pass over the rows."""
        passes = np.array(self._log.visits) // len(self.y)
        counts = np.bincount(passes.astype(np.intp), minlength=self.epochs).tolist()
        weights = self._log.replay()
        held, epochs = next(weights), []
        for number, count in enumerate(counts, start=1):
            for _ in range(count):
                held = next(weights)
            model = _neuron(self._log, *held)
            epochs.append(Epoch(number, count, model.accuracy(self.X, self.y), model))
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
        """For each update: the row, its label, the net input that was wrong, and the new neuron."""
        rows = []
        for epoch, row, before, after in self.updates:
            x, label = self.X[row], self.y[row]
            rows.append([epoch, x, label, before.net_input(x), after.weights, after.bias])
        return Table(["Epoch", "x", "y", "z", "w after", "b after"], rows)

    def __repr__(self) -> str:
        outcome = "converged" if self.converged else "not converged"
        return f"<Run: {outcome}, epochs={self.epochs}, mistakes={self.mistakes}, {self.model}>"


class _Updates(Sequence[Update]):
    def __init__(self, log: _Logbook) -> None:
        self._log = log

    def __len__(self) -> int:
        return len(self._log.rows)

    def __iter__(self) -> Iterator[Update]:
        return self._from(0)

    def __getitem__(self, index: Any) -> Any:
        chosen = range(len(self))[index]
        if isinstance(chosen, int):
            return next(self._from(chosen))
        first = min(chosen, default=0)
        span = list(islice(self._from(first), max(chosen, default=0) - first + 1))
        return [span[i - first] for i in chosen]

    def _from(self, first: int) -> Iterator[Update]:
        log = self._log
        models = (_neuron(log, w, b) for w, b in islice(log.replay(), first, None))
        for index, (before, after) in enumerate(pairwise(models), start=first):
            yield Update(log.visits[index] // len(log.y) + 1, log.rows[index], before, after)

    def __repr__(self) -> str:
        return f"<{len(self)} updates>"


def _neuron(log: _Logbook, w: Floats, b: float) -> Perceptron:
    return type(log.start)(w, b, log.start.fire_at_zero)  # Importing the class would be circular.
