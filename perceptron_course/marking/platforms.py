"""Whose file is it? Learning platforms say so in files of their own, beside the students'."""

import ast
import re
from contextlib import suppress
from pathlib import PurePosixPath

# Blackboard's receipt is `Assignment_user_attempt_2030-01-31-09-00-00.txt`. Each file of that
# attempt has the same start, then `_` and its own name.
ATTEMPT = re.compile(r".*?_attempt_\d{4}(?:-\d\d){5}")
# Gradescope has a folder for each submission, and this file beside the folders.
METADATA = "submission_metadata.yml"
SUBMITTERS = re.compile(r"^  :submitters:.*\n((?:  [- ] .*\n?)+)", re.MULTILINE)


def is_record(path: str) -> bool:
    """Whether a platform wrote the file, to say who handed in what."""
    is_receipt = path.endswith(".txt") and ATTEMPT.fullmatch(path.removesuffix(".txt"))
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


def submission_of(path: str, students: dict[str, str]) -> str:
    """The key of `students` that a file belongs to, or ""."""
    attempt = ATTEMPT.match(path)
    starts = [attempt[0] if attempt else path, *map(str, PurePosixPath(path).parents)]
    return next((start for start in starts if start in students), "")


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
