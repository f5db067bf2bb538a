"""Keep rounding out of the neuron's decisions.

On paper 0.1 + 0.2 - 0.3 is zero, and the tie rule decides. In floats it is 5.6e-17, and the neuron
would fire by accident. These helpers make a run agree with a hand calculation.
"""

from decimal import Context, Decimal
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from .inputs import MOST_PLACES, Floats, Ints, overflow

EPSILON = float(np.finfo(float).eps)
DECIMALS = Context(prec=60)
LARGE_INPUT = 1000
LARGEST_SUM = 1e305  # A little below the largest float.
LOOK_AHEAD = 16  # Updates. Rounding the weights after every one would slow training down.
MOST_UNITS = 10**12  # A count of decimal units with room to grow before a float must round it.
EXACT_POWERS = 22  # A float holds the powers of ten up to this one exactly.


def as_written(number: float) -> Decimal:
    """The decimal that a float prints as: one tenth for 0.1."""
    return Decimal(repr(float(number)))


def rounding_error(size: Any, terms: int) -> Any:
    """More than a float sum of `terms` products can be off, if their sizes add up to `size`."""
    return 4 * (terms + 4) * EPSILON * size


def signed_rows(X: Floats, y: Ints) -> Floats:
    """Rows `±(x, 1)`, minus for class 0. Times `(w, b)`, each is positive on its right side."""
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


class Rounding:
    """Removes rounding error from the numbers of one training run.

    It never changes a number by more than rounding could have, so an edited rule keeps its results.

    Attributes:
        tolerance: The largest rounding error that a net input can have with the weights so far.
    """

    def __init__(self, X: Floats, w: Floats, b: float, rate: float) -> None:
        self._largest = float(max(X.max(), -X.min(), 1))  # The bias has an input of 1.
        self._step = rate * self._largest  # The most that one update can add to a weight.
        self.tolerance, self._updates_left = 0.0, 1
        self._look_ahead(w, b)
        self._grid = _grid_for(X, w, b, rate)

    def close_call(self, z: float, x: Floats, w: Floats, b: float) -> float:
        """The net input `z` of the example `x`, which is nearly zero, computed again with care."""
        exact = close_calls(x[None], *self.on_paper(w, b)).item()
        if abs(exact - z) <= self.tolerance:
            return exact
        return 0.0 if self._grid else z  # An edited rule has computed `z` in its own way.

    def weights(self, w: Floats, b: float) -> tuple[Floats, float]:
        """The result of an update. Its rounding error is removed before that can add up."""
        self._updates_left -= 1
        if self._updates_left:
            return w, b
        self._look_ahead(w, b)
        # Weights with nearly too many digits cannot wait: their error would reach a wrong value.
        can_wait = not self._grid or self.tolerance / self._largest < self._grid.spacing / 4
        self._updates_left = LOOK_AHEAD if can_wait else 1
        w, b = self.on_paper(w, b)
        return w, float(b)

    def on_paper(self, w: Floats, b: Any) -> tuple[Floats, Any]:
        """What a calculation on paper would give, for one neuron or for a row of `w` for each."""
        if not self._grid:
            return w, b
        (w_start, b_start), most = self._grid.origin or (None, None), self.tolerance / self._largest
        return self._grid.snap(w, w_start, most), self._grid.snap(b, b_start, most)

    def _look_ahead(self, w: Floats, b: float) -> None:
        """Widen the tolerance, so that it holds for the next few updates too."""
        terms = len(w) + 1
        growth = LOOK_AHEAD * terms * self._step
        size = (sum(np.abs(w).tolist()) + abs(b) + growth) * self._largest
        if not size < LARGEST_SUM:
            raise overflow("Training")
        self.tolerance = max(self.tolerance, rounding_error(size, terms))


class Grid(NamedTuple):
    """The values that weights have on paper, for every whole number n.

    Short decimals are `n / scale`. With a rate such as 1/3 they are `origin + n * spacing`.
    """

    spacing: float
    scale: float | None = None
    origin: tuple[Floats, float] | None = None

    def snap(self, values: Any, origin: Any, tolerance: float) -> Any:
        """Each value moved onto the grid, unless it is further from it than the tolerance."""
        if self.scale:
            nearest = np.rint(values * self.scale) / self.scale + 0.0  # Never -0.0.
        else:
            nearest = origin + np.rint((values - origin) / self.spacing) * self.spacing
        return np.where(abs(nearest - values) <= tolerance, nearest, values)


def _grid_for(X: Floats, w: Floats, b: float, rate: float) -> Grid | None:
    """None if the rows are not short decimals, or if all is whole and needs no rounding."""
    if (places := decimal_places(X)) is None:
        return None
    step = float(as_written(rate).scaleb(-places, DECIMALS))
    needed = decimal_places(np.append(w, [b, step]), EXACT_POWERS)
    if needed is None or step > MOST_UNITS:
        return Grid(step, origin=(w.copy(), b))
    return Grid(10.0**-needed, scale=10.0**needed) if needed else None


def exact_total(counts: Floats, values: Floats) -> list[Fraction]:
    """`counts @ values`, without rounding if the values are short decimals."""
    places = decimal_places(values, EXACT_POWERS) or 0
    units = np.rint(values * 10.0**places) if places else values
    with np.errstate(over="ignore", invalid="ignore"):
        if not np.isfinite(totals := counts @ units).all():
            raise overflow("The average")
    return [Fraction(total) / 10**places for total in totals]


def settle_ties(z: Any, X: Floats, w: Floats, b: float) -> Floats:
    """The net inputs `z` of the rows `X`, with any that is only rounding error set to zero."""
    if not np.isfinite(z).all():
        raise overflow("The net input")
    z = np.asarray(z)
    size = max(X.max(), -X.min()) * np.abs(w).sum() + abs(b)
    if (close := np.abs(z) <= rounding_error(size, len(w))).any():
        z[close] = close_calls(X[close], w, b)
    return z[()]


def close_calls(X: Floats, w: Floats, b: float) -> Floats:
    """Net inputs near zero, computed so that a row gets the same result in any table."""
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
