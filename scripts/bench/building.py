"""A full build, and the wait for a fresh page after an edit."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from perceptron_course.command import write_copy
from support import Server, build

# What each kind of edit adds to its file.
IN_A_LESSON = {
    "prose": "\nMarker {}.\n",
    "code": '\n```python exec="1"\nprint("Marker", {})\n```\n',
}
IN_AN_ASSET = "\n/* Marker {} */\n"
ASSETS = {"CSS": "assets/course.css", "script": "assets/controls/mount.js"}


def measure() -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as scratch:
        write_copy(copy := Path(scratch))
        builds = []
        for _ in range(3):
            start = time.perf_counter()
            build(copy).check_returncode()
            builds.append(time.perf_counter() - start)
        full = statistics.median(builds)
        yield "Full build", f"{full:.1f} s"
        with Server(copy) as server:
            for name, file, address, addition in _edits(copy / "docs"):
                wait = statistics.median(_wait(server, file, address, addition) for _ in range(3))
                yield f"Edit {name}", f"{wait:.1f} s, {wait / full:.0%}"


def _edits(docs: Path) -> Iterator[tuple[str, Path, str, str]]:
    """Each edit's name, its file, the address that shows it, and the text that it adds."""
    for kind, path in ASSETS.items():
        yield f"{kind} in {path}", docs / path, path, IN_AN_ASSET
    for lesson in sorted(docs.glob("lessons/*.md")):
        for kind, addition in IN_A_LESSON.items():
            yield f"{kind} in {lesson.stem}", lesson, f"lessons/{lesson.stem}/", addition


def _wait(server: Server, file: Path, address: str, addition: str) -> float:
    """The seconds from saving the file until the server returns the new text."""
    marker, start = time.time_ns(), time.perf_counter()
    file.write_text(file.read_text("utf-8") + addition.format(marker), "utf-8")
    server.wait_for(address, f"Marker {marker}")
    return time.perf_counter() - start
