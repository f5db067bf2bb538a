"""Keep rounding out of the neuron's decisions.

On paper 0.1 + 0.2 - 0.3 is zero, and the tie rule decides. In floats it is 5.6e-17, and the neuron
would fire by accident. These helpers make a run agree with a hand calculation.
"""

from decimal import Context, Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from .inputs import MOST_PLACES, Floats, Ints, overflow

EPSILON = float(np.finfo(float).eps)
DECIMALS = Context(prec=60)
LARGE_INPUT = 1000
MOST_UNITS = 10**12  # A count of decimal units with room to grow before a float must round it.
EXACT_POWERS = 22  # A float holds the powers of ten up to this one exactly.


def as_written(number: float) -> Decimal:
    """The decimal that a float prints as: one tenth for 0.1."""
    return Decimal(repr(float(number)))


def rounding_error(size: Any, terms: int) -> Any:
    """More than a float sum of `terms` products can be off, if their sizes add up to `size`."""
    return 4 * (terms + 4) * EPSILON * size


def signed_rows(X: Floats, y: Ints) -> Floats:
    """Rows `±(x, 1)`, minus for class 0. Times `(w, b)`, each is positive if plainly right."""
    signed = np.empty((len(X), X.shape[1] + 1))
    signed[:, -1] = signs = 2.0 * y - 1
    np.multiply(X, signs[:, None], out=signed[:, :-1])
    return signed


def decimal_places(X: Floats, most: int = MOST_PLACES) -> int | None:
    """The fewest places that write all of `X` exactly, or None if they are not short decimals."""
    blocks = np.array_split(X, len(X) // 1000 + 1)  # The first one rules out most answers.
    for places in range(most + 1):
        limit = MOST_UNITS / 10**places if places else np.inf
        if all(abs(rows).max() < limit and (rows.round(places) == rows).all() for rows in blocks):
            return places
    return None


class Grid:
    """The values that weights can take on paper: the start, plus a whole number of steps.

    Rows that are not short decimals have no such grid, and their weights are left as they come.
    """

    def __init__(self, X: Floats, w: Floats, b: float, rate: float) -> None:
        self._w, self._b, self._step, self._units = w, b, 0.0, 1.0
        if (places := decimal_places(X)) is None:
            return
        step = float(as_written(rate).scaleb(-places, DECIMALS))
        needed = decimal_places(np.append(w, [b, step]), EXACT_POWERS)
        if needed is None or step > MOST_UNITS:
            self._step = step
        else:  # All are short decimals, so round to the last place. Whole numbers need nothing.
            self._units = 10.0**needed

    def nearest(self, w: Floats, b: float) -> tuple[Floats, float]:
        """The weights that `w` and `b` would be, but for rounding."""
        if (units := self._units) > 1:
            return np.rint(w * units) / units, round(b * units) / units
        if step := self._step:
            steps, bias_steps = np.rint((w - self._w) / step), round((b - self._b) / step)
            return self._w + step * steps, self._b + step * bias_steps
        return w, b


def exact_total(counts: Floats, values: Floats) -> list[Fraction]:
    """`counts @ values`, without rounding if the values are short decimals."""
    places = decimal_places(values, EXACT_POWERS) or 0
    units = np.rint(values * 10.0**places) if places else values
    with np.errstate(over="ignore", invalid="ignore"):
        if not np.isfinite(totals := counts @ units).all():
            raise overflow("The average")
    return [Fraction(total) / 10**places for total in totals]


def _settle_ties(z: Any, X: Floats, w: Floats, b: float) -> Floats:
    """The net inputs `z` of the rows `X`, with any that is only rounding error set to zero."""
    if not np.isfinite(z).all():
        raise overflow("The net input")
    z = np.asarray(z)
    size = max(X.max(), -X.min()) * np.abs(w).sum() + abs(b)
    if (close := np.abs(z) <= rounding_error(size, len(w))).any():
        z[close] = close_calls(X[close], w, b)
    return z[()]


def close_calls(X: Floats, w: Floats, b: float) -> Floats:
    """Net inputs near zero, each worked so that it cannot depend on the rows around it."""
    terms = X * w
    z = terms.sum(axis=1) + b
    z[np.abs(z) <= (4 * EPSILON * np.abs(terms)).sum(axis=1) + 4 * EPSILON * abs(b)] = 0
    # Among large whole numbers a true difference of 1 can hide inside the rounding error.
    if (large := abs(X) > LARGE_INPUT).any():
        for row in np.flatnonzero((np.round(X) == X).all(axis=1) & large.any(axis=1)):
            exact = as_written(b)
            for x, weight in zip(X[row], w, strict=True):
                exact = DECIMALS.fma(as_written(x), as_written(weight), exact)
            z[row] = float(exact)
    return z
