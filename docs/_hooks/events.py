"""The one MkDocs hook. It wires MkDocs' events to the modules beside it."""

import os
import sys
from calendar import timegm
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

# MkDocs loads a hook as a lone file and restores sys.path afterwards.
sys.path.insert(0, str(Path(__file__).parents[1]))
sys.dont_write_bytecode = True  # A new file under docs would set off a rebuild.

from _hooks import ROOT, bundle, serving
from _hooks.build import Build
from _hooks.release import edition, ports, vendor
from _hooks.run.memory import inputs, stamps
from _hooks.run.workers import ENVIRONMENT

session = serving.Session()


def watched(config: MkDocsConfig) -> list[Path]:
    places = (config.docs_dir, config.config_file_path, *config.watch)
    return [Path(place).resolve() for place in places if place]


def on_startup(command: str, dirty: bool) -> None:
    session.serving = command == "serve"
    # For the workbench's kernel. The Jupyter settings beside this file encrypt its connection.
    os.environ.update(ENVIRONMENT, JUPYTER_CONFIG_PATH=str(Path(__file__).parent))


def on_config(config: MkDocsConfig) -> None:
    if session.serving and not session.memory.files:  # After the first build, the port is ours.
        ports.require_free(*config.dev_addr)
    served_at = (session.serving and config.site_url) or ""
    this = config.extra["edition"] = edition.read(ROOT, config.extra, served_at=served_at)
    config.site_name = this.title
    os.environ.setdefault("SOURCE_DATE_EPOCH", str(timegm(this.released.timetuple())))
    session.memory.files = stamps(*watched(config))
    bundle.sources()
    if session.serving:
        serving.relax_strict_mode()
        # mkdocs-jupyter's cache knows only the notebook, so each state of the core gets a new one.
        folder = Path(session.scratch.name, str(hash(inputs(session.memory.files))))
        config.plugins["mkdocs-jupyter"].config.update(cache=True, cache_dir=str(folder))
    elif this.url:
        config.site_url = this.url


def on_files(files: Files, config: MkDocsConfig) -> None:
    publishing = bool(config.extra["edition"].publishing)
    libraries = config.extra["libraries"] = vendor.libraries(publishing=publishing)
    if publishing and libraries.missing:
        raise PluginError(f"Cannot publish without {', '.join(libraries.missing)}.")
    for path, source in libraries.files.items():
        files.append(File.generated(config, path, abs_src_path=str(source)))


def on_nav(nav: Navigation, config: MkDocsConfig, files: Files) -> None:
    config.extra["build"] = Build(config, files, nav.pages, session)


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, **_: Any) -> str:
    return config.extra["build"].outline(page)


@event_priority(100)
def _before_search(context: Any, page: Page, config: MkDocsConfig, **_: Any) -> None:
    page.content = config.extra["build"].write(page)


def _after_search(context: Any, page: Page, config: MkDocsConfig, **_: Any) -> None:
    page.content = config.extra["build"].whole[page.file.src_uri]


on_page_context = CombinedEvent(_before_search, _after_search)


def on_post_page(output: str, page: Page, config: MkDocsConfig) -> None:
    config.extra["build"].finished[page.file.dest_uri] = (page.file.src_uri, output)


def on_post_build(config: MkDocsConfig) -> None:
    config.extra["build"].finish()


def on_serve(server: LiveReloadServer, config: MkDocsConfig, **_: Any) -> None:
    session.supervise(server, watched(config))


def on_shutdown() -> None:
    session.close()
