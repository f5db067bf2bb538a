"""What is made from the rendered pages: notebooks, slides, the book, and the browser's data."""

import json
import posixpath
import re
from pathlib import Path
from urllib.parse import quote

from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, write_file

from ..runtime import VISIBLE
from . import bundle
from .build import Build
from .read import bibliography
from .read.course import is_lesson, lesson_of, target_of
from .read.document import Document, PageError
from .release import wheel
from .release.edition import Edition
from .write import book, listings, page_data, search, slides, task_cells, workbench
from .write.notebook import Notebook
from .write.rendered import Rendered

APPENDICES = ("numpy.md", "reference/glossary.md", bibliography.PAGE)
NO_SOLUTIONS = "The solutions to this page's tasks are left out of this edition."
# A block that the browser cannot run, up to the end of its one button.
WITHOUT_RUN = re.compile(r'(?s)<div class="block" data-language="python" data-step=.*?</button>')


class Outputs:
    def __init__(self, build: Build) -> None:
        self.build, self.course, self.cache = build, build.course, build.rebuilds.cache
        self.edition: Edition = build.config.extra["edition"]
        self.rendered: dict[str, Rendered] = {}  # By the source's path under docs.
        self.files: dict[str, bytes] = {}  # By their place in the site.
        root = build.root
        exercises = bundle.exercises(self.course.pages.values())
        self.bundle = build.pool.submit(
            self.cache.reuse, "bundle", exercises, lambda: bundle.archive(root, exercises)
        )
        self.wheel = wheel.build(self.edition, root, bundle.sources(root) | exercises)

    def with_downloads(self, page: Page, html: str) -> str:
        """The content of a page, with its downloads under the title."""
        path = page.file.src_uri
        if path.endswith(".ipynb"):
            html = self._workbench(page, html)
        elif (document := self.course.pages.get(path)) and document.lacks_solutions:
            html = html.replace("</h1>", f"</h1><p><em>{NO_SOLUTIONS}</em></p>", 1)
        if not (is_lesson(path) or path.endswith(".ipynb")):
            return html
        notebook = f"{quote(page.file.name)}.ipynb"
        links = [f'<a href="{notebook}" download>Download the notebook</a>']
        if folder := self.edition.in_colab:
            links.append(f'<a href="{folder}{page.url}{notebook}">Open in Colab</a>')
            html = WITHOUT_RUN.sub(lambda block: block[0] + links[1], html)
        if deck := self.course.deck_of(self.course.pages[path]):
            address = get_relative_url(self.build.files.src_uris[deck.path].url, page.url)
            links.append(f'<a href="{address}">Slides</a>')
        if self.edition.has_book:
            address = get_relative_url(self.edition.book, page.url)
            links.append(f'<a href="{address}">The course as a PDF</a>')
        return html.replace("</h1>", f'</h1><p class="downloads">{" ".join(links)}</p>', 1)

    def _workbench(self, page: Page, html: str) -> str:
        path, source = page.file.src_uri, page.file.content_string
        document = self.course.pages[path] = Document(path, {}, "")
        self._put_beside(
            page, f"{page.file.name}.ipynb", task_cells.with_install(source, self.wheel)
        )
        try:
            return workbench.restyle(html, source)
        except PageError as error:
            document.problems.append(error)
            return f"<h1>{page.file.name}</h1>"

    def keep(self, page: Page) -> None:
        """Call this once every plugin has had its turn with the content of the page."""
        document = self.course.pages.get(page.file.src_uri)
        if document and document.path.endswith(".md"):
            results = self.build.results(document)
            self.rendered[document.path] = Rendered(document, results, page.url, page.content or "")
            for step in (s for s in results if results[s].runnable or s.kind in VISIBLE):
                paths = {target_of(quote(name), document.path) for name in results[step].files}
                for path in sorted(paths.intersection(self.course.withheld)):
                    document.refuse(step.line, f"readers need {path}, which mkdocs.yml excludes.")

    def complete(self, page: Page) -> None:
        """Call this once every page is kept."""
        if not (rendered := self.rendered.get(page.file.src_uri)):
            return
        document = rendered.document
        if lesson := self.rendered.get(lesson_of(document)):
            if not lesson.document.problems:
                page.content = self._slides(rendered, lesson)
            return
        page.content = listings.with_pictures(rendered.html, self.course, self.rendered)
        if document.steps:
            self._put_beside(page, "program.json", page_data.program(document, rendered.results))
        if is_lesson(document.path):
            ipynb = "" if document.problems else self._notebook(rendered)
            self._put_beside(page, f"{page.file.name}.ipynb", ipynb)

    def _slides(self, deck: Rendered, lesson: Rendered) -> str:
        def write() -> tuple[str, list[PageError]]:
            return slides.write(deck, lesson), deck.document.problems[:]

        key = deck.document.markdown, deck.html, lesson.html
        html, problems = self.cache.reuse(f"slides of {deck.url}", key, write)
        deck.document.problems[:] = problems
        return html

    def _notebook(self, lesson: Rendered) -> str:
        credit = f"From *{self.edition.title}*, version {self.edition.version}. "
        credit += f"Text: CC BY 4.0. Code: MIT. {self.build.config.copyright or ''}".strip()
        docs = Path(self.build.config.docs_dir)
        return self.cache.reuse(
            f"notebook of {lesson.url}",
            (lesson.document.markdown, lesson.html, self.wheel.path),
            lambda: Notebook(lesson, self.edition.url, docs).write(credit, self.wheel),
        )

    def _put_beside(self, page: Page, name: str, text: str) -> None:
        self.files[posixpath.join(posixpath.dirname(page.file.dest_uri), name)] = text.encode()

    def write(self) -> None:
        site = Path(self.build.config.site_dir)
        lessons = [self.rendered[lesson.path] for lesson in self.course.lessons]
        tasks = [task for x in lessons for task in page_data.tasks(x.document, x.results, x.url)]
        self.files["assets/tasks.json"] = json.dumps(tasks, ensure_ascii=False).encode()
        self.files["assets/course.zip.gz"] = self.bundle.result()
        self.files[self.wheel.path] = self.wheel.data
        for place, content in self.files.items():
            write_file(content, str(site / place))
        search.rank(site)
        if self.edition.has_book and not any(page.problems for page in self.course.pages.values()):
            appendices = filter(None, map(self.rendered.get, APPENDICES))
            book.write(site, [*lessons, *appendices], self.build.config)
