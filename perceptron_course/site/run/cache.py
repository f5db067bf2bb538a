"""Results of the last rebuild. Nothing goes to disk, so `mkdocs build` runs everything."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
Stamps = dict[Path, tuple[int, int]]
# Pages, styles, scripts and templates. Python is not among them, since it can be imported from its
# bytecode, and nor is data, since a library written in C can read it without Python's `open`.
PRESENTATION = (".md", ".css", ".js", ".html")


def stamps(*places: Path) -> Stamps:
    """When each file under these places was changed, and its size."""
    paths = (path for place in places for path in [place, *place.rglob("*")])
    files = (path for path in paths if path.is_file() and path.suffix != ".pyc")
    return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in files}


def inputs(files: Stamps, opened: Collection[Path] = ()) -> frozenset[object]:
    """What a result depends on: each file's name, and the content of each that code may read."""
    unwatched = stamps(*(path for path in opened if path not in files and path.is_file()))
    return frozenset(
        (path, stamp) if path.suffix not in PRESENTATION or path in opened else path
        for path, stamp in (files | unwatched).items()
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
        """Like `get`, for work that opens none of the `PRESENTATION` files."""
        return self.get(name, key, lambda: (work(), ()))
