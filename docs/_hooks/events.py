"""The one MkDocs hook. It wires MkDocs' events to the modules beside it."""

import os
import sys
from calendar import timegm
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc

# MkDocs loads a hook as a lone file and restores sys.path afterwards.
sys.path.insert(0, str(Path(__file__).parents[1]))
sys.dont_write_bytecode = True  # A new file under docs would set off a rebuild.

from _hooks import ROOT, bundle, execution, links, pages, render, serving
from _hooks.release import edition, vendor
from _hooks.source import PageError

workers, memory = execution.Workers(), serving.Memory()
build: pages.Build


def is_serving() -> bool:
    # Kept outside this module, which is replaced when a hook is edited.
    return os.environ.get("COURSE_COMMAND") == "serve"


def on_startup(command: str, dirty: bool) -> None:
    os.environ["COURSE_COMMAND"] = command


def on_config(config: MkDocsConfig) -> None:
    this = config.extra["edition"] = edition.read(ROOT)
    config.extra["book"] = edition.BOOK
    os.environ.setdefault("SOURCE_DATE_EPOCH", str(timegm(this.released.timetuple())))
    # Inherited by the lessons' workers and the workbench's kernel.
    os.environ.update(
        PYTHONPATH=os.pathsep.join([str(ROOT), str(ROOT / "docs")]),  # This copy of the core.
        PYTHONOPTIMIZE="",  # Any other value would switch every assertion off.
        JUPYTER_CONFIG_PATH=str(serving.HOOKS),  # Encrypts the kernel's connection.
    )
    if is_serving():
        serving.relax_strict_mode()
        workers.preload = ("pandas", "scipy.optimize")
    elif this.url:
        config.site_url = this.url
    memory.forget_if_changed(Path(config.docs_dir), *map(Path, config.watch))


def on_files(files: Files, config: MkDocsConfig) -> None:
    global build
    build = pages.Build(config, files, config.extra["edition"], workers, memory)
    libraries = config.extra["libraries"] = vendor.libraries()
    if build.edition.publishing and libraries.missing:
        raise PluginError(f"Cannot publish without {', '.join(libraries.missing)}.")
    for path, source in libraries.files.items():
        files.append(File.generated(config, path, abs_src_path=str(source)))
    files.append(File.generated(config, "assets/course.zip", content=bundle.course_archive()))


def on_pre_page(page: Page, **_: Any) -> None:
    by_mkdocs = page.render

    def checked_render(config: MkDocsConfig, files: Files) -> None:
        try:
            build.render(page, by_mkdocs)
        except (PageError, PluginError) as error:
            message = f"{page.file.src_uri}, {error}"
            if not is_serving():
                raise PluginError(message) from None
            build.failed, page.content = True, serving.error_box(message)
            page.toc = get_toc([])

    page.render = checked_render  # type: ignore[method-assign]


def on_page_context(context: Any, page: Page, **_: Any) -> None:
    # Hooks follow plugins, so search has already indexed the page without its blocks.
    page.content = render.finish(page.content or "", build.held.get(page.file.src_uri, []))


def on_post_page(output: str, page: Page, **_: Any) -> None:
    build.finished[page.file.dest_uri] = (page, output)


def on_post_build(config: MkDocsConfig) -> None:
    site = Path(config.site_dir)
    for path, notebook in build.downloads.items():
        (site / path).write_text(notebook, "utf-8", newline="\n")
    if build.edition.has_book:
        from _hooks import book  # Needs the publish extra.

        book.write(site, build.chapters(), build.edition, config.extra["libraries"].font)
    if not build.failed:  # Links into a page that failed would all look dead.
        _check_links(site)


def _check_links(site: Path) -> None:
    messages = []
    outputs = {path: output for path, (_, output) in build.finished.items()}
    for path, problem in list(links.problems(outputs, site)):
        messages.append(f"{build.finished[path][0].file.src_uri}, {problem}")
        if is_serving():
            outputs[path] = outputs[path].replace("<h1", f"{serving.error_box(messages[-1])}<h1", 1)
            (site / path).write_text(outputs[path], "utf-8")
    if messages and not is_serving():
        raise PluginError("\n".join(messages))


def on_serve(server: LiveReloadServer, **_: Any) -> None:
    serving.supervise(server, unload=workers.close)


def on_shutdown() -> None:
    workers.close()
