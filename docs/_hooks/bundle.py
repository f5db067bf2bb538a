"""The Python that the browser loads: the core, the checker and the lessons' tables."""

import io
import os
import subprocess
import sys
import zipfile

from . import ROOT
from .run.workers import ENVIRONMENT


def sources() -> dict[str, bytes]:
    paths = sorted(ROOT.glob("perceptron_co*/**/*.py"))
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    for name, source in files.items():
        compile(source, name, "exec")  # The API page would call a syntax error a missing name.
    return files


def archive() -> bytes:
    """Made in a process of its own, which has the core as it is now."""
    command = [sys.executable, "-m", "_hooks.bundle"]
    return subprocess.check_output(command, env=os.environ | ENVIRONMENT, cwd=ROOT)


if __name__ == "__main__":
    from perceptron_core import real

    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as bundle:
        for name, content in (sources() | real.export()).items():
            bundle.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # Undated.
    sys.stdout.buffer.write(buffer.getvalue())
