"""Find the notebook cell in which a function was written."""

import builtins
import linecache
from typing import Any

from .calling import first_function


def cell_of(function: Any) -> str | None:
    """The cell as it was typed. None if the function does not come from a cell."""
    written = first_function(function)
    shell = builtins.get_ipython() if hasattr(builtins, "get_ipython") else None
    if shell is None or getattr(written, "__globals__", None) is not shell.user_global_ns:
        return None
    # IPython runs a cell with its own commands, such as %time, translated into Python.
    history = shell.history_manager
    typed = dict(zip(history.input_hist_parsed, history.input_hist_raw, strict=False))
    return typed.get("".join(linecache.getlines(written.__code__.co_filename)).rstrip("\n"))
