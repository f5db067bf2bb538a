"""What an answer runs in. It is the same in the browser, a notebook and a terminal.

Their Pythons have other libraries and other versions of NumPy. Marking uses the browser's, so
whatever fails there must fail everywhere.
"""

import ast
import builtins
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from typing import Any

import numpy as np

from ..runtime.running import OUR_PACKAGES, YOUR_CODE, parse
from .calling import fixed_randomness
from .source import IMPORTS, imported_name, needed_imports

Names = dict[str, Any]

# Tests hold both of these lists to the browser's Python.
NOT_IN_THE_BROWSER = """
    aifc asynchat asyncore audioop cgi cgitb chunk crypt curses dbm distutils ensurepip grp idlelib
    imghdr imp lib2to3 mailcap msilib msvcrt nis nntplib nt ossaudiodev pipes pwd pydoc_data
    readline resource smtpd sndhdr spwd sunau syslog telnetlib tkinter turtle turtledemo uu venv
    winreg winsound xdrlib
"""
# An older NumPy only gives a warning with these words. In the browser's, each is an error.
REMOVED_FROM_NUMPY = (
    "Conversion of an array with ndim > 0",
    "The truth value of an empty array",
    "In future, it will be an error for 'np.bool",
    "Calling np.sum.generator",
    "Arrays of 2-dimensional vectors",
    "Non-integer input passed to bincount",
    "`(in1d|trapz|row_stack|newshape)`",
    "the `interpolation=` argument",
    "tostring",
)
IMPORTABLE = {*OUR_PACKAGES, *sys.stdlib_module_names} - set(NOT_IN_THE_BROWSER.split())


def first_names(starter: str) -> Names:
    """`np`, and what the starter imports: a linter removes an import that a notebook repeats."""
    # IPython adds built-in names of its own, and takes `exit` away.
    built_in = {k: v for k, v in vars(builtins).items() if k not in ("display", "get_ipython")}
    built_in |= {"__import__": _import_as_in_browser, "exit": sys.exit, "quit": sys.exit}
    names = {"__name__": "__main__", "__builtins__": built_in, "np": np}
    with suppress(SyntaxError, ImportError):  # The build reports these when it runs the starter.
        imports: list[ast.stmt] = [s for s in ast.parse(starter).body if isinstance(s, IMPORTS)]
        exec(compile(ast.Module(imports, []), "the starter", "exec"), names)
    return names


def run_script(source: str, names: Names, label: str = YOUR_CODE) -> None:
    """As Python runs a file, where `sys.exit(0)` is a normal end. An unused import may fail."""
    module = parse(source, label)
    needed = needed_imports(module)
    module.body = [part for statement in module.body for part in _excused(statement, needed)]
    try:
        exec(compile(module, label, "exec"), names)
    except SystemExit as ending:
        if ending.code:
            raise


@contextmanager
def repeatable() -> Iterator[None]:
    """Seeds and settings that do not depend on what ran before, and do not outlast the check."""
    with (
        fixed_randomness(),
        np.errstate(all="ignore"),
        np.printoptions(),
        warnings.catch_warnings(action="ignore"),
    ):
        warnings.filterwarnings("error", "|".join(REMOVED_FROM_NUMPY), DeprecationWarning)
        yield


def _import_as_in_browser(name: str, *details: Any, **options: Any) -> Any:
    if (package := name.partition(".")[0]) and package not in IMPORTABLE:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return builtins.__import__(name, *details, **options)


def _excused(statement: ast.stmt, needed: set[str]) -> Iterator[ast.stmt]:
    """Put each import that is not needed inside a `try`. Editors add such imports unasked."""
    if not isinstance(statement, IMPORTS) or getattr(statement, "module", "") == "__future__":
        yield statement
        return
    for alias in statement.names:
        single = copy(statement)
        single.names = [alias]
        if alias.name == "*" or imported_name(alias) in needed:
            yield single
        else:
            guard: Any = ast.parse("try: pass\nexcept ImportError: pass").body[0]
            guard.body = [single]
            yield guard
