"""Keep `mkdocs serve` running after a faulty edit, and show the fault on the page."""

import logging
import tempfile
import traceback
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

from mkdocs.livereload import LiveReloadServer
from mkdocs.utils import CountHandler

from .run.cache import Cache, stamps

log = logging.getLogger("mkdocs.course")


@dataclass
class Rebuilds:
    """What lasts from one rebuild to the next."""

    serving: bool = False
    cache: Cache = field(default_factory=Cache)
    scratch: tempfile.TemporaryDirectory[str] = field(default_factory=tempfile.TemporaryDirectory)

    def supervise(self, server: LiveReloadServer, watched: list[Path]) -> None:
        """Turn a failed rebuild into an error page."""
        build = server.builder

        def rebuild() -> None:
            pages = list(Path(server.root).rglob("*.html"))
            try:
                build()
            except (Exception, SystemExit) as error:
                box = error_box("".join(traceback.format_exception(error, limit=-2)))
                for page in pages:
                    page.parent.mkdir(parents=True, exist_ok=True)
                    page.write_text(
                        f'<!doctype html><meta charset="utf-8"><body>{box}</body>', "utf-8"
                    )

        server.builder = rebuild
        # MkDocs starts to watch after the first build, and would miss an edit made during it.
        while self.cache.files != stamps(*watched):
            self.cache.files = stamps(*watched)
            rebuild()


def relax_strict_mode() -> None:
    """Under `serve`, a strict build that aborts would leave every page hanging."""
    logger = logging.getLogger("mkdocs")
    logger.handlers[:] = [h for h in logger.handlers if not isinstance(h, CountHandler)]


def error_box(message: str) -> str:
    log.error(message)
    return (
        '<div class="admonition failure" role="alert"><p class="admonition-title">'
        "This page did not build. Fix it and save.</p>"
        f'<pre style="white-space: pre-wrap">{escape(message)}</pre></div>'
    )
