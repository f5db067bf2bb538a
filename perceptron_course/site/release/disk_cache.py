"""A cache on disk for what is slow to fetch or make. `COURSE_CACHE` sets its folder."""

import hashlib
import logging
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

log = logging.getLogger("mkdocs.course")


def cached(name: str, inputs: object, make: Callable[[Path], None]) -> Path | None:
    """The folder that `make` fills for these inputs, or None if it fails. It is never half full."""
    store = Path(os.environ.get("COURSE_CACHE") or user_cache_path("perceptron-course")).resolve()
    folder = store / f"{name}-{hashlib.sha256(repr(inputs).encode()).hexdigest()[:12]}"
    if not folder.exists():
        log.info(f"Preparing files for the browser, once: {name}")
        try:
            store.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=store) as scratch:
                (work := Path(scratch, "work")).mkdir()
                make(work)
                work.rename(folder)
        except (OSError, subprocess.SubprocessError) as error:
            cause = getattr(error, "stderr", None) or error
            log.info(f"Could not prepare {name}. The lessons still build. The cause:\n{cause}")
    return folder if folder.exists() else None


def keep_newest(folder: Path, count: int) -> None:
    """Of the folders that were cached under the same name as `folder`, remove the older ones."""
    name = folder.name.rpartition("-")[0]
    folder.touch()
    for old in sorted(folder.parent.glob(f"{name}-*"), key=os.path.getmtime)[:-count]:
        shutil.rmtree(old, ignore_errors=True)


def call(command: list[str], folder: Path) -> None:
    subprocess.run(
        command, cwd=folder, check=True, capture_output=True, errors="replace", timeout=300
    )
