"""Store the weights that `train` computes. Nothing here knows the learning rule."""

from array import array
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from .inputs import Floats, Ints

Item = TypeVar("Item")
BLOCK = 1024  # States that are worked on at once, so that a long run needs no second copy.


class History:
    """A copy of the training set, and each *state*: the weights and bias that training held.

    There is a state for the start and for each update. If an edited rule changes the weights
    anywhere else, the next call notices, and stores a state for that too.

    Attributes:
        biases: The bias of each state.
        rows, updated: For each update, its row of `X`, and the number of the state that it made.
        epoch_starts: The number of the state in which each epoch began, and then of the last one.
    """

    def __init__(self, X: Floats, y: Ints, w: Floats, b: float) -> None:
        self.X, self.y = X.copy(), y.copy()
        self.X.flags.writeable = self.y.flags.writeable = False
        self.rows, self.updated, self.epoch_starts = array("q"), array("q"), array("q")
        self._weights, self.biases, self._first_visits = array("d"), array("d"), array("q")
        self._visited = 0
        self._store(w, b, 0)

    def begin_epoch(self, w: Floats, b: float) -> None:
        if b != self._b or w.tobytes() != self._w:
            self._store(w, b, self._visited)
        self.epoch_starts.append(len(self.biases) - 1)

    def end(self, w: Floats, b: float, on_paper: Callable[..., Any]) -> tuple[Floats, float]:
        """Remove the rounding error from every state, and give the last one."""
        self.begin_epoch(w, b)  # The last epoch ends where another would begin.
        weights, biases = self.weights, np.frombuffer(self.biases)
        for first in range(0, len(biases), BLOCK):
            part = slice(first, first + BLOCK)
            weights[part], biases[part] = on_paper(weights[part], biases[part])
        return weights[-1], biases[-1]

    def visit(self, w: Floats, b: float) -> None:
        """An example is being predicted with these weights."""
        if b != self._b or w.tobytes() != self._w:
            self._store(w, b, self._visited)
        self._visited += 1

    def update(self, row: int, w: Floats, b: float) -> None:
        """The example that was last visited has led to these weights."""
        self.rows.append(row)
        self.updated.append(len(self.biases))
        self._store(w, b, self._visited - 1)

    def _store(self, w: Floats, b: float, first_visit: int) -> None:
        self._w, self._b = np.asarray(w, float).tobytes(), b
        self._weights.frombytes(self._w)
        self.biases.append(b)
        self._first_visits.append(first_visit)

    @property
    def weights(self) -> Floats:
        """A row of weights for each state."""
        return np.frombuffer(self._weights).reshape(len(self.biases), -1)

    def visits(self) -> Ints:
        """For each state, the number of examples after which the neuron had it."""
        return np.diff(self._first_visits, append=self._visited)


class LazyUpdates(Sequence[Item]):
    """A sequence that makes each item when it is read, since a run can have millions."""

    def __init__(self, count: int, make: Callable[[int], Item]) -> None:
        self._indices, self._make = range(count), make

    def __len__(self) -> int:
        return len(self._indices)

    def __getitem__(self, index: Any) -> Any:
        chosen = self._indices[index]
        return self._make(chosen) if isinstance(chosen, int) else list(map(self._make, chosen))

    def __repr__(self) -> str:
        return f"<{len(self)} updates>"
