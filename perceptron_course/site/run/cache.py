"""Results of the last rebuild. Nothing goes to disk, so `mkdocs build` runs everything."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
Stamps = dict[Path, tuple[int, int]]


def stamps(*places: Path) -> Stamps:
    """When each file under these places was changed, and its size."""
    paths = (path for place in places for path in [place, *place.rglob("*")])
    files = (path for path in paths if path.is_file() and path.suffix != ".pyc")
    return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in files}


def inputs(files: Stamps, opened: Collection[Path] = ()) -> frozenset[object]:
    """Work depends on every file but the Markdown pages, and on those pages that it opened."""
    return frozenset(
        (path, stamp) if path.suffix != ".md" or path in opened else path
        for path, stamp in files.items()
    )


class Cache:
    """`files` is the state of the sources when the present build began."""

    def __init__(self) -> None:
        self.files: Stamps = {}
        self._kept: dict[str, tuple[object, Collection[Path], Any]] = {}

    def get(self, name: str, key: object, work: Callable[[], tuple[T, Collection[Path]]]) -> T:
        """`work` gives a result and the files that it opened. It runs again if `key` changes."""
        files = self.files
        state, opened, result = self._kept.get(name, (None, (), None))
        if state != (key, inputs(files, opened)):
            result, opened = work()
            self._kept[name] = ((key, inputs(files, opened)), opened, result)
        return result

    def reuse(self, name: str, key: object, work: Callable[[], T]) -> T:
        """The same, for work that opens no page."""
        return self.get(name, key, lambda: (work(), ()))
