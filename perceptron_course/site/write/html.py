"""A lesson's nodes as HTML. The page, the book and the slides each change what they must."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape

from ..read.lesson import (
    Box,
    Element,
    Figure,
    Formula,
    Heading,
    Lesson,
    Node,
    Sample,
    Step,
    Task,
    Verbatim,
    walk,
)
from ..run.result import Results
from . import maths, svg, widgets

INLINE = ("a", "em", "strong")
EMPTY = ("br", "hr", "img")


@dataclass
class Html:
    """`address` turns a link as the author typed it into one that works in this output."""

    lesson: Lesson
    results: Results
    address: Callable[[str], str]

    def write(self, nodes: Sequence[Node]) -> str:
        return "".join(map(self.node, nodes))

    def node(self, node: Node) -> str:
        match node:
            case str():
                return escape(node, quote=False)
            case Sample():
                return self.sample(node)
            case Step(kind="value"):
                return self.value(node)
        return getattr(self, type(node).__name__.lower())(node)

    def anchor(self, name: str) -> str:
        return name

    def verbatim(self, node: Verbatim) -> str:
        if node.kind == "code":
            return f"<code>{escape(node.text, quote=False)}</code>"
        return node.text if node.kind == "html" else ""

    def element(self, node: Element) -> str:
        attributes, inner = dict(node.attributes), self.write(node.children)
        for name, place in (("href", self.address), ("src", self.address), ("id", self.anchor)):
            if name in attributes:
                attributes[name] = place(attributes[name])
        if node.tag == "img":
            attributes["alt"] = self.words(node.children)
        if attributes.get("href") == "":
            return inner
        tag = node.tag + "".join(f' {name}="{escape(v)}"' for name, v in attributes.items())
        html = f"<{tag}>" if node.tag in EMPTY else f"<{tag}>{inner}</{node.tag}>"
        return (
            widgets.scrolling(html)
            if node.tag == "table"
            else html + "\n" * (node.tag not in INLINE)
        )

    def heading(self, node: Heading, attributes: str | None = None) -> str:
        attributes = f' id="{self.anchor(node.anchor)}"' if attributes is None else attributes
        words = self.write(node.children) + self.permalink(node)
        return f"<h{node.level}{attributes}>{words}</h{node.level}>\n"

    def permalink(self, node: Heading) -> str:
        return ""

    def task(self, node: Task) -> str:
        body = self.heading(node.heading, "") + self.write(node.children)
        return f'<section class="task" id="{self.anchor(node.heading.anchor)}">{body}</section>'

    def box(self, node: Box) -> str:
        title, body = self.write(node.title), self.write(node.children)
        if node.fold:
            start = f'<details class="{node.kind}"{" open" * (node.fold == "open")}>'
            return f"{start}\n<summary>{title}</summary>\n{body}</details>\n"
        title = title and f'<p class="admonition-title">{title}</p>\n'
        return f'<div class="admonition {node.kind}">\n{title}{body}</div>\n'

    def formula(self, node: Formula) -> str:
        mathml = maths.typeset(node, self.results)
        return (
            f'<div class="scroll formula" tabindex="0">{mathml}</div>\n'
            if node.displayed
            else mathml
        )

    def value(self, step: Step) -> str:
        return escape(self.results[step].text, quote=False)

    def sample(self, node: Sample) -> str:
        return widgets.code_block(node.code, language=node.language)

    def step(self, step: Step) -> str:
        result = self.results[step]
        match step.kind:
            case "exercise":
                return widgets.exercise(step.name, step.code, result.uses)
            case "question":
                return widgets.question(step.name, result.fields)
            case "control":
                return widgets.control(step.name, result.text)
            case "listing":
                return widgets.code_block(result.text, attributes=" data-listing")
            case "hidden":
                return widgets.output(result.output) if result.output else ""
        return self.code(step)

    def code(self, step: Step) -> str:
        output = self.results[step].output
        return widgets.code_block(step.code, output, output_first=step.output_first)

    def figure(self, node: Figure, attributes: str = "") -> str:
        caption = f"<b>{self.lesson.label(node)}.</b> {self.write(node.caption)}"
        return (
            f'<figure id="{self.anchor(node.anchor)}"{attributes}>{self.picture(node)}'
            f"<figcaption>{caption}</figcaption></figure>"
        )

    def picture(self, node: Figure) -> str:
        markup, control = self.results[node.step].markup, self.write([node.control or ""])
        if node.step.kind == "table":
            return widgets.scrolling(markup) + control
        return svg.inline(markup, self.anchor(node.anchor), self.words(node.alt)) + control

    def words(self, nodes: Sequence[Node]) -> str:
        """Plain text, with its values."""
        parts = (self.results[n].text if isinstance(n, Step) else n for n in walk(nodes))
        texts = (part.text if isinstance(part, Verbatim) else part for part in parts)
        return " ".join("".join(text for text in texts if isinstance(text, str)).split())
