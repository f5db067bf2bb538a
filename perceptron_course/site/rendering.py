"""A page's HTML, kept so that `mkdocs serve` need not render an unchanged page again."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.toc import TableOfContents

# While a page renders, these plugins learn what cross-references and objects.inv need. They start
# each build empty, so a page that is kept must tell them again.
REGISTERS = {"autorefs": "register_anchor", "mkdocstrings": "handlers.inventory.register"}
Call = tuple[str, tuple[Any, ...], dict[str, Any]]


@dataclass
class Rendering:
    """`content` is the HTML, the contents and the title. It is None until the page is rendered."""

    content: tuple[str, TableOfContents, str | None] | None = None
    calls: list[Call] = field(default_factory=list)


class Registers:
    """Notes each call to one of `REGISTERS` in `calls`."""

    def __init__(self, config: MkDocsConfig) -> None:
        self.calls: list[Call] = []
        self.methods: dict[str, Callable[..., Any]] = {}
        for plugin in REGISTERS.keys() & config.plugins.keys():
            *parents, name = (path := REGISTERS[plugin]).split(".")
            owner = reduce(getattr, parents, config.plugins[plugin])
            self.methods[path] = getattr(owner, name)
            setattr(owner, name, self._noting(path))

    def _noting(self, path: str) -> Callable[..., Any]:
        def method(*arguments: Any, **options: Any) -> Any:
            self.calls.append((path, arguments, options))
            return self.methods[path](*arguments, **options)

        return method

    def repeat(self, calls: list[Call]) -> None:
        for path, arguments, options in calls:
            self.methods[path](*arguments, **options)
