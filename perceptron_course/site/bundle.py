"""The Python that the browser loads: the core, the checker and the lessons' tables."""

import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from .run.workers import environment


def sources(root: Path) -> dict[str, bytes]:
    build = root / "perceptron_course/site"
    paths = sorted(p for p in root.glob("perceptron_co*/**/*.py") if build not in p.parents)
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
    for name, source in files.items():
        compile(source, name, "exec")  # The API page would call a syntax error a missing name.
    return files


def archive(root: Path) -> bytes:
    """Made in a process of its own, which has the core as it is now."""
    command = [sys.executable, "-m", "perceptron_course.site.bundle"]
    return subprocess.check_output(command, env=os.environ | environment(root), cwd=root)


if __name__ == "__main__":
    from perceptron_core import real

    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as bundle:
        for name, content in (sources(Path.cwd()) | real.export()).items():
            bundle.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # Undated.
    sys.stdout.buffer.write(buffer.getvalue())
