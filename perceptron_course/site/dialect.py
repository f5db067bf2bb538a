"""What the Markdown settings in mkdocs.yml mean for the course."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from markdown import Markdown
from material.extensions import emoji
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from pymdownx.emoji import to_alt
from pymdownx.snippets import SnippetExtension, SnippetPreprocessor

from .read.scanner import BOXES, Dialect

NEEDED = ("admonition", "attr_list", "pymdownx.details", "pymdownx.superfences")


def prepare(config: MkDocsConfig) -> None:
    """Check the settings that the course depends on, and fill in those for icons and snippets."""
    missing = [name for name in NEEDED if name not in config.markdown_extensions]
    if missing or "markdown-exec" not in config.plugins:
        raise PluginError(
            f"The course needs {', '.join(missing or ['markdown-exec'])} in mkdocs.yml."
        )
    icons = config.mdx_configs.setdefault("pymdownx.emoji", {})
    icons.setdefault("emoji_index", emoji.twemoji)
    icons.setdefault("emoji_generator", icon_or_character)
    snippets = config.mdx_configs.setdefault("pymdownx.snippets", {})
    snippets.setdefault("base_path", [str(Path(config.config_file_path or "mkdocs.yml").parent)])


def icon_or_character(index: str, shortname: str, alias: str, code_point: str, *rest: Any) -> Any:
    """An icon is Material's inline SVG. An emoji is text, since its picture is on another host."""
    write: Callable[..., Any] = to_alt if code_point else emoji.to_svg
    return write(index, shortname, alias, code_point, *rest)


def of(config: MkDocsConfig, solutions: bool | list[str]) -> Dialect:
    sheets = (Path(config.docs_dir, sheet) for sheet in config.extra_css)
    styles = "".join(sheet.read_text("utf-8") for sheet in sheets if sheet.is_file())
    boxes = dict.fromkeys([*BOXES, *re.findall(r"\.admonition\.([\w-]+)", styles)])
    custom = config.mdx_configs.get("pymdownx.superfences", {}).get("custom_fences", [])
    dialect = Dialect(solutions, boxes, {fence["name"] for fence in custom} - {"python"})
    if "pymdownx.snippets" in config.markdown_extensions:
        # MkDocs appends the `auto_append` files itself, once for each page.
        settings: dict[str, Any] = config.mdx_configs["pymdownx.snippets"] | {"auto_append": []}
        dialect.include = SnippetPreprocessor(
            SnippetExtension(**settings).getConfigs(), Markdown()
        ).run
    return dialect
