"""The `course` plugin. It wires MkDocs' events to the modules beside it."""

import os
from calendar import timegm
from pathlib import Path
from typing import Any

import markdown_exec
from jinja2 import Environment, FileSystemBytecodeCache
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from . import bundle, dialect, fingerprint, serving
from .build import Build, root_of
from .outputs import Outputs
from .release import edition, ports, vendor
from .report import report
from .run.cache import inputs, stamps
from .run.workers import environment
from .write import search
from .write.extension import CourseExtension


def watched(config: MkDocsConfig) -> list[Path]:
    places = (config.docs_dir, config.config_file_path, *config.watch)
    return [Path(place).resolve() for place in places if place]


class Settings(Config):
    """What mkdocs.yml may say under `- course:`."""

    solutions = config_options.Type((bool, list), default=True)
    retired = config_options.ListOfItems(config_options.Type(str), default=[])


class CoursePlugin(BasePlugin[Settings]):
    def on_startup(self, command: str, dirty: bool) -> None:
        self.rebuilds = serving.Rebuilds()
        self.rebuilds.serving = command == "serve"
        # The Jupyter settings beside this file encrypt the connection to the workbench's kernel.
        # They also stop it from sending output on a timer, which would split it at random places.
        os.environ["JUPYTER_CONFIG_PATH"] = str(Path(__file__).parent)

    def on_config(self, config: MkDocsConfig) -> None:
        if misplaced := sorted(config.extra.keys() & self.config.keys()):
            # Ignoring `solutions: false` there would publish every solution.
            raise PluginError(f"In mkdocs.yml, move `{misplaced[0]}` from `extra` to `course`.")
        if not config.use_directory_urls:
            raise PluginError(
                "The course keeps each page's code and notebook in a folder of that page. "
                "Remove `use_directory_urls: false` from mkdocs.yml, or `--no-directory-urls`."
            )
        dialect.prepare(config)
        self.extension = CourseExtension()
        config.markdown_extensions.append(self.extension)
        # Check the port before the first build only. After that, this server is using it.
        if self.rebuilds.serving and not self.rebuilds.cache.files:
            ports.require_free(*config.dev_addr)
        root = root_of(config)
        os.environ.update(environment(root))  # For the workbench's kernel.
        address = config.site_url or ""  # `mkdocs serve` has replaced it with its own.
        served_at, site_url = (address, "") if self.rebuilds.serving else ("", address)
        this = config.extra["edition"] = edition.read(root, config.extra, served_at, site_url)
        config.site_name = this.title
        os.environ.setdefault("SOURCE_DATE_EPOCH", str(timegm(this.released.timetuple())))
        self.rebuilds.cache.files = stamps(*watched(config))
        self.rebuilds.cache.reuse("Python sources", None, lambda: bundle.check_syntax(root))
        if self.rebuilds.serving:
            serving.relax_strict_mode()
            # mkdocs-jupyter's cache knows only the notebook, so each state of the core gets one.
            folder = Path(self.rebuilds.scratch.name, str(hash(inputs(self.rebuilds.cache.files))))
            config.plugins["mkdocs-jupyter"].config.update(cache=True, cache_dir=str(folder))
        elif this.url:
            config.site_url = this.url

    @event_priority(-100)  # Last, to see the pages that other plugins add.
    def on_files(self, files: Files, config: MkDocsConfig) -> None:
        for path in self.config.solutions if isinstance(self.config.solutions, list) else ():
            if str(path) not in files.src_uris:
                raise PluginError(f"`solutions` names {path}. Write a path such as lessons/a.md.")
        publishing = bool(config.extra["edition"].publishing)
        libraries = config.extra["libraries"] = vendor.libraries(root_of(config), publishing)
        if publishing and libraries.missing:
            raise PluginError(f"Cannot publish without {', '.join(libraries.missing)}.")
        for path, source in libraries.files.items():
            files.append(File.generated(config, path, abs_src_path=str(source)))
        self.build = Build(config, files, self.rebuilds)
        self.outputs = Outputs(self.build)
        if self.rebuilds.serving:  # `mkdocs build` keeps the order, to be reproducible.
            self.build.postpone_running_pages()
        self.finished: dict[str, str] = {}

    def on_nav(self, nav: Navigation, **_: Any) -> None:
        self.build.number_the_lessons()

    @event_priority(-100)  # Last, so that other plugins see the Markdown as it was typed.
    def on_page_markdown(self, markdown: str, page: Page, **_: Any) -> str:
        if page.file.src_uri not in self.build.course.pages:
            return markdown
        if "slides" in page.meta:
            page.meta.update(template="slides.html", search={"exclude": True})
        weaver = self.build.weave(page.file.src_uri, markdown)
        markdown_exec.formatters["python"] = weaver.format
        self.extension.coming = weaver, self.build.course
        return weaver.markdown

    @event_priority(100)
    def on_page_content(self, html: str, page: Page, **_: Any) -> str:
        return self.outputs.with_downloads(page, html)

    @event_priority(-100)  # After autorefs, which finishes its links at this event.
    def on_env(self, env: Environment, files: Files, **_: Any) -> None:
        env.bytecode_cache = FileSystemBytecodeCache(self.rebuilds.scratch.name)
        pages = [file.page for file in files if file.page and file.page.content is not None]
        for page in pages:
            self.outputs.keep(page)
        for page in pages:
            self.outputs.complete(page)

    # The search plugin, which mkdocs.yml lists just before this one, reads the content between
    # these two. Hooks come later, and get the whole content.
    @event_priority(1)
    def _before_search(self, context: Any, page: Page, **_: Any) -> None:
        self.content = page.content or ""
        page.content = search.searchable(self.content)

    def _after_search(self, context: Any, page: Page, **_: Any) -> None:
        page.content = self.content

    on_page_context = CombinedEvent(_before_search, _after_search)

    @event_priority(-100)
    def on_post_page(self, output: str, page: Page, **_: Any) -> None:
        self.finished[page.file.src_uri] = output

    @event_priority(-100)  # After the search plugin has written its index.
    def on_post_build(self, config: MkDocsConfig, **_: Any) -> None:
        self.outputs.write()
        report(self.build, self.finished)
        fingerprint.apply(Path(config.site_dir), Path(config.docs_dir))

    def on_serve(self, server: LiveReloadServer, config: MkDocsConfig, **_: Any) -> None:
        self.rebuilds.supervise(server, watched(config))

    def on_shutdown(self) -> None:
        self.rebuilds.scratch.cleanup()
