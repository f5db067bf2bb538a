"""Which pages a build has. A draft lesson takes its deck with it, and leaves the navigation."""

from collections.abc import Iterator
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.utils.meta import get_data

from .read.course import is_lesson, target_of


def withhold(config: MkDocsConfig, files: Files, serving: bool) -> tuple[list[str], set[str]]:
    """The lessons in their order, drafts included, and the files that this build leaves out."""
    pages = {file.src_uri: file for file in files if file.is_documentation_page()}
    for path, file in pages.items():
        slides = get_data(file.content_string)[1].get("slides")
        lesson = pages.get(target_of(str(slides), path)) if slides else None
        if lesson and lesson.inclusion.is_excluded():
            file.inclusion = lesson.inclusion
    withheld = {
        path
        for path, file in files.src_uris.items()
        if not (file.inclusion.is_in_serve() if serving else file.inclusion.is_included())
    }
    order = [path for path in _paths(config.nav or list(pages)) if is_lesson(path)]
    config.nav = _without(config.nav, withheld)
    return order, withheld


def _paths(nav: Any) -> Iterator[str]:
    if isinstance(nav, str):
        yield nav
    else:
        for entry in nav.values() if isinstance(nav, dict) else nav:
            yield from _paths(entry)


def _without(nav: Any, paths: set[str]) -> Any:
    """The navigation less these pages, and less any section that is then empty."""
    if isinstance(nav, list):
        return [kept for entry in nav if (kept := _without(entry, paths))]
    if isinstance(nav, dict):
        return {title: kept for title, entry in nav.items() if (kept := _without(entry, paths))}
    return None if nav in paths else nav
