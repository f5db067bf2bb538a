"""Check what a plot is given, and say what to give instead."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from numpy.typing import ArrayLike

from .. import Perceptron, Run
from ..inputs import Floats, Ints, as_examples

Value = TypeVar("Value")


def as_named(given: Mapping[str, Value], name: str, example: str) -> dict[str, Value]:
    """A dict with at least one entry. `example` is a typical value, as code."""
    remedy = f'give a dict, as in {{"a name": {example}}}'
    if not hasattr(given, "items"):
        raise ValueError(f"{name} is a {type(given).__name__}, but needs names: {remedy}.")
    if not (named := {str(key): value for key, value in given.items()}):
        raise ValueError(f"{name} is empty: {remedy}.")
    return named


def as_texts(given: Iterable[object], name: str) -> list[str]:
    """A list of anything, as text."""
    if not isinstance(given, Iterable):
        raise ValueError(f"{name} must be a list, not {given!r}.")
    return [str(item) for item in given]


def plane_model(model: Perceptron) -> Perceptron:
    """The model, if it can be drawn."""
    if not isinstance(model, Perceptron):
        hint = "pass run.model" if isinstance(model, Run) else "use Perceptron(weights, bias)"
        raise ValueError(f"This plot needs a Perceptron, not a {type(model).__name__}: {hint}.")
    if len(model.weights) != 2:
        raise ValueError(f"A plane shows 2 features, but the model has {len(model.weights)}.")
    return model


def plane_examples(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Ints]:
    """The rows and labels, if they can be drawn."""
    rows, labels = as_examples(X, y)
    if rows.shape[1] != 2:
        raise ValueError(f"A plane shows 2 features, but X has {rows.shape[1]}: pick two columns.")
    return rows, labels
