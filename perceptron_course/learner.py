"""Read a student's `fit` from outside: what it returns, where it starts, and its rate."""

from functools import cached_property
from typing import Any

import numpy as np

from perceptron_core.inputs import Floats

from .calling import Answer, as_array
from .rule import FIRES, HALF, MISTAKE, SILENT, Rule
from .verdict import Rejected

# One update on a row this long outweighs any start, at any rate.
HUGE = 2.0**30


class Learner:
    """A function `fit(X, y, epochs) -> (w, b)`. Each result is one array, `[*w, b]`."""

    def __init__(self, answer: Answer) -> None:
        self.answer = answer
        self.raw_weights: Any = None

    def fit(self, X: Any, y: Any, epochs: int) -> Floats:
        """Raises `Rejected` if there are no weights to read."""
        result = self.answer(X=np.asarray(X), y=np.asarray(y), epochs=epochs)
        features = len(X[0])
        if isinstance(result, tuple | list) and len(result) == 2:
            self.raw_weights = result[0]
            w, b = map(as_array, result)
            if w is not None and b is not None and (w.size, b.size) == (features, 1):
                line = np.append(w, b)
                if np.isfinite(line).all():
                    return line
        message = "Return (w, b): one finite weight for each column of X, and one bias."
        raise Rejected("wrong-shape", message, f"Your function returned {result!r:.200}.")

    def probe(self, X: Any, y: Any, epochs: int) -> Floats | None:
        """As `fit`, for odd inputs on which a valid function may fail."""
        try:
            return self.fit(X, y, epochs)
        except Rejected as rejected:
            if rejected.verdict.mistake == "endless":
                raise
            return None

    def start(self, X: Any, y: Any) -> Floats:
        """What no epochs return, if that is a start at all: one that the labels do not affect."""
        start, flipped = self.probe(X, y, 0), self.probe(X, 1 - np.asarray(y), 0)
        if start is not None and (flipped is None or np.array_equal(start, flipped)):
            return start
        # Under one of its two labels a huge row is right, and leaves the start as it is.
        row = np.full((1, len(X[0])), HUGE)
        ends = [end for label in (0, 1) if (end := self.probe(row, [label], 1)) is not None]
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
        """The size of one step. A function that needs both classes is given two rows."""
        one, two = np.ones((1, 2)), np.array([[HUGE, HUGE], [-HUGE, -HUGE]])
        for X, y in ((one, [1]), (one, [0]), (two, [1, 0]), (two, [0, 1])):
            if (move := self.move(X, y)) is not None and move.any():
                steps = np.abs(move) / np.append(X[0], 1)
                return float(f"{steps[steps > 0][0]:.9g}")
        return 1.0

    def rules(self, X: Any, y: Any) -> list[Rule]:
        """The rule from this function's start and at its rate, under each tie rule."""
        start, rate = self.start(X, y), self.rate
        exact = all((1024 * float(value)).is_integer() for value in (*start, rate))
        rules = [Rule(X, y, start, rate, tie, exact) for tie in (SILENT, FIRES, MISTAKE, HALF)]
        # If the step that gave the rate was taken on a tie, it may have been half a step.
        return [*rules, Rule(X, y, start, 2 * rate, HALF, exact)]
