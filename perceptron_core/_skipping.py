"""Save time on a large training set, by finding the next mistake with one matrix product."""

from collections.abc import Iterator, Sequence

import numpy as np

from ._arithmetic import Rounding
from ._history import History
from .inputs import Floats

FREQUENT = 4  # With fewer examples than this between mistakes, a search costs more than it saves.
STRETCH = 64  # How many examples are then visited one by one.
SMALLEST_BLOCK, LARGEST_BLOCK = 24, 8192


def skip_correct(
    order: Sequence[int], history: History, rounding: Rounding
) -> Iterator[tuple[int, int]]:
    """The position and row of each example that the latest weights may get wrong.

    An example is left out only if it is on its own side of the line by more than rounding error.
    """
    rows = slice(None) if order == range(len(order)) else np.array(order)  # A slice copies nothing.
    X, signs = history.X[rows], 2.0 * history.y[rows] - 1
    position, gap = 0, 0.0  # `gap` is a running mean of the distance between mistakes.
    while position < len(X):
        if gap < FREQUENT:
            earlier = len(history.rows)
            for place in range(position, min(position + STRETCH, len(X))):
                yield place, order[place]
            position, gap = position + STRETCH, STRETCH / (len(history.rows) - earlier + 1)
            continue
        block = SMALLEST_BLOCK + int(gap)
        place = _next_candidate(X, signs, *history.latest, rounding.tolerance, position, block)
        if place < len(X):
            yield place, order[place]
        position, gap = place + 1, gap + (place + 1 - position - gap) / 16


def _next_candidate(
    X: Floats, signs: Floats, w: Floats, b: float, tolerance: float, start: int, block: int
) -> int:
    """The first row from `start` on that is not clearly right, or `len(X)` if there is none."""
    while start < len(X):
        scores = (X[start : start + block].dot(w) + b) * signs[start : start + block]
        first = int((scores <= tolerance).argmax())
        if scores.item(first) <= tolerance:
            return start + first
        start, block = start + block, min(2 * block, LARGEST_BLOCK)
    return len(X)
