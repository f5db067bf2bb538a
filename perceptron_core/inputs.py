"""Turn what people pass in into clean arrays, or say what is wrong with it."""

from collections.abc import Iterable
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

MOST_PLACES = 6  # In a short decimal.
NARROW_FLOATS = (np.float16, np.float32)
SMALLEST_RATE = 1e-200


def as_numbers(values: ArrayLike, name: str) -> Floats:
    """Finite floats of any shape. The result may share memory with `values`."""
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is a sparse matrix: make it dense with {name}.toarray().")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} is ragged: give every row the same length.") from None
    if array.size == 0:
        raise ValueError(f"{name} is empty: give it at least one value.")
    if array.dtype.kind not in "biuf":
        if array.ndim == 0 and not isinstance(values, Real | Decimal | str | bytes | None):
            raise ValueError(
                f"{name} is a {type(values).__name__}: give numbers, or a list of them."
            )
        for value in array.flat:
            if isinstance(value, str | bytes):
                raise ValueError(f"{name} holds text ('{value!s}'): encode it as numbers first.")
            if not isinstance(value, Real | Decimal | np.bool_):
                raise ValueError(
                    f"{name} holds {value}, which is missing or not a real number: "
                    "drop those rows or put numbers there."
                )
    try:
        with np.errstate(over="raise"):
            numbers = array.astype(float, order="C", copy=False)
    except (OverflowError, FloatingPointError):
        raise overflow(name) from None
    if np.ma.is_masked(values) or not np.isfinite(numbers).all():
        raise ValueError(f"{name} holds NaN or infinity: drop or fill those values first.")
    if array.dtype in NARROW_FLOATS:
        return _widened(array)
    # A DataFrame widens its narrow columns itself, when others are of another type.
    for column, kind in enumerate(getattr(values, "dtypes", ()) if array.ndim == 2 else ()):
        if (kind := getattr(kind, "numpy_dtype", kind)) in NARROW_FLOATS:
            numbers[:, column] = _widened(numbers[:, column].astype(kind))
    return numbers


def _widened(narrow: NDArray[Any]) -> Floats:
    """64-bit floats in which a short decimal stays itself: 0.1, not 0.10000000149."""
    wide = narrow.astype(float, order="C")
    short = wide.round(MOST_PLACES).astype(narrow.dtype) == narrow
    given, decimals = narrow[short], wide[short]
    for places in range(MOST_PLACES, -1, -1):
        rounded = given.astype(float).round(places)
        decimals = np.where(rounded.astype(narrow.dtype) == given, rounded, decimals)
    wide[short] = decimals
    return wide


def _as_decimals(values: ArrayLike, name: str) -> Floats:
    """A few numbers, each read through its digits, however many places it has."""
    numbers, given = as_numbers(values, name), np.asarray(values)
    if given.dtype in NARROW_FLOATS:
        numbers = given.astype(str).astype(float)
    return numbers + 0.0  # Adding zero turns -0.0 into 0.0.


def as_number(value: float, name: str) -> float:
    """One finite float."""
    number = _as_decimals(value, name)
    if number.size != 1:
        raise ValueError(f"{name} must be one number, not {number.size}.")
    return number.item()


def as_weights(weights: ArrayLike) -> Floats:
    """A flat, read-only array of finite floats."""
    values = _as_decimals(weights, "weights")
    if values.ndim != 1:
        raise ValueError(f"weights has shape {values.shape}: give a flat list, as in [2, -1].")
    values.flags.writeable = False
    return values


def as_rate(learning_rate: float) -> float:
    """A number above zero."""
    rate = as_number(learning_rate, "learning_rate")
    if rate < SMALLEST_RATE:
        raise ValueError(
            f"learning_rate must be above 0 (at least {SMALLEST_RATE}), not {rate:g}: try 1."
        )
    return rate


def as_count(value: int, name: str, least: int = 1) -> int:
    """A whole number, `least` or more."""
    if isinstance(value, bool) or not isinstance(value, Integral) or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def as_flag(value: bool, name: str) -> bool:
    """True or False, and nothing that is merely truthy, such as the text "False"."""
    if np.ndim(value) or value not in (True, False):
        raise ValueError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def as_pair(names: Iterable[object], name: str) -> tuple[str, str]:
    """Two names, such as those of the classes."""
    given = [] if isinstance(names, str) or not isinstance(names, Iterable) else list(names)
    if len(given) != 2:
        raise ValueError(f'{name} must be two names, as in ("first", "second"), not {names!r}.')
    return str(given[0]), str(given[1])


def as_labels(y: ArrayLike, name: str = "y") -> Ints:
    """A flat array of zeros and ones."""
    labels = as_numbers(y, name)
    if labels.shape not in ((labels.size,), (labels.size, 1)):
        raise ValueError(f"{name} has shape {labels.shape}: give one label per row, in a list.")
    if not ((labels == 0) | (labels == 1)).all():
        found = np.unique(labels)
        signed = set(found) <= {-1, 1}
        remedy = f"convert -1/+1 with (np.asarray({name}) + 1) // 2"
        raise ValueError(
            f"Labels must be 0/1 or bool, but {name} holds {found[:6].tolist()}: "
            f"{remedy if signed else f'pick one class, as in {name} == {found[-1]:g}'}."
        )
    return labels.ravel().astype(np.int64)


def as_rows(X: ArrayLike, features: int) -> Floats:
    """One row or a table of rows, for a neuron with that many weights."""
    rows = as_numbers(X, "X")
    if rows.ndim not in (1, 2) or rows.shape[-1] != features:
        raise ValueError(
            f"X has shape {rows.shape}, but the model has {features} weights: "
            f"give rows of {features} features."
        )
    return rows


def as_examples(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Ints]:
    """A table of rows and one label for each."""
    rows, labels = as_numbers(X, "X"), as_labels(y)
    if rows.ndim != 2:
        raise ValueError(
            f"X has shape {rows.shape}, but must be a table with one row per example. "
            "For a single feature use np.reshape(X, (-1, 1))."
        )
    if len(rows) != len(labels):
        raise ValueError(
            f"X has {len(rows)} rows but y has {len(labels)} labels: give one label per row."
        )
    return rows, labels


def overflow(what: str) -> ValueError:
    """The error for numbers past the range of a float."""
    return ValueError(f"{what} would overflow: scale the features, weights or rate down.")
