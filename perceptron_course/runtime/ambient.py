"""State that code can change outside its own variables: settings, seeds and the libraries."""

import operator
import random
import sys
from importlib import import_module
from typing import Any

import numpy as np

for _module in ("plots", "geometry"):
    import_module(f"perceptron_core.{_module}")

_CORE = [module for name, module in sys.modules.items() if name.startswith("perceptron_core")]
_CLASSES = {
    item
    for module in _CORE
    for item in vars(module).values()
    if isinstance(item, type) and item.__module__.startswith("perceptron_core")
}
_MEMBERS = {owner: dict(vars(owner)) for owner in (np, np.random, *_CORE, *_CLASSES)}
_PRINTING, _ERRORS = np.get_printoptions(), np.geterr()
_unused: list[Any] = []


def reset() -> None:
    """Make things as a newly started Python has them."""
    np.set_printoptions(**_PRINTING)
    np.seterr(**_ERRORS)
    for owner in _patched():
        for name, member in _MEMBERS[owner].items():
            if vars(owner).get(name) is not member:
                setattr(owner, name, member)
    np.random.seed()
    random.seed()
    _unused[:] = _dice()


def state() -> object:
    """Equal at two moments only if code that leaves it alone would then do the same."""
    if _patched():
        return object()
    dice = _dice()
    return np.get_printoptions(), np.geterr(), dice != _unused and dice


def _dice() -> list[Any]:
    """The generators that all code shares."""
    legacy: Any = np.random.get_state()
    return [legacy[1].tobytes(), legacy[2:], random.getstate()]


def _patched() -> list[Any]:
    return [
        owner
        for owner, members in _MEMBERS.items()
        if not all(map(operator.is_, map(vars(owner).get, members), members.values()))
    ]
