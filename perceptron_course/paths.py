"""Where the course's own files are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the sources inside this package; a clone or a copy has them beside it.
SOURCES = PACKAGE / "sources" if (PACKAGE / "sources").is_dir() else PACKAGE.parent
