"""The point of a convex hull that is nearest the origin.

Floats cannot tell a very thin margin from none. So Wolfe's method runs twice: in floats, to find
the rows that matter, and then in exact fractions, to confirm or repair that answer.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arithmetic import as_written
from .inputs import Floats

Exact = NDArray[Any]  # Python integers or fractions, which never round.
Shares = dict[int, Any]  # What each row counts for in a weighted mean: floats, or fractions.


def whole_numbers(points: Floats) -> tuple[Exact, int]:
    """The points as written, as Python integers over one denominator."""
    values, places = np.unique(points, return_inverse=True)
    ratios = [as_written(value).as_integer_ratio() for value in values]
    scale = math.lcm(*{bottom for _, bottom in ratios})
    whole = np.array([top * (scale // bottom) for top, bottom in ratios], dtype=object)
    return whole[places].reshape(points.shape), scale


def nearest_point(points: Floats) -> list[Fraction]:
    """The shortest weighted mean of `points`: all zeros when they surround the origin."""
    whole, scale = whole_numbers(points)
    shares = {row: Fraction(share) for row, share in _estimate(points).items()}
    while True:
        shares = _best_mean(whole, shares, _solve_exactly)
        unit = math.lcm(*(share.denominator for share in shares.values()))
        point = sum(int(share * unit) * whole[row] for row, share in shares.items())
        reach = whole.dot(point)
        nearer = int(np.argmin(reach))
        if reach[nearer] * unit >= np.dot(point, point):  # No row leads closer to the origin.
            return [Fraction(x, unit * scale) for x in np.asarray(point)]
        shares[nearer] = Fraction(0)


def _estimate(points: Floats) -> Shares:
    """Each row's share of the nearest point, as nearly as floats can tell."""
    points = points / np.abs(points).max()
    shares, point = {0: 1.0}, points[0]
    while (nearer := int(np.argmin(points @ point))) not in shares:
        trial = _best_mean(points, shares | {nearer: 0.0}, _solve_in_floats)
        closer = np.array(list(trial.values())) @ points[list(trial)]
        if closer @ closer >= point @ point:
            break
        shares, point = trial, closer
    return shares


def _best_mean(points: Any, shares: Shares, solve: Callable[[Any], list[Any]]) -> Shares:
    """Move `shares` to the shortest mean of their rows, dropping rows whose share reaches zero."""
    while True:
        solution = solve(points[list(shares)])
        total = sum(solution)
        goal = {row: value / total for row, value in zip(shares, solution, strict=True)}
        if min(goal.values()) >= 0:
            return {row: share for row, share in goal.items() if share}
        step, spent = min((s / (s - goal[row]), row) for row, s in shares.items() if goal[row] < 0)
        shares = {row: max(s + step * (goal[row] - s), 0) for row, s in shares.items()}
        del shares[spent]


def _solve_in_floats(chosen: Floats) -> list[float]:
    """The `u` of `_solve_exactly`, by least squares."""
    system = np.vstack([chosen.T, np.ones(len(chosen))])
    return np.linalg.lstsq(system, np.append(np.zeros(chosen.shape[1]), 1))[0].tolist()


def _solve_exactly(chosen: Exact) -> list[Fraction]:
    """Solve `(chosen @ chosen.T + 1) @ u = 1` by Bareiss elimination. A redundant row gets 0."""
    rows = np.column_stack([chosen.dot(chosen.T) + 1, np.ones(len(chosen), dtype=object)])
    previous = 1
    for i in range(len(rows)):
        if pivot := rows[i, i]:
            rest = rows[i + 1 :, i:]
            rest[:] = (rest * pivot - np.outer(rest[:, 0], rows[i, i:])) // previous
            previous = pivot
    scaled = np.zeros(len(rows), dtype=object)
    for i in reversed(range(len(rows))):
        if rows[i, i]:
            scaled[i] = (rows[i, -1] * previous - rows[i, :-1].dot(scaled)) // rows[i, i]
    return [Fraction(value, previous) for value in scaled]
