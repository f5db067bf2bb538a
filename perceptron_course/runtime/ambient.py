"""The global state that a block can change: random seeds, NumPy's settings, libraries and files."""

import operator
import random
import sys
from importlib import import_module
from typing import Any

import numpy as np

from . import files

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
_random_state_at_reset: list[Any] = []


def reset() -> None:
    """Make things as a newly started Python has them."""
    np.set_printoptions(**_PRINTING)
    np.seterr(**_ERRORS)
    for owner in _patched():
        for name, member in _MEMBERS[owner].items():
            if vars(owner).get(name) is not member:
                setattr(owner, name, member)
    files.remove_created()
    np.random.seed()
    random.seed()
    _random_state_at_reset[:] = _random_state()


def state() -> object:
    """A snapshot to compare with another. If the two are equal, the state is the same."""
    if _patched():
        return object()  # What a replaced function does is unknown, so this equals nothing.
    # Every reset picks new seeds. Generators that no code has used yet all count as the same.
    generators = _random_state()
    used = None if generators == _random_state_at_reset else generators
    return np.get_printoptions(), np.geterr(), used, files.checksums()


def _random_state() -> list[Any]:
    """The state of the two global generators, NumPy's and Python's."""
    legacy: Any = np.random.get_state()
    return [legacy[1].tobytes(), legacy[2:], random.getstate()]


def _patched() -> list[Any]:
    """The modules and classes in which code has replaced something."""
    return [
        owner
        for owner, members in _MEMBERS.items()
        if not all(map(operator.is_, map(vars(owner).get, members), members.values()))
    ]
