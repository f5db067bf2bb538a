"""The Python side of the marking page. It runs in the sandbox of docs/assets/marking."""

import io
import json
import zipfile
from pathlib import PurePosixPath
from typing import Any

from ..checker import check_source
from ..runtime import ambient
from ..runtime.capture import capturing

LITTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}
# zipfile unpacks the other methods without a bound on their size.
SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def mark(exercise: str, answers: str) -> str:
    """One verdict, as JSON. `answers` is JSON too: one student's code, by exercise."""
    codes = json.loads(answers)
    ambient.reset()  # The same Python has run this student's other answers.
    with capturing():
        return json.dumps(check_source(exercise, codes[exercise], codes).as_json())


def unzip(
    data: bytes | memoryview, files: int, total_bytes: int, file_bytes: int
) -> dict[str, Any]:
    """`{"entries"}`, each a `path` with its `bytes` or a `problem`; or the limit that is `over`."""
    if bytes(data).count(b"PK\x01\x02") > 50 * files:  # Even listing so many would be slow.
        return {"over": "files"}
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return {"entries": [{"path": "", "problem": "damaged"}]}
    members = [
        member
        for member in archive.infolist()
        if not member.filename.endswith("/")
        and not LITTER & {*PurePosixPath(member.filename).parts}
    ]
    if len(members) > files:
        return {"over": "files"}
    if sum(member.file_size for member in members) > total_bytes:
        return {"over": "size"}
    entries = [{"path": m.filename} | _read(archive, m, file_bytes) for m in members]
    return {"entries": entries or [{"path": "", "problem": "empty"}]}


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo, most: int) -> dict[str, Any]:
    if member.file_size > most:
        return {"problem": "large"}
    if member.compress_type not in SAFE_METHODS or member.flag_bits & 1:
        return {"problem": "locked"}
    try:
        with archive.open(member) as file:
            return {"bytes": file.read(most + 1)}
    except Exception:  # Damage can surface in zipfile, zlib, struct or a codec.
        return {"problem": "damaged"}
