"""A page's variables, kept so that what each step reads, writes and alters can be seen."""

import builtins
import dis
import io
import pickle
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

# Whether the name is visible code's, and the name. Visible code never sees hidden code's names.
Key = tuple[bool, str]
# Markers in place of a value. They are compared with `is`, so no string of a reader's can match.
ABSENT, LOST = "no such variable", "lost to an error"


class Blocked(BaseException):
    """A step needs a variable that a failed step should have made."""


class Held(NamedTuple):
    """A value, and a checksum of its contents at some moment."""

    value: Any
    checksum: object


class Variables:
    """Without `track_changes`, no checksums are taken, so no step can be judged safe to skip.

    Attributes:
        values: Every variable.
        read: Those that the last step asked for.
        written: Those that it assigned or deleted.
        unaltered: Whether it left the contents of all that it read as they were.
    """

    def __init__(self, track_changes: bool = True) -> None:
        self.values: dict[Key, Any] = {}
        self.read: dict[Key, Held] = {}
        self.written: dict[Key, Held] = {}
        self.unaltered = True
        self._scopes = {visible: _Scope(self, visible) for visible in (True, False)}
        self._checksum = _checksum if track_changes else lambda value: None
        self._checksums: dict[int, Held] = {}

    def clear(self) -> None:
        self.values.clear()
        self._checksums.clear()

    def get(self, key: Key) -> Any:
        return self.values.get(key, ABSENT)

    def hold(self, value: Any) -> Held:
        if id(value) not in self._checksums:
            self._checksums[id(value)] = Held(value, self._checksum(value))
        return self._checksums[id(value)]

    def is_intact(self, held: Held) -> bool:
        return held.checksum is not None and self.hold(held.value).checksum == held.checksum

    def mentioned_by(self, hidden_code: str) -> dict[Key, Held]:
        """The variables that the code names, and those that the page's functions in it name."""
        found: dict[Key, Held] = {}
        waiting = [(False, name) for name in _global_names(compile(hidden_code, "", "exec"))]
        for key in waiting:  # The list grows as it is read.
            if key not in found:
                found[key] = self.hold(value := self.get(key))
                if isinstance(scope := getattr(value, "__globals__", None), _Scope):
                    waiting += [(scope.visible, name) for name in _global_names(value.__code__)]
        return found

    @contextmanager
    def step(self, visible: bool, eagerly: bool) -> Iterator[dict[str, Any]]:
        """The globals for one step. They start empty, so that the first use of each name shows.

        `eagerly` fills them first, for code that looks into its globals directly.
        """
        self.read = {}
        for scope in self._scopes.values():
            scope.clear()
            scope.fetched.clear()
            scope["__name__"] = "__main__"
        for (is_visible, name), value in self.values.items() if eagerly else ():
            if value is not ABSENT and value is not LOST:
                self._scopes[is_visible].__missing__(name)
        try:
            yield self._scopes[visible]
        finally:
            self._keep_changes()

    def _keep_changes(self) -> None:
        self.unaltered = all(
            held.checksum is not None and self._checksum(held.value) == held.checksum
            for held in self.read.values()
        )
        if not self.unaltered:
            self._checksums.clear()  # Other variables may share what was altered.
        self.written = {
            (visible, name): self.hold(scope.get(name, ABSENT))
            for visible, scope in self._scopes.items()
            for name in scope.keys() | scope.fetched.keys()
            if scope.get(name, ABSENT) is not scope.fetched.get(name, ABSENT)
            and name not in ("__name__", "__builtins__", "__warningregistry__")
        }
        for key, held in self.written.items():
            self.assign(key, held.value)

    def assign(self, key: Key, value: Any) -> None:
        visible, name = key
        if visible and value is not ABSENT and value is not self.get(key):
            self.values[False, name] = value
        self.values[key] = value


class _Scope(dict[str, Any]):
    """Globals that fetch each name on first use. All steps share them, as their functions do."""

    def __init__(self, variables: Variables, visible: bool) -> None:
        self.variables, self.visible = variables, visible
        self.fetched: dict[str, Any] = {}

    def __missing__(self, name: str) -> Any:
        if name in self.fetched:  # The step has deleted it.
            raise KeyError(name)
        value = self.variables.get((self.visible, name))
        self.variables.read[self.visible, name] = self.variables.hold(value)
        if value is LOST:
            raise Blocked(name)
        self[name] = self.fetched[name] = vars(builtins)[name] if value is ABSENT else value
        return self[name]


def _global_names(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _global_names(instruction.argval)


def _checksum(value: Any) -> int | None:
    """None for a value whose contents cannot be seen, such as a generator."""
    pickled = io.BytesIO()
    try:
        _Contents(pickled, protocol=5).dump(value)
    except Exception:
        return None
    return zlib.crc32(pickled.getbuffer())


class _Contents(pickle.Pickler):
    """Pickles all that could change about a value, only to take its checksum."""

    def reducer_override(self, item: Any) -> Any:
        if isinstance(item, FunctionType | type) and item.__module__ == "__main__":
            # By its contents, so that running the same definition again changes no checksum.
            return id, (item.__qualname__,), _own_state(item)
        if isinstance(item, CodeType):
            return id, (item.co_code,), (item.co_names, item.co_consts)
        if isinstance(item, ModuleType | FunctionType | type):
            return id, (id(item),)
        if lazy := _lazy_attributes(type(item)):  # type: ignore[arg-type]
            return id, (type(item),), {k: v for k, v in vars(item).items() if k not in lazy}
        return NotImplemented


def _own_state(item: FunctionType | type) -> Any:
    """The code of a function or class that the page defined, and what it can remember."""
    members = {
        name: value
        for name, value in vars(item).items()
        if not name.startswith("__") or isinstance(value, FunctionType)
    }
    if isinstance(item, type):
        return members, item.__bases__
    cells = [cell.cell_contents for cell in item.__closure__ or ()]
    return item.__code__, members, item.__defaults__, item.__kwdefaults__, cells


@cache
def _lazy_attributes(kind: type) -> frozenset[str]:
    """A class's cached properties. Filling such a cache does not count as a change."""
    return frozenset(name for name, item in vars(kind).items() if isinstance(item, cached_property))
