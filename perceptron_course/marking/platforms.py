"""Whose file is it? A learning platform says so in the file's path, or in a record beside it.

docs/marking.md has an example of each platform's paths.
"""

import ast
import re
from contextlib import suppress
from datetime import datetime
from pathlib import PurePosixPath
from typing import NamedTuple

# Each matches the start of a path, as far as the platform wrote it.
PATTERNS = {
    "Canvas": r"([^/]*submissions[^/]*/)?(?P<name>[^/\sA-Z]+?)(?P<late>_LATE)?_(?P<id>\d+)"
    r"_(\d+_|text\.html|link\.html)",
    "Moodle": r"(.*?/)??(?P<name>[^/_]+)_(?P<id>\d+)_assignsubmission_",
    "Brightspace": r"(.*?/)??(?P<id>\d+)-\d+ - (?P<name>[^/]+?) - (?P<time>(\S+ )?\d[^/]*?)(/| - )",
    "Blackboard": r"(?P<name>.*?)_attempt_(?P<time>\d{4}(-\d\d){5})",
    "Gradescope": r"(?P<name>(.*?/)??(submission_\d+(?=/|$)|\d+\.pdf$))",
}
TIME_FORMATS = ("%Y-%m-%d-%H-%M-%S", "%b %d, %Y %I%M %p")
# Gradescope's record of all its folders. Blackboard has a `.txt` receipt for each attempt.
METADATA = "submission_metadata.yml"
SUBMITTERS = re.compile(r"^  :submitters:.*\n((?:  [- ] .*\n?)+)", re.MULTILINE)


class Sender(NamedTuple):
    """Files with the same `key` are one student's. What the platform does not say is ""."""

    key: str = ""
    name: str = ""
    id: str = ""
    late: str = ""
    time: str = ""


def is_record(path: str) -> bool:
    """Whether a platform wrote the file, to say who handed in what."""
    is_receipt = path.endswith(".txt") and re.fullmatch(PATTERNS["Blackboard"], path[:-4])
    return bool(is_receipt) or PurePosixPath(path).name == METADATA


def students_in(path: str, text: str) -> dict[str, str]:
    """The names in a record, by the part of the path that each student's files share."""
    if not path.endswith(METADATA):
        # The first line is `Name: Ada Lovelace (alovelace)`, in the course's language.
        name = text.partition("\n")[0].partition(":")[2].strip()
        return {path.removesuffix(".txt"): name} if name else {}
    # The browser's Python has no YAML library, and only these few lines are needed.
    _, *parts = re.split(r"^([^\s:#-].*):$", text, flags=re.MULTILINE)
    return {
        path.removesuffix(METADATA) + folder: " and ".join(map(_person, people))
        for folder, record in zip(parts[::2], parts[1::2], strict=True)
        if (listed := SUBMITTERS.search(record))
        and (people := re.split("^  - ", listed[1], flags=re.MULTILINE)[1:])
    }


def is_from_canvas(paths: list[str], zip_name: str) -> bool:
    """A class's own names, such as `lab_1_20301234_ada.py`, can fit Canvas's pattern by chance."""
    names = {match and match["name"] for match in (re.match(PATTERNS["Canvas"], p) for p in paths)}
    return None not in names and (len(names) > 1 or "submissions" in zip_name)


def sender_of(path: str, students: dict[str, str], from_canvas: set[str]) -> Sender:
    matches = [
        (platform, match)
        for platform, pattern in PATTERNS.items()
        if (match := re.match(pattern, path))
        and (platform != "Canvas" or path in from_canvas)
        and (platform != "Gradescope" or match[0] in students)
    ]
    if not matches:
        return Sender()
    # The student chose the end of the path, so the shortest match is the platform's.
    platform, match = min(matches, key=lambda pair: pair[1].end())
    parts = match.groupdict("")
    name, number = students.get(match[0], parts["name"]), parts.get("id", "")
    if match[0] in students and ") and " not in name:  # A group has no one ID.
        number = "".join(re.findall(r"\(([^()]+)\)$", name))
    key = f"{platform}/{number}/{name if number else parts['name']}"
    late = "" if "late" not in parts else "yes" if parts["late"] else "no"
    return Sender(key, name, number, late, _time(parts.get("time", "")))


def _time(text: str) -> str:
    """In a form that sorts, or "" for a date in another language."""
    padded = re.sub(r" (\d{3}) ", r" 0\1 ", text)  # Or `110 PM` would be read as 11:00.
    for form in TIME_FORMATS:
        with suppress(ValueError):
            return str(datetime.strptime(padded, form))
    return ""


def _person(entry: str) -> str:
    fields = {key: _scalar(value) for key, value in re.findall(r":(name|sid): +(.*)", entry)}
    name, number = fields.get("name", ""), fields.get("sid")
    return f"{name} ({number})" if number else name


def _scalar(value: str) -> str:
    """YAML's double quotes have Python's escapes. In its single quotes, '' stands for '."""
    if value.startswith('"'):
        with suppress(ValueError, SyntaxError):
            return str(ast.literal_eval(value))
    return value.strip()[1:-1].replace("''", "'") if value.startswith("'") else value.strip()
