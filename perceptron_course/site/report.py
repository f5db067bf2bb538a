"""Report every page's faults: stop a build, or show them on the page under `mkdocs serve`."""

import re
from collections.abc import Mapping
from pathlib import Path

from mkdocs.exceptions import PluginError

from . import links
from .build import Build
from .read.course import is_lesson, target_of
from .serving import error_box, log

LINK = re.compile(r"(?:\]\(|^\[.+\]: +)<?([^\s)>]+\.md)")


def report(build: Build, finished: Mapping[str, str]) -> None:
    """`finished` is the whole HTML of each page, by the path of its source."""
    pages, files = build.course.pages, build.files.src_uris
    build.course.check()
    # The sentence around a link to a dropped lesson may need new words. That stops no build.
    dropped = set(filter(is_lesson, build.course.withheld)) - set(build.course.order)
    for path in pages if dropped else ():
        for number, line in enumerate(files[path].content_string.split("\n"), 1):
            for lesson in sorted(dropped & {target_of(link, path) for link in LINK.findall(line)}):
                log.info(f"{path}, line {number}: reword this, since {lesson} is dropped.")

    sources = {files[path].dest_uri: path for path in finished if path in pages}
    written = {place: finished[path] for place, path in sources.items()}
    # A page that failed may lack anchors that it would have.
    unsure = {place for place, path in sources.items() if pages[path].problems}
    for place, typed, problem in links.problems(written, Path(build.config.site_dir), unsure):
        before, found, _ = files[sources[place]].content_string.partition(typed)
        pages[sources[place]].refuse(before.count("\n") + 1 if found else 0, problem)

    faults = {
        path: [f"{path}, {error}" for error in sorted(page.problems, key=lambda error: error.line)]
        for path, page in pages.items()
        if page.problems
    }
    if faults and not build.rebuilds.serving:
        raise PluginError("\n".join(fault for page in faults.values() for fault in page))
    for path, messages in faults.items():
        html, box = finished[path], error_box("\n".join(messages))
        start = re.search("<article[^>]*>", html) or re.search("<body[^>]*>|$", html)
        assert start
        Path(files[path].abs_dest_path).write_text(
            html[: start.end()] + box + html[start.end() :], "utf-8"
        )
