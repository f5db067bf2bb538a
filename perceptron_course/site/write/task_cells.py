"""A notebook's own cells: those that install the course, and those in which a student answers."""

import ast
import textwrap

import nbformat
from nbformat.v4 import new_code_cell

from ..read.lesson import Step
from ..run.result import Result


class Code(str):
    """A code cell. Any other string is Markdown."""


def opening(steps: list[Step], install: str) -> list[str]:
    return [Code(install)]


def closing(steps: list[Step]) -> list[str]:
    return []


def question(step: Step, result: Result) -> list[str]:
    options = ("".join(f"\n    - {o}" for o in f.get("options", ())) for f in result.fields)
    pairs = zip(result.fields, options, strict=True)
    return ["\n".join(f"- {f['label']}{listed or ': …'}" for f, listed in pairs)]


def exercise(step: Step, result: Result) -> list[str]:
    return list(map(Code, _exercise(step.name, step.code.rstrip(), result.function)))


def with_install(notebook: str, install: str) -> str:
    """A notebook that was written by hand, with the install cell after its introduction."""
    book = nbformat.reads(notebook, 4)
    book.cells.insert(1, code_cell(install) | {"id": "install"})
    return nbformat.writes(nbformat.from_dict(book)) + "\n"


def code_cell(code: str) -> nbformat.NotebookNode:
    carries_a_wheel = any(len(line) > 2000 for line in code.splitlines())
    return new_code_cell(
        str(code), metadata={"jupyter": {"source_hidden": True}} if carries_a_wheel else {}
    )


def _exercise(name: str, starter: str, function: str) -> list[str]:
    check = f'from perceptron_course import check\n\ncheck("{name}", {function})'
    if "NotImplementedError" not in starter:
        return [starter, check]
    # The lines that try out the unwritten function would stop "Run all".
    end = max(s.end_lineno or 0 for s in ast.parse(starter).body if isinstance(s, ast.FunctionDef))
    lines = starter.split("\n")
    trial = textwrap.indent("\n".join(lines[end:]).strip(), "# ")
    return ["\n".join(lines[:end]), check, f"# Once it is written, uncomment and run:\n{trial}"]
