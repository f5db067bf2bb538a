"""The bookkeeping behind `train`. It makes a run quick and exact, and decides no update."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ._arithmetic import Grid, close_calls, rounding_error, signed_rows
from .inputs import Floats, Ints, as_count, as_rate, overflow

if TYPE_CHECKING:
    from .perceptron import Perceptron

STRETCH = 64  # Rows handed over one by one, before we ask again whether skipping would pay.
WORTH_SKIPPING = 3  # Rows between mistakes.
SMALLEST_BLOCK, LARGEST_BLOCK = 24, 8192
LARGEST_SUM = 1e305


class _Logbook:
    """Hands rows to `train`, and notes which of them were mistakes.

    A visit is one look at one row, counted from 0 across all epochs. The visit and the row of
    each mistake are enough to work out all past weights again, so those are not kept.
    """

    def __init__(
        self, X: Floats, y: Ints, start: Perceptron, rate: float, seed: int | None
    ) -> None:
        self.y, self.start, self.rate = y, start, as_rate(rate)
        self.y.flags.writeable = False
        self._signed = signed_rows(X, y)
        self.epochs, self.visits, self.rows = 0, array("q"), array("q")
        self._shuffler = None if seed is None else np.random.default_rng(as_count(seed, "seed", 0))
        self._line = np.append(start.weights, start.bias)  # The present w, then b.
        self._grid = Grid(X, start.weights, start.bias, self.rate)
        # A net input within `_doubt` of zero may be rounding error. It grows as the weights can.
        terms, largest = X.shape[1] + 1, float(max(X.max(), -X.min(), 1))
        heaviest = float(np.abs(self._line).max())
        self._doubt_per_update = rounding_error(terms * largest * self.rate * largest, terms)
        self._doubt = rounding_error(terms * largest * heaviest, terms) + self._doubt_per_update
        self._most_doubt = rounding_error(LARGEST_SUM, terms)
        if self._doubt > self._most_doubt:
            raise overflow("Training")

    @cached_property
    def X(self) -> Floats:
        """The training rows, as they were given."""
        X = self._signed[:, :-1] * self._signed[:, -1:]
        X.flags.writeable = False
        return X

    def next_epoch(self, X: Floats, y: Ints) -> Iterator[tuple[Floats, int]]:
        """Each row and its label. While mistakes are rare, rows plainly right are passed over."""
        count, first_visit = len(y), self.epochs * len(y)
        self.epochs += 1
        order = np.arange(count) if self._shuffler is None else self._shuffler.permutation(count)
        signed = self._signed if self._shuffler is None else self._signed[order]
        position, gap = 0, 0.0  # `gap` follows the number of rows from one mistake to the next.
        while position < count:
            if gap < WORTH_SKIPPING:
                rows, earlier = order[position : position + STRETCH].tolist(), len(self.rows)
                for visit, row in enumerate(rows, first_visit + position):
                    self._visit, self._row = visit, row
                    yield X[row], y.item(row)
                position, gap = position + STRETCH, STRETCH / (len(self.rows) - earlier + 1)
                continue
            found = self._next_doubtful(signed, position, SMALLEST_BLOCK + int(gap))
            if found < count:
                self._visit, self._row = first_visit + found, (row := order.item(found))
                yield X[row], y.item(row)
            position, gap = found + 1, gap + (found + 1 - position - gap) / 16

    def exact(self, z: Any) -> float:
        """The present row's net input, worked again with care if it is very near zero."""
        if abs(z := float(z)) > self._doubt:
            return z
        row = self._signed[self._row, None]
        return close_calls(row[:, :-1] * row[0, -1], self._line[:-1], self._line[-1]).item()

    def record(self, w: Floats, b: float) -> tuple[Floats, float]:
        """Note that the present row was a mistake. Return the new weights, rid of rounding."""
        self.visits.append(self._visit)
        self.rows.append(self._row)
        self._doubt += self._doubt_per_update
        if self._doubt > self._most_doubt:
            raise overflow("Training")
        self._line[:-1], self._line[-1] = tidy = self._grid.nearest(w, b)
        return tidy

    def replay(self) -> Iterator[tuple[Floats, float]]:
        """The weights and bias at the start, and after each mistake."""
        w, b = self.start.weights, self.start.bias
        yield w, b
        for row in self.rows:
            step = self.rate if self.y.item(row) else -self.rate
            w, b = self._grid.nearest(w + step * self.X[row], b + step)
            yield w, b

    def _next_doubtful(self, signed: Floats, position: int, block: int) -> int:
        """The first row from `position` on that is not plainly right, or else their number."""
        while position < len(signed):
            scores = signed[position : position + block].dot(self._line)
            first = int((scores <= self._doubt).argmax())
            if scores.item(first) <= self._doubt:
                return position + first
            position, block = position + block, min(2 * block, LARGEST_BLOCK)
        return len(signed)
