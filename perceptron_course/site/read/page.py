"""Read one page: its front matter, its nodes, and the rules that hold across them."""

import posixpath

from mkdocs.utils.meta import get_data

from . import bibliography
from .fences import KINDS
from .lesson import Box, Element, Figure, Heading, Lesson, Node, PageError, Parent, Step, Task, find
from .nodes import Reader


def read_page(
    path: str, source: str, references: bibliography.Bibliography, solutions: bool = True
) -> Lesson:
    markdown, meta = get_data(source)
    if markdown.startswith("---"):
        raise PageError(1, "the front matter is not valid YAML. Quote a value that holds a colon.")
    link = posixpath.relpath(bibliography.PAGE, posixpath.dirname(path) or ".")
    first_line = source.count("\n") - markdown.count("\n") + 1
    nodes = Reader(
        markdown, lambda keys, line: references.cite(keys, link, line), first_line
    ).read()
    lesson = Lesson(_with_tasks(nodes), path, meta)
    boxes = (box for box in find(Box, lesson.children) if box.kind == "solution")
    for number, box in enumerate(boxes, start=1):
        for step in find(Step, box.children):
            step.solution = number
    _check(lesson)
    if not solutions:
        _drop_solutions(lesson)
    return lesson


def _with_tasks(nodes: list[Node]) -> list[Node]:
    grouped: list[Node] = []
    for node in nodes:
        task = grouped[-1] if grouped and isinstance(grouped[-1], Task) else None
        if isinstance(node, Heading) and node.opens_task:
            grouped.append(Task([], node))
        elif task and not (isinstance(node, Heading) and node.level <= task.heading.level):
            task.children.append(node)
        else:
            grouped.append(node)
    return grouped


def _check(lesson: Lesson) -> None:
    steps, tasks = lesson.steps, find(Task, lesson.children)
    anchors = {step: task.heading.anchor for task in tasks for step in find(Step, task.children)}
    seen = set()
    for step in (step for step in steps if step.kind in KINDS):
        anchor = f"{step.kind}-{step.name}"
        if step.kind == "exercise" and not any(other.solves == step.name for other in steps):
            raise PageError(step.line, f'no block on this page has solves="{step.name}".')
        if step.kind in ("exercise", "question") and anchors.get(step) != anchor:
            raise PageError(step.line, f"this block's heading needs {{#{anchor}}}.")
        if anchor in seen:
            raise PageError(step.line, f"another {step.kind} is named {step.name}.")
        seen.add(anchor)
    for figure in find(Figure, lesson.children):
        if not any(figure.caption):
            raise PageError(figure.step.line, "follow it with a line that begins 'Caption:'.")
        if figure.step.kind == "figure" and not any(figure.alt):
            raise PageError(figure.step.line, "follow its caption with a line that begins 'Alt:'.")


def _drop_solutions(parent: Parent) -> None:
    """Done before anything runs, so that no writer can leak what it never sees."""
    for index, node in enumerate(parent.children):
        is_box = isinstance(node, Box) and node.kind == "solution"
        if is_box or (isinstance(node, Step) and node.solves):
            note = Element(["This edition leaves out the solution."], "em")
            parent.children[index] = Element([note], "p")
        elif isinstance(node, Parent):
            _drop_solutions(node)
