"""What teaches the course: the checker, the runner of a page's code, and the site's build."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .checker.judging import check, check_source
    from .checker.verdict import Verdict

__all__ = ["Verdict", "check", "check_source"]


def __getattr__(name: str) -> Any:
    # Loaded on first use. The build must start even while an author's edit has broken the core.
    if name in __all__:
        return getattr(import_module(".checker.judging", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
