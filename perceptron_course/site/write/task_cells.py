"""A notebook's own cells: those that install the course, and those in which a student answers."""

import textwrap
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from ...checker.source import split_off_trial
from ...runtime import VISIBLE
from ...work import cells
from ..read.document import Document, Step
from ..release.wheel import Wheel
from ..run.result import Result, Results
from . import installing

Content = str | nbformat.NotebookNode  # Markdown, or a finished cell.
HOW_TO_ANSWER = (
    "Write each answer in the cell that starts with “Answer to”. Only that cell is marked, so keep "
    "the whole answer in it. You may add, move and run other cells as you like. In a copy of an "
    "answer cell, delete that first line."
)
HOW_TO_HAND_IN = (
    "Make sure that your name is in the cell near the top. Then save this notebook, and hand in "
    "its `.ipynb` file. The marks come from the text of your answer cells, not from their output."
)


def opening(lesson: Document, results: Results, wheel: Wheel) -> list[Content]:
    steps = [step for step in lesson.steps if step.kind in (*VISIBLE, "exercise")]
    libraries = installing.libraries(wheel, [step.code for step in steps])
    setup: list[Content] = [installing.cell(wheel, libraries)]
    if files := {name: data for step in steps for name, data in results[step].files.items()}:
        saving = installing.FILES.format(files=files)
        setup.append(new_code_cell(saving, metadata=installing.FOLDED))
    return [*setup, new_code_cell(cells.NAME_CELL), HOW_TO_ANSWER] if lesson.tasks else setup


def closing(lesson: Document) -> list[str]:
    return ["## Handing in", HOW_TO_HAND_IN] if lesson.tasks else []


def question(step: Step, result: Result) -> list[Content]:
    task = f"question-{step.name}"
    return [_answer_cell(task, cells.write_question(task, result.fields))]


def written(task: str) -> list[Content]:
    source = f"{cells.written_heading(task)}\n\n{cells.PLACEHOLDER}"
    return [_answer_cell(task, source, new_markdown_cell)]


def exercise(step: Step, result: Result) -> list[Content]:
    task, (starter, trial) = f"exercise-{step.name}", split_off_trial(step.code.rstrip())
    answer = _answer_cell(task, f"{cells.heading(task)}\n{starter}")
    check = new_code_cell(f'{cells.IMPORT}\ncheck_cell("{task}")')
    commented = f"# Once it is written, uncomment and run:\n{textwrap.indent(trial, '# ')}"
    return [answer, check, new_code_cell(commented)] if trial else [answer, check]


def with_install(notebook: str, wheel: Wheel) -> str:
    """A notebook that was written by hand, with the install cell after its introduction."""
    book = nbformat.reads(notebook, 4)
    book.cells.insert(1, installing.cell(wheel, wheel.libraries) | {"id": "install"})
    return nbformat.writes(nbformat.from_dict(book)) + "\n"


def _answer_cell(task: str, source: str, new_cell: Any = new_code_cell) -> Content:
    """Marking uses the metadata if the first line is deleted, and to see if the cell changed."""
    return new_cell(source, metadata={"course": {"task": task, "starter": source}})
