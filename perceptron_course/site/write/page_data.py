"""The data that goes beside the pages: each one's program, and the list of tasks."""

import json
from typing import Any

from ..read.document import Document
from ..run.result import Results


def program(document: Document, results: Results) -> str:
    """The page's steps, from which the browser recomputes what a reader's edit changes."""
    steps = [
        {"kind": step.kind, "code": step.code, "name": step.name}
        | {"runnable": results[step].runnable and step.kind != "listing"}
        | {"text": results[step].text if step.kind == "value" else ""}
        | {"files": results[step].files if results[step].runnable else {}}
        for step in document.steps
    ]
    return json.dumps({"steps": steps}, ensure_ascii=False)


def tasks(lesson: Document, results: Results, url: str) -> list[dict[str, Any]]:
    """What can be solved on this page, for the lesson list and for marking."""
    return [
        {"id": task.anchor, "title": task.title, "lesson": lesson.title, "url": url}
        | ({"fields": results[task.step].fields} if task.step and results[task.step].fields else {})
        | ({"written": True} if task.is_written else {})
        for task in lesson.tasks
        if task.step or task.is_written
    ]
