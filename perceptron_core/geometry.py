"""Separability, margin and Novikoff's bound.

As in the convergence lesson, the bias is the weight on a constant input of 1, so it counts
towards both the radius and the margin. The margin is the distance from the origin to the convex
hull of the rows `±(x, 1)`.
"""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._arithmetic import signed_rows
from ._hull import nearest_point, whole_numbers
from .inputs import Floats, as_examples, overflow
from .perceptron import Perceptron
from .tables import minus, plain


class Margin(NamedTuple):
    """The line of widest margin, with weights and bias of joint length 1; γ; and R."""

    model: Perceptron
    margin: float
    radius: float


def is_separable(X: ArrayLike, y: ArrayLike) -> bool:
    """Whether some perceptron gets every row right. One class alone counts as separable.

    Examples:
        >>> from perceptron_core import gate
        >>> is_separable(*gate("AND")), is_separable(*gate("XOR"))
        (True, False)
    """
    return any(nearest_point(signed_rows(*as_examples(X, y))))


def mistake_bound(X: ArrayLike, y: ArrayLike) -> float:
    """(R/γ)², the most mistakes a run from zeros can make. Infinite if no line separates the rows.

    Examples:
        >>> from perceptron_core import gate
        >>> mistake_bound(*gate("AND"))
        51.0
    """
    rows = signed_rows(*as_examples(X, y))
    point = nearest_point(rows)
    try:
        return float(_bound(rows, point)) if any(point) else math.inf
    except OverflowError:
        raise overflow("The bound") from None


def widest_margin(X: ArrayLike, y: ArrayLike) -> Margin:
    """The separating line that makes Novikoff's bound smallest."""
    rows = signed_rows(*as_examples(X, y))
    point = nearest_point(rows)
    if not any(point):
        raise ValueError("No line separates these rows: check with is_separable(X, y) first.")
    *w, b = map(float, point)
    margin, radius = math.hypot(*w, b), max(math.hypot(*row) for row in rows.tolist())
    # Rounding must not bring (R/γ)² under a whole number of mistakes that the bound allows.
    allowed = min(math.floor(_bound(rows, point)), 2**53)
    while (radius / margin) * (radius / margin) < allowed:
        radius = math.nextafter(radius, math.inf)
    return Margin(Perceptron(np.array(w) / margin, b / margin), margin, radius)


def describe_boundary(model: Perceptron) -> str:
    """The boundary of a neuron with two weights, in words that can follow "The boundary is".

    Examples:
        >>> describe_boundary(Perceptron([2, 1], -2))
        'the line with slope −2 and intercept 2'
        >>> describe_boundary(Perceptron([4, 0], -1))
        'the vertical line x₁ = 0.25'
        >>> describe_boundary(Perceptron([0, 0], 1))
        'not a line, because both weights are zero'
    """
    if not isinstance(model, Perceptron) or len(model.weights) != 2:
        raise ValueError(f"Give a Perceptron with two weights, not {model!r}.")
    (w1, w2), b = model.weights.tolist(), model.bias
    if w2:
        return minus(f"the line with slope {plain(-w1 / w2)} and intercept {plain(-b / w2)}")
    if w1:
        return minus(f"the vertical line x₁ = {plain(-b / w1)}")
    return "not a line, because both weights are zero"


def _bound(rows: Floats, point: list[Fraction]) -> Fraction:
    whole, scale = whole_numbers(rows)
    return Fraction((whole * whole).sum(axis=1).max(), scale**2) / sum(x * x for x in point)
