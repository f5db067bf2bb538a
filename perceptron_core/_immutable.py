"""A base class for objects that never change, and are equal when their attributes are."""

from typing import Any

import numpy as np


class Immutable:
    """A subclass's `__init__` sets one attribute for each of its arguments, in the same order."""

    def __setattr__(self, name: str, value: object) -> None:
        if name in vars(self) or name not in type(self).__init__.__code__.co_varnames:
            raise AttributeError(f"A {type(self).__name__} cannot be changed: make a new one.")
        super().__setattr__(name, value)

    def _arguments(self) -> tuple[Any, ...]:
        values = vars(self).values()
        return tuple(tuple(v.tolist()) if isinstance(v, np.ndarray) else v for v in values)

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and other._arguments() == self._arguments()

    def __hash__(self) -> int:
        return hash(self._arguments())

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy goes through `__init__` too, so that its arrays are read-only.
        return type(self), self._arguments()
