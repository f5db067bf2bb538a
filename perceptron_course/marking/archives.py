"""Open the zip that a learning platform exports, and make the zip of feedback."""

import io
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple
from unicodedata import normalize

LITTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".ipynb_checkpoints"}
MOST_ENTRIES = 50_000
# zipfile unpacks the other methods without a bound on their size.
SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
ENCRYPTED, UTF8_NAME = 0x1, 0x800  # Bits of an entry's flags.


class Refused(Exception):
    """The files that were dropped together are past a limit."""


class File(NamedTuple):
    """`read` gives its bytes, or raises a `ValueError` that says why it cannot."""

    path: str
    size: int
    read: Callable[[], bytes]


def files_in(data: bytes) -> list[File]:
    """Nothing is unpacked until it is read."""
    if data.count(b"PK\x01\x02") > MOST_ENTRIES:  # Even listing so many would be slow.
        raise Refused(f"A zip may hold at most {MOST_ENTRIES:,} files of any kind.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise ValueError("The zip is damaged.") from None
    files = [
        File(path, member.file_size, partial(_read, archive, member))
        for member in archive.infolist()
        if not (path := _path(member)).endswith("/")
        and LITTER.isdisjoint(PurePosixPath(path).parts)
    ]
    if not files:
        raise ValueError("The zip is empty.")
    return files


def zip_texts(files: list[list[str]]) -> bytes:
    """A zip of these pairs of a file's name and its text."""
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files:
            archive.writestr(name, text.encode(errors="replace"))
    return data.getvalue()


def _path(member: zipfile.ZipInfo) -> str:
    path = member.filename
    # Many tools write UTF-8 names without the flag, and zipfile then reads them as code page 437.
    if not member.flag_bits & UTF8_NAME:
        with suppress(UnicodeError):
            path = path.encode("cp437").decode()
    return normalize("NFC", path.replace("\\", "/"))


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in SAFE_METHODS or member.flag_bits & ENCRYPTED:
        raise ValueError("It has a password or an unusual compression. Unpack the zip yourself.")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except Exception:  # Damage can surface in zipfile, zlib, struct or a codec.
        raise ValueError("The zip is damaged.") from None
