"""One build: read every page, run them side by side, and weave each for MkDocs to render."""

import os
import re
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files

from . import contents, dialect
from .read.bibliography import Bibliography
from .read.course import Course, lesson_of
from .read.document import Document, PageError
from .read.reader import read_page
from .release import citing
from .run import workers
from .run.result import Result, Results
from .serving import Rebuilds
from .write import listings, slides
from .write.weave import Weaver

UNKNOWN = Result(text="?")  # For each step of a page that could not run.


def root_of(config: MkDocsConfig) -> Path:
    """The folder of mkdocs.yml."""
    return Path(config.config_file_path or "mkdocs.yml").resolve().parent


class Build:
    def __init__(self, config: MkDocsConfig, files: Files, rebuilds: Rebuilds) -> None:
        self.config, self.files, self.rebuilds = config, files, rebuilds
        self.root = root_of(config)
        self.dialect = dialect.of(config, config.plugins["course"].config["solutions"])
        bibtex = Path(config.docs_dir, "references.bib").read_text("utf-8-sig")
        self.references = Bibliography(bibtex)
        self.pool = ThreadPoolExecutor(os.cpu_count())
        self.running: dict[str, Future[Results]] = {}
        self.course = Course({}, *contents.withhold(config, files, rebuilds.serving))
        for file in files:
            if file.src_uri.endswith(".md") and file.src_uri not in self.course.withheld:
                self._start(file.src_uri, file.content_string)

    def _start(self, path: str, source: str) -> Document:
        page = self.course.pages[path] = read_page(path, source, self.references, self.dialect)
        self.running[path] = self.pool.submit(self._run, page)
        return page

    def _run(self, page: Document) -> Results:
        steps, cache = page.steps, self.rebuilds.cache
        if steps and not page.problems and not lesson_of(page):
            # An edit to prose moves the steps to other lines, and must not run them again.
            code = [vars(step) | {"line": 0, "solution": bool(step.solution)} for step in steps]
            source = Path(self.config.docs_dir).resolve() / page.path
            try:
                results = cache.get(page.path, code, lambda: workers.run(steps, self.root, source))
                return dict(zip(steps, results, strict=True))
            except (PageError, ExceptionGroup) as error:
                page.problems += getattr(error, "exceptions", [error])
        return dict.fromkeys(steps, UNKNOWN)

    def postpone_running_pages(self) -> None:
        """Move them to the end of MkDocs' files, so that it renders the others while they run."""
        for path, page in self.course.pages.items():
            run = self.running.get(lesson_of(page) or path)  # A deck waits for its lesson.
            if run and not run.done():
                self.files.remove(file := self.files.src_uris[path])
                self.files.append(file)

    def results(self, page: Document) -> Results:
        return self.running[page.path].result()

    def weave(self, path: str, markdown: str) -> Weaver:
        page = self.course.pages[path]
        if markdown != page.markdown:  # Another plugin or a hook has changed it.
            source = self.files.src_uris[path].content_string
            page = self._start(path, source.removesuffix(page.markdown) + markdown)
        results = self.results(page)
        if shown := self.course.pages.get(lesson_of(page)):
            lent = self.results(shown)
            results = results if shown.problems else slides.borrowed(page, shown, lent)
        return Weaver(page, results, lambda name: self._listing(name, path))

    def _listing(self, name: str, here: str) -> str:
        if name != "citations":
            return getattr(listings, name)(self.course, here)
        titles = {self.files.src_uris[x.path].url: x.title for x in self.course.lessons}
        return citing.entries(self.config.extra["edition"], titles)

    def number_the_lessons(self) -> None:
        """Put each lesson's number before its title in the navigation."""
        for lesson in self.course.lessons:
            if page := self.files.src_uris[lesson.path].page:
                title = re.sub(r"^\d+\. ", "", page.title or lesson.title)
                page.title = f"{self.course.number(lesson.path)}. {title}"
