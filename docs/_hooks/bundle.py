"""The Python that the browser loads."""

import io
import zipfile

from . import ROOT


def course_archive() -> bytes:
    """The core and the checker, for Python in the browser."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(ROOT.glob("perceptron_co*/**/*.py")):
            name, source = path.relative_to(ROOT).as_posix(), path.read_bytes()
            compile(source, name, "exec")  # The API page would call a syntax error a missing name.
            entry = zipfile.ZipInfo(name)  # Undated, to be repeatable.
            archive.writestr(entry, source, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
