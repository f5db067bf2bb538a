"""The learning rule as the checker's reference: everything that a correct function can return."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from operator import mul
from typing import Any, NamedTuple

import numpy as np

from perceptron_core.inputs import Floats
from perceptron_core.tables import plain

# The sum of the updates so far, at rate 1. It is exact on the checker's cases, and empty at first.
Total = tuple[float, ...]
# The inputs with a 1 for the bias, and the label.
Example = tuple[tuple[float, ...], int]
# The positions of the examples in the order of their visits, or None for any order.
Order = Sequence[int] | None


class Tie(NamedTuple):
    """A tie rule: the fraction of a step that a net input of zero causes, for each label."""

    if_0: float
    if_1: float


SILENT = Tie(0, 1)  # The neuron fires when z > 0.
FIRES = Tie(1, 0)  # It fires when z >= 0.
MISTAKE = Tie(1, 1)  # The textbook test, t * z <= 0.
HALF = Tie(0.5, 0.5)  # np.sign(z), with labels of -1 and +1.


class Rule:
    """The learning rule from zeros, in one style, on one data set.

    Args:
        tie: The tie rule that it trains with.
        scoring: The tie rule by which an example counts as correct.
        rate: The learning rate. Unless it is a short binary fraction, such as 0.5, its steps are
            rounded, and a tie after the first update may fall either way.
    """

    def __init__(self, X: Any, y: Any, tie: Tie, scoring: Tie = SILENT, rate: float = 1.0) -> None:
        self.examples: list[Example] = [
            ((*x, 1), label) for x, label in zip(X.tolist(), y.tolist(), strict=True)
        ]
        self.tie, self.scoring, self.rate = tie, scoring, rate
        self._tolerance = 0 if (1024 * rate).is_integer() else 1e-4

    def weights(self, total: Total) -> Floats:
        """The `[*w, b]` after these updates."""
        return self.rate * np.array(total or [0] * len(self.examples[0][0]))

    def can_return(self, got: Floats, epochs: int, order: Order) -> bool:
        """Whether the rule can end on `got`. It may stop early once every example is correct."""
        totals: set[Total] = {()}
        for _ in range(epochs):
            finished = {t for t in totals if len(self.examples) in self.count_correct(t)}
            totals = self.epoch(totals, order) | finished
        return any(self._matches(got, total) for total in totals)

    def epoch(self, totals: set[Total], order: Order) -> set[Total]:
        """Where one epoch can lead. Equal examples are counted, so that many cost little."""
        if order is not None:
            for example in map(self.examples.__getitem__, order):
                totals = {after for total in totals for after in self._visit(total, example)}
            return totals
        counts = Counter(self.examples)
        states = {(tuple(counts.values()), total) for total in totals}
        for _ in self.examples:
            states = {
                ((*left[:i], left[i] - 1, *left[i + 1 :]), after)
                for left, total in states
                for i, example in enumerate(counts)
                if left[i]
                for after in self._visit(total, example)
            }
        return {total for _, total in states}

    def count_correct(self, total: Total) -> range:
        """How many examples these weights get right: a range, if rounding decides some."""
        errors = [self._errors(total, example, self.scoring) for example in self.examples]
        return range(sum(not any(e) for e in errors), sum(not all(e) for e in errors) + 1)

    def totals(self, epochs: int) -> list[Total]:
        """The updates so far, at the start and after each visit, with the examples in order."""
        totals: list[Total] = [()]
        for example in self.examples * epochs:
            totals.append(self._visit(totals[-1], example)[0])
        return totals

    def path(self, epochs: int) -> list[list[float]]:
        """The `[*w, b]` at the start and after each update, with the examples in order."""
        return [self.weights(total).tolist() for total, _ in groupby(self.totals(epochs))]

    def trace(self, epochs: int) -> list[str]:
        """A line for each visit, with the examples in order."""
        lines = []
        for number, (before, after) in enumerate(pairwise(self.totals(epochs))):
            epoch, row = divmod(number, len(self.examples))
            inputs, label = self.examples[row]
            z = round(sum(map(mul, before, inputs)), 9) * self.rate
            outcome = "correct" if after == before else f"update to {pair(self.weights(after))}"
            visit = f"epoch {epoch + 1}, x = {plain(inputs[:-1])}, label {label}"
            lines.append(f"  {visit}: z = {plain(z)}, {outcome}")
        return lines

    def _matches(self, got: Floats, total: Total) -> bool:
        """Whether `got` is the result of these updates, allowing for single precision."""
        tolerance = 1e-3 * self.rate * (1 + max(map(abs, total), default=0))
        return bool(np.abs(got - self.weights(total)).max() <= tolerance)

    def _errors(self, total: Total, example: Example, tie: Tie) -> tuple[float, ...]:
        """The sizes that the error may have. The first is what exact arithmetic gives."""
        z, label = sum(map(mul, total, example[0])), example[1]
        tolerance = self._tolerance if total else 0
        if abs(z) > tolerance:
            return (float((z > 0) != label),)
        return (tie[label], 0, 1) if tolerance else (tie[label],)

    def _visit(self, total: Total, example: Example) -> list[Total]:
        x, sign = example[0], 2 * example[1] - 1
        before = total or (0,) * len(x)
        return [
            tuple(t + error * sign * v for t, v in zip(before, x, strict=True)) if error else total
            for error in self._errors(total, example, self.tie)
        ]


def scores(X: Any, y: Any, w: Any, b: float) -> Any:
    """Each example's net input times its sign: positive where the example is correct."""
    return (2 * y - 1) * (X @ w + b) + 0.0


def pair(line: Floats) -> str:
    """`[*w, b]` in words."""
    return f"w = {plain(line[:-1] + 0.0)}, b = {plain(line[-1] + 0.0)}"


def abridged(lines: list[str]) -> str:
    """The first and last few lines."""
    return "\n".join(lines if len(lines) <= 12 else [*lines[:6], "  …", *lines[-5:]])
