"""The files that a page's steps read and write. One block can reach another through them."""

import os
import sys
import zlib
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

# Each path that a step wrote, and whether the step created it.
_written: dict[Path, bool] = {}
_watching = False


@contextmanager
def watching() -> Iterator[None]:
    """Record the files and folders that are written inside this block."""
    global _watching
    _install_hook()
    _watching = True
    try:
        yield
    finally:
        _watching = False


def provide(contents: dict[str, str]) -> None:
    """Write a lesson's own files, which are given in base64. `remove_created` removes them too."""
    with watching():
        for name, data in contents.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(b64decode(data))


def checksums() -> dict[Path, int | None]:
    """One for each recorded path that still exists. A folder's is None."""
    present = filter(Path.exists, _written)
    return {path: zlib.crc32(path.read_bytes()) if path.is_file() else None for path in present}


def remove_created() -> None:
    """Remove what the steps created, so that the next run starts as the first one did."""
    for path in sorted(filter(_written.get, _written), reverse=True):  # A folder's files first.
        with suppress(OSError):
            path.rmdir() if path.is_dir() else path.unlink()
    _written.clear()


@cache
def _install_hook() -> None:
    sys.addaudithook(_record)


def _record(event: str, details: tuple[Any, ...]) -> None:
    if event not in ("open", "os.mkdir", "os.rename") or not _watching:
        return
    if event == "open" and not details[2] & (os.O_WRONLY | os.O_RDWR):
        return
    target = details[1] if event == "os.rename" else details[0]
    if not isinstance(target, int):  # A number stands for a file that is open already.
        path = Path(os.fsdecode(target)).absolute()
        if "__pycache__" not in path.parts:
            _written.setdefault(path, not path.exists())
