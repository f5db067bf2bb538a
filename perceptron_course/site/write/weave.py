"""Weave a page's results into its Markdown, for MkDocs to render."""

import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from html import escape
from typing import Any

from markdown import Markdown
from markdown_exec import MarkdownConverter, base_format, code_block

from ..read.document import Block, Document, Formula, Insert, PageError, Part, Step, steps_in
from ..read.fences import MARKDOWN_EXEC, STYLE, has_stock_layout
from ..read.inline import literal, plain
from ..run.result import Results
from . import maths, svg, widgets

# A placeholder in the Markdown for finished HTML, between two of Unicode's private-use characters.
MARKER = re.compile("\ue000(\\d+)\ue001")

_inline_svg = lru_cache(maxsize=256)(svg.inline)


def set_aside(part: Any, store: list[Any]) -> str:
    """Add the part to the store, and give the marker that holds its index."""
    store.append(part)
    return f"\ue000{len(store) - 1}\ue001"


class Weaver:
    """`listing` gives the Markdown for a comment such as `<!-- lessons -->`.

    Attributes:
        finished: The HTML that each marker stands for.
        waiting: The blocks that markdown-exec has not asked for yet, by their step's number.
    """

    def __init__(self, document: Document, results: Results, listing: Callable[[str], str]) -> None:
        self.document, self.results, self.listing = document, results, listing
        self.numbers = {step: number for number, step in enumerate(document.steps)}
        self.finished: list[str] = []
        self.waiting: dict[str, Block] = {}
        self.labels: dict[Step, str] = {}
        self.counts = Counter[str]()
        self.markdown = self._weave(document.parts)

    def _weave(self, parts: list[Part]) -> str:
        return "".join(map(self._part, parts))

    def _part(self, part: Part) -> str:
        match part:
            case Block():
                return self._block(part)
            case Formula():
                return self._mark(self._formula(part))
            case Step():
                return self._mark(self._step(part))
            case Insert(kind="list"):
                return self.listing(part.name)
            case Insert():
                return self._mark(f'<div data-show="{part.name}"></div>')
        return str(part)

    def _mark(self, html: str) -> str:
        return set_aside(html, self.finished)

    def _step(self, step: Step) -> str:
        text, number = self.results[step].text, self.numbers[step]
        if step.kind == "control":
            return widgets.control(step.name, text, number)
        if step.kind == "listing":
            return widgets.code_block(text)
        return f'<span data-value="{number}">{escape(text, quote=False)}</span>'

    def _formula(self, formula: Formula) -> str:
        try:
            mathml = maths.typeset(formula, self.results)
        except PageError as error:
            self.document.problems.append(error)
            return ""
        if values := " ".join(str(self.numbers[step]) for step in steps_in([formula])):
            mathml = mathml.replace("<math", f'<math data-value="{values}"', 1)
        displayed = f'<div class="scroll formula" tabindex="0">{mathml}</div>'
        return displayed if formula.displayed else mathml

    def _block(self, block: Block) -> str:
        """The fence, with its step's number as an option. A figure's picture comes before it."""
        step, number = block.step, str(self.numbers[block.step])
        self.waiting[number] = block
        options = {k: v for k, v in block.options.items() if k in MARKDOWN_EXEC | STYLE}
        options |= {"exec": "1", "step": number}
        info = " ".join(f"{k}='{v}'" if '"' in v else f'{k}="{v}"' for k, v in options.items())
        fence = code_block("python", step.code.removesuffix("\n")).replace(" \n", f" {info}\n", 1)
        fence = fence.replace("\n", f"\n{block.margin}")
        if step.kind not in ("figure", "table"):
            return fence
        self.counts[step.kind] += 1
        label = self.labels[step] = f"{step.kind.title()} {self.counts[step.kind]}"
        opening = f'<figure id="{block.anchor}" data-step="{number}">{self._picture(block)}'
        caption = f"Caption: <b>{label}.</b> " + self._weave(block.caption).replace("\n", " ")
        return f"\n{block.margin}\n{block.margin}".join([self._mark(opening), caption, fence])

    def _picture(self, block: Block) -> str:
        markup = self.results[block.step].markup
        control = self._step(block.control) if block.control else ""
        if block.step.kind == "table":
            return widgets.scrolling(markup) + control
        alt = plain("".join(map(self._words, block.alt)))
        return markup and _inline_svg(markup, block.anchor, alt) + control

    def _words(self, part: Part) -> str:
        if isinstance(part, Formula):
            return literal(maths.tex(part, self.results))
        return literal(self.results[part].text) if isinstance(part, Step) else str(part)

    def format(self, code: str, md: Markdown, extra: dict[str, str], **options: Any) -> str:
        """markdown-exec's formatter for Python. The page's own process has run the code already."""
        if not (block := self.waiting.get(number := extra.pop("step", ""))):
            self.document.refuse(0, f"this block is not part of the page, and did not run:\n{code}")
            return ""
        step, place = block.step, f'<template data-step="{number}"></template>'
        if stock := has_stock_layout(block.options):
            output = self.results[step].output.removesuffix("\n")
            if options["source"] != "console":
                options["result"] = options["result"] or "text"
        else:
            listing = extra and MarkdownConverter(md).convert(code_block("python", code, **extra))
            output, options = self._widget(step, str(listing or "")), {"html": True}
        html = base_format(
            language="python", run=lambda *_, **__: output, code=code, md=md, extra=extra, **options
        )
        del self.waiting[number]
        if stock:
            return f'{place}<div class="scroll" tabindex="0">{html}</div>'
        return place * (step.kind == "hidden") + str(html)

    def _widget(self, step: Step, highlighted: str) -> str:
        result = self.results[step]
        match step.kind:
            case "exercise":
                return widgets.exercise(step.name, step.code)
            case "question":
                return widgets.question(step.name, result.fields)
            case "hidden":
                return widgets.output(result.output) if result.output else ""
        code = widgets.code_block(
            step.code,
            result.output,
            runnable=result.runnable,
            output_first=step.output_first,
            highlighted=highlighted,
            attributes=f' data-step="{self.numbers[step]}"',
        )
        if step.kind == "shown":
            return code
        summary = f"<summary>Code for {self.labels[step].lower()}</summary>"
        return f'</figure><details class="source">{summary}{code}</details>'
