"""A page's variables, kept so that what each step reads, writes and alters can be seen."""

import builtins
import pickle
import zlib
from functools import cache, cached_property
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

# Whether the name is visible code's, and the name. Visible code never sees hidden code's names.
Key = tuple[bool, str]
ABSENT, LOST = "no such variable", "lost to an error"  # Told from a reader's text by identity.


class Blocked(BaseException):
    """A step needs a variable that a failed step should have made."""


class Held(NamedTuple):
    """A value, and a checksum of its contents at some moment."""

    value: Any
    checksum: object


class Variables:
    """Attributes: `values`, every variable; `read`, those that the running step has asked for."""

    def __init__(self) -> None:
        self.scopes = {visible: _Scope(self, visible) for visible in (True, False)}
        self.values: dict[Key, Any] = {}
        self.read: dict[Key, Held] = {}
        self._checksums: dict[int, Held] = {}

    def clear(self) -> None:
        self.values.clear()
        self._checksums.clear()

    def get(self, key: Key) -> Any:
        return self.values.get(key, ABSENT)

    def hold(self, value: Any) -> Held:
        if id(value) not in self._checksums:
            self._checksums[id(value)] = Held(value, _checksum(value))
        return self._checksums[id(value)]

    def is_intact(self, held: Held) -> bool:
        return held.checksum is not None and self.hold(held.value).checksum == held.checksum

    def checksums(self, names: list[str]) -> list[object]:
        """Read these of hidden code's names, and sum up those that hold data."""
        held = {(False, name): self.hold(self.get((False, name))) for name in names}
        self.read |= held
        return [checksum for value, checksum in held.values() if not callable(value)]

    def begin_step(self, eagerly: bool) -> None:
        """Empty the scopes, so that each first use of a name shows. `eagerly` reads them all."""
        self.read = {}
        for scope in self.scopes.values():
            scope.clear()
            scope.lent.clear()
            scope["__name__"] = "__main__"
        for (visible, name), value in self.values.items() if eagerly else ():
            if value is not ABSENT and value is not LOST:
                self.scopes[visible].__missing__(name)

    def end_step(self) -> tuple[dict[Key, Held], bool]:
        """What the step assigned or deleted, and whether it left all that it read unaltered."""
        unaltered = all(
            held.checksum is not None and _checksum(held.value) == held.checksum
            for held in self.read.values()
        )
        if not unaltered:
            self._checksums.clear()  # Other variables may share what was altered.
        written = {
            (visible, name): self.hold(scope.get(name, ABSENT))
            for visible, scope in self.scopes.items()
            for name in scope.keys() | scope.lent.keys()
            if scope.get(name, ABSENT) is not scope.lent.get(name, ABSENT)
            and name not in ("__name__", "__builtins__", "__warningregistry__")
        }
        return written, unaltered

    def assign(self, key: Key, value: Any) -> None:
        visible, name = key
        if visible and value is not ABSENT and value is not self.get(key):
            self.values[False, name] = value
        self.values[key] = value


class _Scope(dict[str, Any]):
    """Globals that fetch each name on first use. Functions keep them, so they are reused."""

    def __init__(self, variables: Variables, visible: bool) -> None:
        self.variables, self.visible = variables, visible
        self.lent: dict[str, Any] = {}

    def __missing__(self, name: str) -> Any:
        if name in self.lent:  # The step has deleted it.
            raise KeyError(name)
        value = self.variables.get((self.visible, name))
        self.variables.read[self.visible, name] = self.variables.hold(value)
        if value is LOST:
            raise Blocked(name)
        self[name] = self.lent[name] = vars(builtins)[name] if value is ABSENT else value
        return self[name]


def _checksum(value: Any) -> int | None:
    """None for a value whose contents cannot be seen, such as a generator."""
    total = _Total()
    try:
        _Contents(total, protocol=5).dump(value)
    except Exception:
        return None
    return total.crc


class _Total:
    crc = 0

    def write(self, data: Any) -> None:
        self.crc = zlib.crc32(pickle.PickleBuffer(data).raw(), self.crc)


class _Contents(pickle.Pickler):
    """Writes all that could change about a value. Nothing ever reads it back."""

    def reducer_override(self, item: Any) -> Any:
        if isinstance(item, ModuleType):
            return id, (id(item),)
        if isinstance(item, FunctionType | type):
            return id, (id(item),), _own_state(item)
        if lazy := _lazy_attributes(type(item)):  # type: ignore[arg-type]
            return id, (id(type(item)),), {k: v for k, v in vars(item).items() if k not in lazy}
        return NotImplemented


def _own_state(item: FunctionType | type) -> Any:
    """What a function or class that the page defined can remember between calls."""
    if item.__module__ != "__main__":
        return None
    members = {name: value for name, value in vars(item).items() if not name.startswith("__")}
    if isinstance(item, type):
        return members
    cells = [cell.cell_contents for cell in item.__closure__ or ()]
    return members, item.__defaults__, item.__kwdefaults__, cells


@cache
def _lazy_attributes(kind: type) -> frozenset[str]:
    """Reading `run.history` stores it on the run, which alters nothing."""
    return frozenset(name for name, item in vars(kind).items() if isinstance(item, cached_property))
