"""Read a student's answers from a work file or a saved notebook, for marking and the terminal."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from . import cells
from .questions import Given

NEWEST_FORMAT = 2
WRITTEN_LABEL = "Written answer"  # As in assets/lesson/questions.js.
FORMAT = re.compile(r"^# Work on the perceptron course, format (\d+)", re.MULTILINE)
# Any other `# %%` line is a cell mark of the student's own.
KINDS = "(?:exercise|question|edit|undo|unreadable)"
SECTION = re.compile(rf"^# %% ({KINDS}-\S+)(?: \(solved\))?[ \t]*$", re.MULTILINE)
ESCAPED_SECTION = re.compile(rf"^# %(?=%+ {KINDS}-)", re.MULTILINE)
FORMAT_1_UNDO = re.compile(r"^# Before the last reset:\n(?=(?:#.*(?:\n|\Z))+\Z)", re.MULTILINE)


class NotWork(ValueError):
    """The text is some other kind of file."""


@dataclass
class Answers:
    """Tasks go by their ids, such as `exercise-and`. One that is not answered is left out.

    Attributes:
        name: As the student typed it, if at all.
        code: The answers to exercises.
        given: The answers to questions that take numbers or choices.
        written: The answers to questions that ask for an argument. They are never scored.
        repeated: The tasks that have several answers, of which none is taken.
        lines_above: For a work file, how many of its lines come before each answer.
        keys: For a notebook, the encoded right answers that its questions carry.
    """

    name: str = ""
    code: dict[str, str] = field(default_factory=dict)
    given: dict[str, Given] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    repeated: list[str] = field(default_factory=list)
    lines_above: dict[str, int] = field(default_factory=dict)
    keys: dict[str, str] = field(default_factory=dict)


def read_work(text: str) -> Answers:
    """Raises `NotWork`, or a `ValueError` that says why work cannot be read."""
    text = _unix_lines(text.removeprefix("\ufeff"))
    return _notebook(text) if is_notebook(text) else _work_file(text)


def is_notebook(text: str) -> bool:
    """Judged by the text, since a platform or a browser may change a file's name."""
    return bool(re.match(r'\s*\{\s*"', text))


def _work_file(text: str) -> Answers:
    """assets/shared/work/workfile.js writes it, and also reads what only a lesson's page needs."""
    head, *parts = SECTION.split(text)
    version = int(match[1]) if (match := FORMAT.search(head)) else 1
    if version > NEWEST_FORMAT:
        raise ValueError("It is from a newer release of the course.")
    if not parts and cells.task_of(text) and cells.IMPORT in text:
        # An export does not always show where a cell ends, so its answers cannot be told apart.
        raise ValueError("It is a notebook that was exported as a script. Use its .ipynb file.")
    if not parts:
        raise NotWork("It has no answers from “Download my work”.")
    work, tasks, lines = Answers(_name([head])), parts[::2], head.count("\n")
    work.repeated = [
        task
        for task, count in Counter(tasks).items()
        if count > 1 and task.startswith(("exercise-", "question-"))
    ]
    for task, raw in zip(tasks, parts[1::2], strict=True):
        work.lines_above[task], body = lines + 1, raw[1:].rstrip()
        lines += raw.count("\n")
        if task in work.repeated or (version == 1 and body.startswith("# unreadable: ")):
            continue
        body = ESCAPED_SECTION.sub("# ", body) if version > 1 else FORMAT_1_UNDO.split(body)[0]
        if task.startswith("exercise-") and body.strip():
            work.code[task] = body.rstrip()
        elif task.startswith("question-"):
            given = [pair for line in body.split("\n") for pair in _pairs(line)]
            if text := dict(given).get(WRITTEN_LABEL, "").strip():
                work.written[task] = text
            elif any(value.strip() for _, value in given):
                work.given[task] = given
    return work


def _pairs(comment: str) -> Given:
    line = re.sub("^# ?", "", comment)
    try:
        return [(label, str(value)) for label, value in json.loads(f"{{{line}}}").items()]
    except (ValueError, RecursionError):
        match = re.fullmatch("(.+?):(?: (.*))?", line)  # Format 1 has no quotes.
        return [(match[1], match[2] or "")] if match else []


def _notebook(text: str) -> Answers:
    try:
        found = [_read_cell(cell) for cell in json.loads(text).get("cells", [])]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise ValueError(
            "The notebook is damaged. Open it in Jupyter, and save it again."
        ) from None
    answers: dict[str, list[_Cell]] = defaultdict(list)
    for cell in found:
        if task := cell.heading or cell.noted:
            answers[task].append(cell)
    if not answers:
        raise NotWork("It has no answer cells of a lesson's notebook.")
    starters = {cell.noted: cell.starter for cell in found}
    work = Answers(_name([cell.source for cell in sorted(found, key=lambda c: not c.is_code)]))
    for task, candidates in answers.items():
        best = max(cell.rank for cell in candidates)
        sources = dict.fromkeys(cell.source for cell in candidates if cell.rank == best)
        edited = [
            source for source in sources if _is_answered(task, source, starters.get(task, ""))
        ]
        if len(edited) > 1:
            work.repeated.append(task)
        elif edited and task.startswith("exercise-"):
            work.code[task] = edited[0]
        elif edited and cells.WRITTEN.search(f"{edited[0]}\n{starters.get(task, '')}"):
            work.written[task] = _prose(edited[0])
        elif edited:
            work.given[task] = cells.read_question(edited[0])
            work.keys[task] = key[1] if (key := cells.KEY.search(edited[0])) else ""
    return work


class _Cell(NamedTuple):
    """`heading` is the task that its text names. The build wrote `noted` and `starter` on it."""

    source: str
    is_code: bool
    heading: str
    noted: str
    starter: str

    @property
    def rank(self) -> tuple[bool, bool]:
        """A cell that became Markdown, or lost its heading, counts only if no better one exists."""
        return self.is_code, bool(self.heading)


def _read_cell(cell: dict[str, Any]) -> _Cell:
    noted = cell.get("metadata", {}).get("course", {})
    source = _unix_lines("".join(cell["source"])).rstrip()
    task, starter = str(noted.get("task", "")), str(noted.get("starter", ""))
    return _Cell(source, cell["cell_type"] == "code", cells.task_of(source), task, starter)


def _is_answered(task: str, source: str, starter: str) -> bool:
    """The checker finds a reformatted starter. Code is not parsed here: one student's could crash
    the Python that reads the whole class's files."""
    if task.startswith("exercise-"):
        return source.strip() != starter.strip()
    if cells.WRITTEN.search(f"{source}\n{starter}"):
        return bool(_prose(source))
    return any(value for _, value in cells.read_question(source))


def _prose(source: str) -> str:
    return cells.WRITTEN.sub("", source).replace(cells.PLACEHOLDER, "").strip()


def _name(texts: list[str]) -> str:
    names = (name.strip() for text in texts for name in cells.NAME.findall(text))
    return next(filter(None, names), "")[:200]


def _unix_lines(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)
