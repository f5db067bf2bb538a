"""A notebook's own cells: those that install the course, and those in which a student answers."""

import ast
import textwrap
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from ...runtime import VISIBLE
from ...work import cells
from ..read.document import Document, Step
from ..release.wheel import Wheel
from ..run.result import Result, Results
from . import installing

HOW_TO_ANSWER = (
    "Write each answer in the cell that starts with “Answer to”. Only that cell is marked, so keep "
    "the whole answer in it. You may add, move and run other cells as you like. In a copy of an "
    "answer cell, delete that first line."
)
HOW_TO_HAND_IN = (
    "Make sure that your name is in the cell near the top. Then save this notebook, and hand in "
    "its `.ipynb` file. The marks come from the text of your answer cells, not from their output."
)


class Code(str):
    """A code cell. Any other string is Markdown."""

    metadata: dict[str, Any]

    def __new__(cls, source: str, metadata: dict[str, Any] | None = None) -> "Code":
        code = super().__new__(cls, source)
        code.metadata = metadata or {}
        return code


class WrittenAnswer(Code):
    """A Markdown cell that the student fills in."""


def opening(lesson: Document, results: Results, wheel: Wheel) -> list[str]:
    steps = [step for step in lesson.steps if step.kind in (*VISIBLE, "exercise")]
    libraries = installing.libraries(wheel, [step.code for step in steps])
    setup: list[str] = [Code(*installing.cell(wheel, libraries))]
    if files := {name: data for step in steps for name, data in results[step].files.items()}:
        setup.append(Code(installing.FILES.format(files=files), installing.FOLDED))
    return [*setup, Code(cells.NAME_CELL), HOW_TO_ANSWER] if lesson.tasks else setup


def closing(lesson: Document) -> list[str]:
    return ["## Handing in", HOW_TO_HAND_IN] if lesson.tasks else []


def question(step: Step, result: Result) -> list[str]:
    task = f"question-{step.name}"
    return [_answer_cell(task, cells.write_question(task, result.fields))]


def written(task: str) -> list[str]:
    source = f"{cells.written_heading(task)}\n\n{cells.PLACEHOLDER}"
    return [WrittenAnswer(source, {"course": {"task": task, "starter": source}})]


def exercise(step: Step, result: Result) -> list[str]:
    task, (starter, trial) = f"exercise-{step.name}", _without_trial(step.code.rstrip())
    answer = _answer_cell(task, f"{cells.heading(task)}\n{starter}")
    check = Code(f'{cells.IMPORT}\ncheck_cell("{task}")')
    if not trial:
        return [answer, check]
    commented = textwrap.indent(trial, "# ")
    return [answer, check, Code(f"# Once it is written, uncomment and run:\n{commented}")]


def with_install(notebook: str, wheel: Wheel) -> str:
    """A notebook that was written by hand, with the install cell after its introduction."""
    book = nbformat.reads(notebook, 4)
    install = code_cell(Code(*installing.cell(wheel, wheel.libraries)))
    book.cells.insert(1, install | {"id": "install"})
    return nbformat.writes(nbformat.from_dict(book)) + "\n"


def code_cell(code: Code) -> nbformat.NotebookNode:
    new_cell = new_markdown_cell if isinstance(code, WrittenAnswer) else new_code_cell
    return new_cell(str(code), metadata=code.metadata)


def _answer_cell(task: str, source: str) -> Code:
    """Marking uses the metadata if the first line is deleted, and to see if the cell changed."""
    return Code(source, {"course": {"task": task, "starter": source}})


def _without_trial(starter: str) -> tuple[str, str]:
    """Split off the lines that try out an unwritten function, which would stop "Run All"."""
    if "NotImplementedError" not in starter:
        return starter, ""
    definitions = (ast.FunctionDef, ast.ClassDef)
    ends = [s.end_lineno for s in ast.parse(starter).body if isinstance(s, definitions)]
    lines = starter.split("\n")
    end = ends[-1] if ends else len(lines)
    return "\n".join(lines[:end]), "\n".join(lines[end:]).strip()
