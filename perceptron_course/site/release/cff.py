"""Read CITATION.cff, in Citation File Format 1.2."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import yaml
from click import ClickException
from packaging.version import VERSION_PATTERN


class CitationError(ClickException):
    def __init__(self, problem: object) -> None:
        super().__init__(f"CITATION.cff: {problem}")


@dataclass(frozen=True)
class Author:
    """An organisation, an alias or a lone name has only `family`, and is never split."""

    family: str
    given: str = ""
    particle: str = ""
    suffix: str = ""

    @property
    def surname(self) -> str:
        return f"{self.particle} {self.family}".strip()

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.surname, self.given, self.suffix]))


@dataclass
class Citation:
    title: str
    version: str
    released: date
    authors: list[Author]
    doi: str  # Or "".


def read(file: Path) -> Citation:
    try:
        # BaseLoader keeps every value as typed: version 1.10 must not become 1.1.
        fields = yaml.load(file.read_bytes(), yaml.BaseLoader)
    except (OSError, yaml.YAMLError) as error:
        raise CitationError(error) from None
    for key in ("title", "version", "date-released"):
        if not (isinstance(fields, dict) and _text(fields, key)):
            raise CitationError(f"`{key}` is missing.")
        fields[key] = _text(fields, key)
    if not re.fullmatch(rf"(?=\d){VERSION_PATTERN}", fields["version"], re.VERBOSE | re.IGNORECASE):
        raise CitationError(f"`version` must look like 1.2.0, not {fields['version']}.")
    try:
        released = date.fromisoformat(fields["date-released"])
    except ValueError:
        raise CitationError("`date-released` must be a date, written as YYYY-MM-DD.") from None
    if not (authors := [_author(entry) for entry in _entries(fields, "authors")]):
        raise CitationError("`authors` is missing.")
    dois = (_text(i, "value") for i in _entries(fields, "identifiers") if i.get("type") == "doi")
    doi = re.sub(r"^(https?://(dx\.)?doi\.org/|doi:)", "", _text(fields, "doi") or next(dois, ""))
    return Citation(fields["title"], fields["version"], released, authors, doi)


def _author(entry: dict[str, Any]) -> Author:
    given, family = _text(entry, "given-names"), _text(entry, "family-names")
    if family:
        return Author(family, given, _text(entry, "name-particle"), _text(entry, "name-suffix"))
    if name := _text(entry, "name") or given or _text(entry, "alias"):
        return Author(name)
    raise CitationError(f"the author {entry} needs `family-names`, `name` or `alias`.")


def _entries(fields: dict[str, Any], key: str) -> list[dict[str, Any]]:
    entries = fields.get(key) or []
    if not (isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)):
        raise CitationError(f"`{key}` must be a list, each entry starting with `- field: value`.")
    return entries


def _text(fields: dict[str, Any], key: str) -> str:
    if not isinstance(value := fields.get(key, ""), str):
        raise CitationError(f"`{key}` must be text. Put it in quotes.")
    return unicodedata.normalize("NFC", " ".join(value.split()))
