"""Store the weights that `train` computes. Nothing here knows the learning rule."""

from array import array
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from .inputs import Floats, Ints

Item = TypeVar("Item")


class History:
    """A copy of the training set, the starting weights, and the weights after each update.

    Attributes:
        epochs, positions, rows: For each update, its epoch (from 1), how many examples came
            before it in that epoch, and its row of `X`.
        biases: The bias at the start, and after each update.
        latest: The last `(w, b)` stored.
    """

    def __init__(self, X: Floats, y: Ints, w: Floats, b: float) -> None:
        self.X, self.y = X.copy(), y.copy()
        self.X.flags.writeable = self.y.flags.writeable = False
        self.epochs, self.positions, self.rows = array("q"), array("q"), array("q")
        self._weights, self.biases = array("d", w.tobytes()), array("d", [b])
        self.latest = w, b

    def add(self, epoch: int, position: int, row: int, w: Floats, b: float) -> None:
        """Store one update."""
        self.epochs.append(epoch)
        self.positions.append(position)
        self.rows.append(row)
        self._weights.frombytes(w.tobytes())
        self.biases.append(b)
        self.latest = w, b

    @property
    def weights(self) -> Floats:
        """A row of weights for the start, and one for each update."""
        return np.frombuffer(self._weights).reshape(len(self.biases), -1)

    def visits(self, epochs: int) -> Ints:
        """For each row of `weights`, the number of examples after which the neuron had them."""
        changes = (np.array(self.epochs) - 1) * len(self.y) + np.array(self.positions)
        return np.diff(changes, prepend=0, append=epochs * len(self.y))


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
