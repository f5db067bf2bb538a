"""A lesson as a web page, as text for the search index, and as a program for the browser."""

import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..read.lesson import (
    Element,
    Figure,
    Formula,
    Heading,
    Lesson,
    Sample,
    Step,
    Task,
    Verbatim,
    find,
    text_of,
    walk,
)
from ..run.result import Results
from . import maths, widgets
from .html import Html

ENTRY = "<!--entry-->"


def outline(lesson: Lesson) -> str:
    """Markdown for MkDocs: headings for its contents list, and API entries for mkdocstrings."""
    lines = []
    for node in walk(lesson.children):
        if isinstance(node, Heading):
            title = re.sub(r"[&<*_`\\\[{]", lambda m: f"&#{ord(m[0])};", text_of(node.children))
            lines.append(f"{'#' * node.level} {title} {{#{node.anchor}}}")
        elif isinstance(node, Verbatim) and node.kind == "api":
            lines += [ENTRY, node.text, ENTRY]
    return "\n\n".join(lines)


@dataclass
class WebPage(Html):
    """`outlined` is the HTML that MkDocs made of the outline, and `downloads` goes by the title."""

    outlined: str = ""
    downloads: str = ""
    entries: list[str] = field(init=False)

    def __post_init__(self) -> None:
        self.entries = self.outlined.split(ENTRY)[1::2]

    @cached_property
    def numbers(self) -> dict[Step, int]:
        return {step: number for number, step in enumerate(self.lesson.steps)}

    def verbatim(self, node: Verbatim) -> str:
        return self.entries.pop(0) if node.kind == "api" else super().verbatim(node)

    def heading(self, node: Heading, attributes: str | None = None) -> str:
        return super().heading(node, attributes) + self.downloads * (node.level == 1)

    def permalink(self, node: Heading) -> str:
        return f'<a class="headerlink" href="#{node.anchor}" title="Link to this section">#</a>'

    def value(self, step: Step) -> str:
        return f'<span data-value="{self.numbers[step]}">{super().value(step)}</span>'

    def formula(self, node: Formula) -> str:
        values = " ".join(str(self.numbers[step]) for step in find(Step, node.children))
        html = super().formula(node)
        return html.replace("<math", f'<math data-value="{values}"', 1) if values else html

    def step(self, step: Step) -> str:
        place = f'<template data-step="{self.numbers[step]}"></template>'
        return place * (step.kind == "hidden") + super().step(step) + "\n"

    def code(self, step: Step) -> str:
        result = self.results[step]
        return widgets.code_block(
            step.code,
            result.output,
            runnable=result.runnable,
            output_first=step.output_first,
            attributes=f' data-step="{self.numbers[step]}"' + " data-echo" * (step.kind == "table"),
        )

    def figure(self, node: Figure, attributes: str = "") -> str:
        summary = f"<summary>Code for {self.lesson.label(node).lower()}</summary>"
        source = f'<details class="source">{summary}{self.code(node.step)}</details>\n'
        return super().figure(node, f' data-step="{self.numbers[node.step]}"') + source


class Searchable(WebPage):
    """Prose only. Each anchored term is a section, so that a search can lead to it."""

    def element(self, node: Element) -> str:
        if node.tag == "dt" and "id" in node.attributes:
            return self.heading(Heading(node.children, 3, node.attributes["id"]))
        return self.write(node.children) if node.tag in ("dl", "dd") else super().element(node)

    def task(self, node: Task) -> str:
        return self.write([node.heading, *node.children])

    def formula(self, node: Formula) -> str:
        return " " if node.displayed else self.node(maths.spoken(node, self.results))

    def figure(self, node: Figure, attributes: str = "") -> str:
        return ""

    def sample(self, node: Sample) -> str:
        return ""

    def step(self, step: Step) -> str:
        return ""


def program(lesson: Lesson, results: Results) -> str:
    """The page's steps, from which the browser recomputes what a reader's edit changes."""
    steps = [
        {"kind": step.kind, "code": step.code, "name": step.name}
        | {"runnable": results[step].runnable and step.kind != "listing"}
        | {"text": results[step].text if step.kind == "value" else ""}
        for step in lesson.steps
    ]
    return json.dumps({"steps": steps}, ensure_ascii=False)


def tasks(lesson: Lesson, results: Results, url: str) -> list[dict[str, Any]]:
    """What can be solved on this page, for the lesson list and for marking."""
    return [
        {"id": task.heading.anchor, "title": text_of(task.heading.children)}
        | {"lesson": lesson.title, "url": url}
        | ({"fields": results[step].fields} if step.kind == "question" else {})
        for task in find(Task, lesson.children)
        for step in find(Step, task.children)
        if step.kind in ("exercise", "question")
    ]
