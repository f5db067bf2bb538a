"""Read a student's `fit` from outside: what it returns, where it starts, and its learning rate."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from perceptron_core.inputs import Floats

from ..calling import Answer, as_array
from ..verdict import Rejected
from .reference import HALF, Rule, Tie, are_exact

# One update on an input this large outweighs any start, at any rate.
HUGE = 2.0**30


class StudentFit:
    """A function `fit(X, y, epochs) -> (w, b)`. Each result is one array, `[*w, b]`."""

    def __init__(self, answer: Answer) -> None:
        self.answer = answer
        self.raw_weights: Any = None

    def run(self, X: Any, y: Any, epochs: int) -> Floats:
        """Raises `Rejected` if there are no weights to read."""
        result = self.answer(X=np.asarray(X), y=np.asarray(y), epochs=epochs)
        if result is None:
            raise Rejected("no-return", "Your function returns nothing. It must return (w, b).")
        message = "Return (w, b): one finite weight for each column of X, and one bias."
        if isinstance(result, tuple | list) and len(result) == 2:
            self.raw_weights = result[0]
            w, b = map(as_array, result)
            if w is not None and b is not None and (w.size, b.size) == (len(X[0]), 1):
                line = np.append(w, b)
                if np.isfinite(line).all():
                    return line
            elif w is not None and w.shape == np.shape(X):
                message += " Your w has the shape of X. Start from np.zeros(X.shape[1])."
        raise Rejected("wrong-shape", message, f"Your function returned {result!r:.200}.")

    def probe(self, X: Any, y: Any, epochs: int) -> Floats | None:
        """As `run`, but None for a failure. It is for odd inputs, where a correct one may fail."""
        try:
            return self.run(X, y, epochs)
        except Rejected as rejected:
            if rejected.verdict.mistake == "endless":
                raise
            return None

    def start(self, X: Any, y: Any) -> Floats:
        """The result of no epochs, unless the labels affect it, as they cannot affect a start."""
        start, flipped = self.probe(X, y, 0), self.probe(X, 1 - np.asarray(y), 0)
        if start is not None and (flipped is None or np.array_equal(start, flipped)):
            return start
        # A huge example is correct under one of its two labels, and then leaves the start as it is.
        huge = np.full((1, len(X[0])), HUGE)
        ends = [end for label in (0, 1) if (end := self.probe(huge, [label], 1)) is not None]
        sizes = [np.abs(end).max() for end in ends]
        if ends and min(sizes) < max(sizes) / 1000:
            return ends[np.argmin(sizes)]
        return np.zeros(len(X[0]) + 1)

    def move(self, X: Any, y: Any) -> Floats | None:
        """How far the first epoch moves `[*w, b]`, or the second if the first is skipped."""
        start, end = self.start(X, y), self.probe(X, y, 1)
        if end is not None and np.array_equal(start, end):
            end = self.probe(X, y, 2)
        return None if end is None else end - start

    @cached_property
    def rate(self) -> float:
        """The size of one step. A function that needs both classes is given two examples."""
        one, two = np.ones((1, 2)), np.array([[HUGE, HUGE], [-HUGE, -HUGE]])
        for X, y in ((one, [1]), (one, [0]), (two, [1, 0]), (two, [0, 1])):
            if (move := self.move(X, y)) is not None and move.any():
                steps = np.abs(move) / np.append(X[0], 1)
                return float(f"{steps[steps > 0][0]:.9g}")
        return 1.0

    def rules(self, X: Any, y: Any, styles: Sequence[tuple[Tie, Tie]]) -> list[Rule]:
        """The rule from this function's start and at its rate, in each `(tie, scoring)` style."""
        start = self.start(X, y)
        exact = are_exact([*start, self.rate])
        return [
            Rule(X, y, start, steps * self.rate, tie, scoring, exact)
            for tie, scoring in styles
            # The step that gave the rate may have been half a step, taken on a tie.
            for steps in ((1, 2) if tie == HALF else (1,))
        ]
