"""Read one page, and check the rules that hold across its blocks."""

import posixpath

from mkdocs.utils.meta import get_data

from . import bibliography
from .document import Block, Document
from .fences import KINDS
from .lines import numbered
from .scanner import Dialect, Scanner


def read_page(
    path: str,
    source: str,
    references: bibliography.Bibliography | None = None,
    dialect: Dialect | None = None,
) -> Document:
    """Faults do not stop the reading: all of them are in the result's `problems`."""
    dialect = dialect or Dialect()
    markdown, meta = get_data(source)
    page = Document(path, meta, markdown)
    if markdown.startswith("---"):
        page.refuse(1, "the front matter is not valid YAML. Quote a value that holds a colon.")
    link = posixpath.relpath(bibliography.PAGE, posixpath.dirname(path) or ".")
    lines = numbered(page, source.count("\n") - markdown.count("\n") + 1, dialect.include)

    def cite(keys: str, line: int) -> str:
        return references.cite(keys, link, line) if references else ""

    scanner = Scanner(page, lines, cite, dialect)
    scanner.scan()
    page.title = page.title or str(meta.get("title", path))
    _check_names(page, scanner.blocks)
    _pair_solutions(page, scanner.blocks)
    anchors = {task.anchor for task in page.tasks}
    for objective in page.objectives:
        for anchor in (anchor for anchor in objective.anchors if anchor not in anchors):
            page.refuse(objective.line, f"this page has no task #{anchor}.")
    return page


def _check_names(page: Document, blocks: list[Block]) -> None:
    anchors, session = set(), ""
    for block in blocks:
        step = block.step
        if step.kind in KINDS and block.anchor in anchors:
            page.refuse(step.line, f"another {step.kind} is named {step.name}.")
        anchors.add(block.anchor)
        session = session or block.options.get("session", "")
        if block.options.get("session", session) != session:
            problem = f"a page's blocks all share one session, and this page's is {session!r}."
            page.refuse(step.line, problem)


def _pair_solutions(page: Document, blocks: list[Block]) -> None:
    solutions = {block.step.solves: block.step for block in blocks if block.step.solves}
    for step in (block.step for block in blocks):
        if step.solves and not step.solution:
            page.refuse(step.line, "this solution would be in the open. Put it in a solution box.")
        if step.kind == "exercise" and step.name not in solutions:
            page.refuse(step.line, f'no block on this page has solves="{step.name}".')
        elif step.inputs:
            step.reference = solutions[step.name].code
