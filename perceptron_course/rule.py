"""The learning rule as the checker's reference: everything that a valid style can return."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import mul
from typing import Any, NamedTuple

import numpy as np

from perceptron_core.inputs import Floats
from perceptron_core.tables import plain

# The updates so far, added up at rate 1: exact, on the checker's cases. Empty before the first.
Total = tuple[float, ...]
# A row as (*x, 1), with its label.
Row = tuple[tuple[float, ...], int]
# The row numbers in the order of their visits, or None for any order.
Order = Sequence[int] | None


class Tie(NamedTuple):
    """The share of a step that a net input of zero causes, for each label."""

    if_0: float
    if_1: float


SILENT, FIRES, MISTAKE = Tie(0, 1), Tie(1, 0), Tie(1, 1)
HALF = Tie(0.5, 0.5)  # np.sign(z) with labels of -1 and +1.


class Rule:
    """The rule in one style, on one data set.

    Args:
        start: The first `[*w, b]`.
        exact: Whether the style's arithmetic is free of rounding. If not, any tie after the
            first update may fall either way.
    """

    def __init__(self, X: Any, y: Any, start: Floats, rate: float, tie: Tie, exact: bool) -> None:
        self.rows: list[Row] = [((*x, 1), t) for x, t in zip(X.tolist(), y.tolist(), strict=True)]
        self.start, self.rate, self.tie, self.exact = start, rate, tie, exact
        self._head_start = {row: float(start @ row[0]) / rate for row in self.rows}
        self._from_zeros = not start.any()
        self._slack = 0 if exact else 1e-4 + 1e-6 * float(np.abs(start).max()) / rate

    def weights(self, total: Total) -> Floats:
        """The `[*w, b]` after these updates."""
        return self.start + self.rate * np.array(total or 0)

    def can_return(self, got: Floats, epochs: int, order: Order) -> bool:
        """Whether the rule can end on `got`. It may stop early once no row is wrong."""
        totals: set[Total] = {()}
        for _ in range(epochs):
            totals = self.epoch(totals, order) | set(filter(self._separates, totals))
        return any(self.matches(got, total) for total in totals)

    def matches(self, got: Floats, total: Total) -> bool:
        """Whether `got` is the result of these updates, allowing for single precision."""
        slack = 1e-3 * self.rate * (1 + max(map(abs, total), default=0))
        slack += 1e-5 * np.abs(self.start).max()
        return bool(np.abs(got - self.weights(total)).max() <= slack)

    def epoch(self, totals: set[Total], order: Order) -> set[Total]:
        """Where one pass can lead. Equal rows are counted, so that many of them cost little."""
        if order is not None:
            for i in order:
                totals = {after for total in totals for after in self._visit(total, self.rows[i])}
            return totals
        counts = Counter(self.rows)
        states = {(tuple(counts.values()), total) for total in totals}
        for _ in self.rows:
            states = {
                ((*left[:i], left[i] - 1, *left[i + 1 :]), after)
                for left, total in states
                for i, row in enumerate(counts)
                if left[i]
                for after in self._visit(total, row)
            }
        return {total for _, total in states}

    def rows_right(self, total: Total) -> range:
        """How many rows these weights get right: a range, if some are too close to call."""
        least = most = 0
        for row in self.rows:
            shares = self._shares(total, row)
            undecided = self.tie in (MISTAKE, HALF) and abs(self._z(total, row)) <= self._slack
            least += not any(shares)
            most += undecided or not all(shares)
        return range(least, most + 1)

    def steps(self, epochs: int) -> Iterator[tuple[Total, str]]:
        """Each visit with the rows in order: the updates so far, and a line that tells it."""
        total: Total = ()
        for epoch in range(1, epochs + 1):
            for row in self.rows:
                z, before = round(self._z(total, row), 9) * self.rate, total
                total = self._visit(total, row)[0]
                result = "right" if total == before else f"update to {pair(self.weights(total))}"
                x, label = plain(row[0][:-1]), row[1]
                yield total, f"  epoch {epoch}, row {x}, label {label}: z = {plain(z)}, {result}"

    def _z(self, total: Total, row: Row) -> float:
        return self._head_start[row] + sum(map(mul, total, row[0]))

    def _shares(self, total: Total, row: Row) -> tuple[float, ...]:
        """How much of a step the row may cause. The first is what exact arithmetic gives."""
        z = self._z(total, row)
        if abs(z) > self._slack:
            return (float((z > 0) != row[1]),)
        # Updates that cancel can leave a crumb, so only an untouched zero start is sure.
        sure = self.exact or (self._from_zeros and not total)
        return (self.tie[row[1]],) if sure else (self.tie[row[1]], 0, 1)

    def _visit(self, total: Total, row: Row) -> list[Total]:
        x, sign = row[0], 2 * row[1] - 1
        before = total or (0,) * len(x)
        return [
            tuple(t + share * sign * v for t, v in zip(before, x, strict=True)) if share else total
            for share in self._shares(total, row)
        ]

    def _separates(self, total: Total) -> bool:
        z = [(self._z(total, row), row[1]) for row in self.rows]
        edges = (self._slack, -self._slack - 1e-12)
        return any(all((value > edge) == label for value, label in z) for edge in edges)


def scores(X: Any, y: Any, w: Any, b: float) -> Any:
    """Each row's net input times its sign: positive where the row is right."""
    return (2 * y - 1) * (X @ w + b) + 0.0


def pair(line: Floats) -> str:
    """`[*w, b]` in words."""
    return f"w = {plain(line[:-1] + 0.0)}, b = {plain(line[-1] + 0.0)}"


def abridged(lines: list[str]) -> str:
    """The first and last few lines."""
    return "\n".join(lines if len(lines) <= 12 else [*lines[:6], "  …", *lines[-5:]])
