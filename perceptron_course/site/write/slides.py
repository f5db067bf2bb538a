"""A deck of slides. It runs nothing: its figures and values are its lesson's, found by name."""

from dataclasses import dataclass

from ..read.lesson import Box, Figure, Heading, Lesson, Node, PageError, Verbatim, find
from ..run.result import Results
from .html import Html


def borrowed(deck: Lesson, source: Html) -> Results:
    """For each value on a slide, the result of the same expression in the lesson."""
    results = {}
    for step in deck.steps:
        if step.kind != "value":
            raise PageError(step.line, "a slide runs no code. Show a block of its lesson instead.")
        twins = (other for other in source.lesson.steps if other.kind == "value")
        found = {source.results[t].text: t for t in twins if t.code == step.code}
        if len(found) != 1:
            fault = (
                f"changes in {source.lesson.path}" if found else f"is not in {source.lesson.path}"
            )
            raise PageError(step.line, f"the value {{{{ {step.code} }}}} {fault}.")
        results[step] = source.results[found.popitem()[1]]
    return results


@dataclass
class Deck(Html):
    """Each heading starts a slide. `source` writes the lesson's own parts."""

    source: Html

    def slides(self) -> str:
        slides: list[list[Node]] = []
        for node in self.lesson.children:
            if isinstance(node, Heading) or not slides:
                slides.append([])
            slides[-1].append(node)
        return "".join(f"<section>{self.write(slide)}</section>\n" for slide in slides)

    def box(self, node: Box) -> str:
        if node.kind == "notes":
            return f'<aside class="notes">{self.write(node.children)}</aside>'
        return super().box(node)

    def verbatim(self, node: Verbatim) -> str:
        if node.kind != "show":
            return super().verbatim(node)
        lesson = self.source.lesson
        for figure in find(Figure, lesson.children):
            if figure.anchor == node.text:
                return f"<figure>{self.source.picture(figure)}</figure>"
        for step in lesson.steps:
            kind = "block" if step.kind == "shown" else step.kind
            if kind in ("block", "control") and f"{kind}-{step.name}" == node.text:
                return self.source.step(step)
        raise PageError(node.line, f"{lesson.path} has no {node.text}.")
