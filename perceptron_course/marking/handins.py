"""Sort the files that an instructor drops into hand-ins and other files.

docs/marking.md states the limits.
"""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import PurePosixPath
from typing import Any
from unicodedata import normalize

from ..work.reading import Answers, NotWork, read_work
from . import platforms
from .archives import File, Refused, files_in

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
        hand_ins: Each has a `path`, a `problem` or "", a `sender`, and the fields of `Answers`.
        set_aside: Pairs of a file's path and why it is not work.
        students: What the platform's records say; see `platforms.students_in`.
    """

    hand_ins: list[dict[str, Any]] = field(default_factory=list)
    set_aside: list[tuple[str, str]] = field(default_factory=list)
    students: dict[str, str] = field(default_factory=dict)

    def take(self, dropped: list[tuple[str, bytes]]) -> None:
        by_zip: dict[str, list[File]] = defaultdict(list)
        for name, data in dropped:
            by_zip[name if name.lower().endswith(".zip") else ""] += self._unpack(name, data)
        files = [file for together in by_zip.values() for file in together]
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
        self._name_the_senders(_from_canvas(by_zip))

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

    def _name_the_senders(self, from_canvas: set[str]) -> None:
        """A student who has no work gets a hand-in that says so."""
        sender_of = partial(platforms.sender_of, students=self.students, from_canvas=from_canvas)
        listed = {"", *(sender_of(hand_in["path"]).key for hand_in in self.hand_ins)}
        for path in [*(path for path, _ in self.set_aside), *self.students]:
            if (key := sender_of(path).key) not in listed:
                listed.add(key)
                self._add(path, Answers(), "The student handed in no work file or notebook.")
        for hand_in in self.hand_ins:
            sender = sender_of(hand_in["path"])
            hand_in["name"] = sender.name or hand_in["name"] or hand_in["path"]
            hand_in["sender"] = sender._asdict()

    def _add(self, path: str, answers: Answers, problem: str = "") -> None:
        self.hand_ins.append(asdict(answers) | {"path": path, "problem": problem})


def read_drop(names: list[str], contents: list[bytes]) -> str:
    """`{handIns, setAside}` or `{refusal}`, as JSON."""
    drop = Drop()
    try:
        drop.take(list(zip(names, map(bytes, contents), strict=True)))
    except Refused as refusal:
        return json.dumps({"refusal": str(refusal)})
    return json.dumps({"handIns": drop.hand_ins, "setAside": drop.set_aside})


def _from_canvas(by_zip: dict[str, list[File]]) -> set[str]:
    return {
        file.path
        for name, files in by_zip.items()
        if platforms.is_from_canvas([f.path for f in files if _suffix(f) in SURELY_WORK], name)
        for file in files
    }


def _suffix(file: File) -> str:
    return PurePosixPath(file.path).suffix.lower()


def _text(file: File) -> str:
    if file.size > MOST_MB_EACH * 1e6:
        raise ValueError(f"It is larger than {MOST_MB_EACH} MB.")
    try:
        return file.read().decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeError:
        raise ValueError("It is not UTF-8 text.") from None
