"""The `course` plugin. It wires MkDocs' events to the modules beside it."""

import os
from calendar import timegm
from pathlib import Path
from typing import Any

from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from . import bundle, serving
from .build import Build
from .release import edition, ports, vendor
from .run.memory import inputs, stamps
from .run.workers import environment


def watched(config: MkDocsConfig) -> list[Path]:
    places = (config.docs_dir, config.config_file_path, *config.watch)
    return [Path(place).resolve() for place in places if place]


class Settings(Config):
    """What mkdocs.yml may say under `- course:`."""

    solutions = config_options.Type(bool, default=True)
    retired = config_options.ListOfItems(config_options.Type(str), default=[])


class CoursePlugin(BasePlugin[Settings]):
    def on_startup(self, command: str, dirty: bool) -> None:
        self.session = serving.Session()
        self.session.serving = command == "serve"
        # The Jupyter settings beside this file encrypt the connection to the workbench's kernel.
        os.environ["JUPYTER_CONFIG_PATH"] = str(Path(__file__).parent)

    def on_config(self, config: MkDocsConfig) -> None:
        if misplaced := sorted(config.extra.keys() & self.config.keys()):
            # Ignoring `solutions: false` there would publish every solution.
            raise PluginError(f"In mkdocs.yml, move `{misplaced[0]}` from `extra` to `course`.")
        # After the first build, the port is ours.
        if self.session.serving and not self.session.memory.files:
            ports.require_free(*config.dev_addr)
        root = self.session.workers.root = Path(config.config_file_path or "").resolve().parent
        os.environ.update(environment(root))  # For the workbench's kernel.
        served_at = (self.session.serving and config.site_url) or ""
        this = config.extra["edition"] = edition.read(root, config.extra, served_at=served_at)
        config.site_name = this.title
        os.environ.setdefault("SOURCE_DATE_EPOCH", str(timegm(this.released.timetuple())))
        self.session.memory.files = stamps(*watched(config))
        bundle.sources(root)
        if self.session.serving:
            serving.relax_strict_mode()
            # mkdocs-jupyter's cache knows only the notebook, so each state of the core gets one.
            folder = Path(self.session.scratch.name, str(hash(inputs(self.session.memory.files))))
            config.plugins["mkdocs-jupyter"].config.update(cache=True, cache_dir=str(folder))
        elif this.url:
            config.site_url = this.url

    def on_files(self, files: Files, config: MkDocsConfig) -> None:
        publishing = bool(config.extra["edition"].publishing)
        libraries = config.extra["libraries"] = vendor.libraries(
            self.session.workers.root, publishing
        )
        if publishing and libraries.missing:
            raise PluginError(f"Cannot publish without {', '.join(libraries.missing)}.")
        for path, source in libraries.files.items():
            files.append(File.generated(config, path, abs_src_path=str(source)))

    def on_nav(self, nav: Navigation, config: MkDocsConfig, files: Files) -> None:
        config.extra["build"] = Build(config, files, nav.pages, self.session, self.config.solutions)

    def on_page_markdown(self, markdown: str, page: Page, config: MkDocsConfig, **_: Any) -> str:
        return config.extra["build"].outline(page)

    @event_priority(100)
    def _before_search(self, context: Any, page: Page, config: MkDocsConfig, **_: Any) -> None:
        page.content = config.extra["build"].write(page)

    def _after_search(self, context: Any, page: Page, config: MkDocsConfig, **_: Any) -> None:
        page.content = config.extra["build"].whole[page.file.src_uri]

    on_page_context = CombinedEvent(_before_search, _after_search)

    def on_post_page(self, output: str, page: Page, config: MkDocsConfig) -> None:
        config.extra["build"].finished[page.file.dest_uri] = (page.file.src_uri, output)

    def on_post_build(self, config: MkDocsConfig) -> None:
        config.extra["build"].finish()

    def on_serve(self, server: LiveReloadServer, config: MkDocsConfig, **_: Any) -> None:
        self.session.supervise(server, watched(config))

    def on_shutdown(self) -> None:
        self.session.close()
