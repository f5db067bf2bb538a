"""Sort the files that an instructor drops into hand-ins and other files.

docs/marking.md states the limits.
"""

import json
from dataclasses import asdict, dataclass, field
from pathlib import PurePosixPath
from typing import Any
from unicodedata import normalize

from ..work.reading import Answers, NotWork, read_work
from . import platforms
from .archives import File, Refused, files_in

MOST_HAND_INS = 1000
MOST_MB_UNPACKED = 1000
MOST_MB_EACH = 20  # A saved notebook holds its figures.
MOST_CHARACTERS_OF_ANSWERS = 500_000
# A fault in a file with one of these endings is a student's lost work, so it gets a row.
SURELY_WORK = (".py", ".ipynb")
# Browsers and mail programs add or drop endings.
PERHAPS_WORK = (*SURELY_WORK, ".txt", ".json", "")


@dataclass
class Drop:
    """
    Attributes:
        room: How many more hand-ins the table can take.
        hand_ins: Each has a `path`, a `problem` or "", and the fields of `Answers`.
        set_aside: Pairs of a file's path and why it is not work.
        students: What the platform's records say; see `platforms.students_in`.
    """

    room: int
    hand_ins: list[dict[str, Any]] = field(default_factory=list)
    set_aside: list[tuple[str, str]] = field(default_factory=list)
    students: dict[str, str] = field(default_factory=dict)

    def take(self, dropped: list[tuple[str, bytes]]) -> None:
        files = [file for name, data in dropped for file in self._unpack(name, data)]
        wanted = [f for f in files if _suffix(f) in PERHAPS_WORK or platforms.is_record(f.path)]
        if sum(file.size for file in wanted) > MOST_MB_UNPACKED * 1e6:
            raise Refused(f"The limit is {MOST_MB_UNPACKED:,} MB of work at a time, once unpacked.")
        # The records go last, so that hundreds of receipts do not hide a student's wrong file.
        for file in sorted(files, key=lambda file: platforms.is_record(file.path)):
            try:
                self._sort(file)
            except ValueError as error:
                if _suffix(file) in (*SURELY_WORK, ".zip") and not isinstance(error, NotWork):
                    self._add(file.path, Answers(), str(error))
                else:
                    self.set_aside.append((file.path, str(error)))
        self._name_the_students()

    def _unpack(self, name: str, data: bytes) -> list[File]:
        if not name.lower().endswith(".zip"):
            return [File(normalize("NFC", name), len(data), lambda: data)]
        try:
            return files_in(data)
        except ValueError as error:
            self._add(name, Answers(), str(error))
            return []

    def _sort(self, file: File) -> None:
        if platforms.is_record(file.path):
            self.students |= platforms.students_in(file.path, _text(file))
            raise NotWork("It is the platform's record of who handed in.")
        if _suffix(file) == ".zip":
            raise ValueError("It is a zip inside a zip. Unpack it and add its files.")
        if _suffix(file) not in PERHAPS_WORK:
            raise NotWork("It is not a work file or a notebook.")
        answers = read_work(_text(file))
        if len(repr(answers)) > MOST_CHARACTERS_OF_ANSWERS:
            raise ValueError(f"Its answers have over {MOST_CHARACTERS_OF_ANSWERS:,} characters.")
        self._add(file.path, answers)

    def _name_the_students(self) -> None:
        """A platform's name for a student is surer than a typed one."""
        without_work = dict(self.students)
        for hand_in in self.hand_ins:
            if submission := platforms.submission_of(hand_in["path"], self.students):
                hand_in["name"] = self.students[submission]
                without_work.pop(submission, None)
        for submission, name in without_work.items():
            self._add(submission, Answers(name), "None of this student's files is work.")

    def _add(self, path: str, answers: Answers, problem: str = "") -> None:
        if len(self.hand_ins) >= self.room:
            raise Refused(f"The table holds at most {MOST_HAND_INS:,} hand-ins.")
        self.hand_ins.append(asdict(answers) | {"path": path, "problem": problem})


def read_drop(names: list[str], contents: list[bytes], present: int) -> str:
    """`{handIns, setAside}` or `{refusal}`, as JSON. The table has `present` hand-ins already."""
    drop = Drop(MOST_HAND_INS - present)
    try:
        drop.take(list(zip(names, map(bytes, contents), strict=True)))
    except Refused as refusal:
        return json.dumps({"refusal": str(refusal)})
    return json.dumps({"handIns": drop.hand_ins, "setAside": drop.set_aside})


def _suffix(file: File) -> str:
    return PurePosixPath(file.path).suffix.lower()


def _text(file: File) -> str:
    if file.size > MOST_MB_EACH * 1e6:
        raise ValueError(f"It is larger than {MOST_MB_EACH} MB.")
    try:
        return file.read().decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeError:
        raise ValueError("It is not UTF-8 text.") from None
