"""One build: read every page, run them side by side, and write each output."""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urljoin

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from . import bundle, links
from .addresses import Addresses
from .read import bibliography
from .read.bibliography import Bibliography
from .read.course import Course, is_lesson, read_course, target_of
from .read.lesson import Lesson, PageError
from .release import citing, wheel
from .release.edition import Edition
from .run.result import Results
from .serving import Session, error_box
from .write import book, notebook, search, slides, task_cells, workbench
from .write import page as web
from .write.html import Html

APPENDICES = ("numpy.md", "reference/glossary.md", bibliography.PAGE)


class Build:
    def __init__(
        self, config: MkDocsConfig, files: Files, nav: list[Page], session: Session, solutions: bool
    ):
        self.files, self.session, self.site = files, session, Path(config.site_dir)
        self.edition: Edition = config.extra["edition"]
        self.font: str = config.extra["libraries"].font
        self.addresses = Addresses(files, self.edition.url)
        self.whole: dict[str, str] = {}  # Each page's content, by source.
        self.finished: dict[str, tuple[str, str]] = {}  # Source and HTML, by place in the site.
        self.extras: dict[str, str] = {}  # Files that go beside the pages.
        self.course = self._read(config, [page.file.src_uri for page in nav], solutions)
        self._stop_at_problems()
        for number, page in enumerate((p for p in nav if is_lesson(p.file.src_uri)), start=1):
            if lesson := self.course.pages.get(page.file.src_uri):
                page.title = f"{number}. " + re.sub(r"^\d+\. ", "", page.title or lesson.title)
        root = session.workers.root
        pool = ThreadPoolExecutor(os.cpu_count())
        self.running = {path: pool.submit(self._run, p) for path, p in self.course.pages.items()}
        self.bundle = pool.submit(session.memory.recall, "", "", lambda: (bundle.archive(root), ()))
        self.wheel = wheel.wheel(self.edition, root)
        self.install = wheel.install_cell(self.edition, *self.wheel)

    def _read(self, config: MkDocsConfig, nav: list[str], solutions: bool) -> Course:
        def citations(lessons: list[Lesson]) -> str:
            titles = {self.addresses.url(lesson.path): lesson.title for lesson in lessons}
            return citing.entries(self.edition, titles)

        files = {file.src_uri: file for file in self.files if file.inclusion.is_included()}
        sources = {path: f.content_string for path, f in files.items() if path.endswith(".md")}
        bibtex = Path(config.docs_dir, "references.bib").read_text("utf-8-sig")
        order = [path for path in nav if path in files]
        return read_course(sources, order, files, Bibliography(bibtex), citations, solutions)

    def _run(self, page: Lesson) -> Results:
        steps, session = page.steps, self.session
        if not steps or "slides" in page.meta:
            return {}
        code = [(step.kind, step.code, step.name, step.solves) for step in steps]
        results = session.memory.recall(page.path, code, lambda: session.workers.run(steps))
        return dict(zip(steps, results, strict=True))

    def results(self, page: Lesson) -> Results:
        return self.running[page.path].result()

    def outline(self, page: Page) -> str:
        lesson = self.course.pages.get(page.file.src_uri)
        if "slides" in page.meta:
            page.meta.update(template="slides.html", search={"exclude": True})
        return web.outline(lesson) if lesson else ""

    def write(self, page: Page) -> str:
        """Write the page and what goes with it. Returns the part that search should index."""
        path, searchable = page.file.src_uri, ""
        try:
            if path.endswith(".ipynb"):
                searchable, self.whole[path] = self._workbench(page)
            elif lesson := self.course.pages.get(path):
                write = self._slides if "slides" in lesson.meta else self._page
                searchable, self.whole[path] = write(lesson, page)
        except PageError as error:
            self.course.problems[path].append(error)
        boxes = "".join(error_box(f"{path}, {error}") for error in self.course.problems[path])
        self.whole[path] = boxes + self.whole.get(path, "")
        return searchable

    def _page(self, lesson: Lesson, page: Page) -> tuple[str, str]:
        results, downloads = self.results(lesson), ""
        if lesson.steps:
            self.extras[urljoin(page.url, "program.json")] = web.program(lesson, results)
        if is_lesson(lesson.path):
            credit = f"From *{self.edition.title}*, version {self.edition.version}. "
            credit += "Text: CC BY 4.0. Code: MIT."
            writer = notebook.Notebook(lesson, results, self.addresses.public(lesson.path))
            downloads = self._offer(writer.write(credit, self.install), page)
        parts = (
            lesson,
            results,
            self.addresses.relative(lesson.path, page.file.src_uri),
            page.content or "",
        )
        searchable = web.Searchable(*parts).write(lesson.children)
        return searchable, web.WebPage(*parts, downloads).write(lesson.children)

    def _slides(self, deck: Lesson, page: Page) -> tuple[str, str]:
        path, relative = target_of(deck.meta["slides"], deck.path), self.addresses.relative
        if not (lesson := self.course.pages.get(path)):
            raise PageError(0, f"these slides need {path}, which is not in the course.")
        source = Html(lesson, self.results(lesson), relative(path, deck.path))
        values = slides.borrowed(deck, source)
        return "", slides.Deck(deck, values, relative(deck.path, deck.path), source).slides()

    def _workbench(self, page: Page) -> tuple[str, str]:
        source = page.file.content_string
        searchable, html = workbench.restyle(page.content or "", source)
        downloads = self._offer(task_cells.with_install(source, self.install), page)
        return searchable, html.replace("</h1>", f"</h1>{downloads}", 1)

    def _offer(self, ipynb: str, page: Page) -> str:
        self.extras[path := urljoin(page.url, f"{page.file.name}.ipynb")] = ipynb
        offers = [
            f'<a href="{get_relative_url(path, page.url)}" download>Download the notebook</a>'
        ]
        if self.edition.has_book:
            pdf = get_relative_url(self.edition.book, page.url)
            offers.append(f'<a href="{pdf}">The course as a PDF</a>')
        return f'<p class="downloads">{" ".join(offers)}</p>'

    def finish(self) -> None:
        self._stop_at_problems()
        sound = [x for x in self.course.lessons if not self.course.problems[x.path]]
        tasks = [
            task
            for x in sound
            for task in web.tasks(x, self.results(x), self.addresses.url(x.path))
        ]
        self.extras["assets/tasks.json"] = json.dumps(tasks, ensure_ascii=False)
        files = {path: text.encode() for path, text in self.extras.items()}
        for path, content in [
            *files.items(),
            ("assets/course.zip", self.bundle.result()),
            self.wheel,
        ]:
            (self.site / path).parent.mkdir(parents=True, exist_ok=True)
            (self.site / path).write_bytes(content)
        search.rank(self.site)
        if any(self.course.problems.values()):  # Links into a page that failed would all look dead.
            return
        if self.edition.has_book:
            appendices = filter(None, map(self.course.pages.get, APPENDICES))
            chapters = [
                Html(x, self.results(x), self.addresses.public(x.path))
                for x in [*sound, *appendices]
            ]
            book.write(self.site, chapters, self.edition, self.font)
        self._check_links()

    def _check_links(self) -> None:
        pages = {place: html for place, (_, html) in self.finished.items()}
        for place, needle, problem in list(links.problems(pages, self.site)):
            path = self.finished[place][0]
            before, found, _ = self.files.src_uris[path].content_string.partition(needle)
            error = PageError(before.count("\n") + 1 if found else 0, problem)
            self.course.problems[path].append(error)
            if self.session.serving:
                pages[place] = pages[place].replace("<h1", error_box(f"{path}, {error}") + "<h1", 1)
                (self.site / place).write_text(pages[place], "utf-8")
        self._stop_at_problems()

    def _stop_at_problems(self) -> None:
        found = [f"{path}, {e}" for path, errors in self.course.problems.items() for e in errors]
        if found and not self.session.serving:
            raise PluginError("\n".join(found))
