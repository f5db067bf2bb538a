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


class Memory:
    """Work depends on every file but the Markdown pages, and on those pages that it opened."""

    def __init__(self) -> None:
        self.files: Stamps = {}
        self._kept: dict[str, tuple[object, Collection[Path], object, Any]] = {}

    def recall(self, name: str, key: object, work: Callable[[], tuple[T, Collection[Path]]]) -> T:
        if name in self._kept:
            old_key, opened, inputs, result = self._kept[name]
            if (old_key, inputs) == (key, self.inputs(opened)):
                return result
        result, opened = work()
        self._kept[name] = (key, opened, self.inputs(opened), result)
        return result

    def inputs(self, opened: Collection[Path] = ()) -> list[object]:
        return [
            (path, stamp) if path.suffix != ".md" or path in opened else path
            for path, stamp in sorted(self.files.items())
        ]
