"""The Markdown extension that finishes a woven page: its tasks, captions, tables and links."""

import re
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.extensions.toc import strip_tags
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import HTML_PLACEHOLDER_RE

from ..read.course import Course, is_lesson, target_of
from .punctuation import KeepPunctuation
from .weave import MARKER, Weaver

LESSON_NUMBER = re.compile(r"(lesson\s+)\d+", re.IGNORECASE)


class CourseExtension(Extension):
    """`coming` is the page that MkDocs renders next."""

    coming: tuple[Weaver, Course] | None = None

    def extendMarkdown(self, md: Markdown) -> None:
        # Plugins make further renderers, as for docstrings. Only the first one is the page's.
        page, self.coming = self.coming, None
        if page:
            md.block_level_elements.remove("math")  # Put a lone inline formula in a paragraph.
            md.block_level_elements.append("template")
            md.preprocessors.register(Markers(md, page[0]), "course", 24)  # After the fences.
            md.treeprocessors.register(Structure(md, *page), "course", 3)  # After the anchors.
            md.postprocessors.register(KeepPunctuation(md), "course", 25)  # After the raw HTML.


class Markers(Preprocessor):
    def __init__(self, md: Markdown, weaver: Weaver) -> None:
        super().__init__(md)
        self.finished = weaver.finished

    def run(self, lines: list[str]) -> list[str]:
        def stash(marker: re.Match[str]) -> str:
            return self.md.htmlStash.store(self.finished[int(marker[1])])

        return [MARKER.sub(stash, line) for line in lines]


class Structure(Treeprocessor):
    def __init__(self, md: Markdown, weaver: Weaver, course: Course) -> None:
        super().__init__(md)
        self.weaver, self.document, self.course = weaver, weaver.document, course

    def run(self, root: Element) -> None:
        for element in list(root.iter()):
            if element.tag == "p" and (element.text or "").startswith("Caption: "):
                element.tag, element.text = "figcaption", (element.text or "").partition(" ")[2]
            elif element.tag == "table":
                _let_scroll(element)
            elif element.tag == "a":
                self._follow_the_course(element)
            for name in element.attrib.keys() & {"alt", "title"}:
                element.set(name, HTML_PLACEHOLDER_RE.sub(self._text, element.attrib[name]))
        self._group_tasks(root)
        if not self.document.problems:
            self._confirm(root)

    def _text(self, placeholder: re.Match[str]) -> str:
        return strip_tags(str(self.md.htmlStash.rawHtmlBlocks[int(placeholder[1])]))

    def _follow_the_course(self, link: Element) -> None:
        """Correct a lesson's number, and make a link to a page that is left out plain text."""
        target = target_of(link.get("href", ""), self.document.path)

        def name(typed: re.Match[str]) -> str:
            if target in self.course.order:
                return f"{typed[1]}{self.course.number(target)}"
            return f"{'A' if typed[0][0].isupper() else 'a'} lesson that this course leaves out"

        if target in self.course.order or (is_lesson(target) and target in self.course.withheld):
            for words in link.iter():
                words.text = LESSON_NUMBER.sub(name, words.text or "")
        if target in self.course.withheld:
            link.tag = "span"
            link.attrib.clear()

    def _group_tasks(self, root: Element) -> None:
        """A task's section holds its heading and all that is under it, and has its anchor."""
        anchors = {task.anchor for task in self.document.tasks}
        section = None
        for element in list(root):
            is_heading = bool(re.fullmatch("h[1-6]", element.tag))
            if is_heading and element.get("id") in anchors:
                section = Element("section", {"class": "task", "id": element.attrib.pop("id")})
                root.insert(list(root).index(element), section)
            elif section is not None and (
                (is_heading and element.tag <= section[0].tag) or element.get("class") == "footnote"
            ):
                section = None
            if section is not None:
                root.remove(element)
                section.append(element)

    def _confirm(self, root: Element) -> None:
        """Check that Python-Markdown found the same blocks and solution boxes as our scanner."""
        for block in self.weaver.waiting.values():
            self.document.refuse(block.step.line, "Markdown did not take this for a fence.")
        boxes = sum("solution" in element.get("class", "").split() for element in root.iter())
        if boxes != self.document.solutions:
            self.document.refuse(0, "a solution box is misplaced. Start each on a line of its own.")


def _let_scroll(table: Element) -> None:
    """Put a frame around a table, so that a wide one scrolls, by keyboard too."""
    inner = Element("table", {"class": "data"} | table.attrib)
    inner.extend(table)
    table.tag, table.attrib, table[:] = "div", {"class": "scroll", "tabindex": "0"}, [inner]
