"""Load a module that was left out of Python's first download. This file runs in the browser.

In place of each such module of NumPy or the standard library is one line, which calls `run`.
"""

import io
import linecache
import zipfile
from functools import cache
from importlib import import_module
from importlib.util import decode_source
from typing import Any


@cache
def _sources() -> zipfile.ZipFile:
    # docs/assets/shared/python/boot.js provides `_page`.
    return zipfile.ZipFile(io.BytesIO(import_module("_page").rest().to_bytes()))


def run(path: str, module: dict[str, Any]) -> None:
    source, file = decode_source(_sources().read(path)), module["__file__"]
    # Tracebacks and `inspect` then quote the source, and not the line that stands in for it.
    linecache.cache[file] = (len(source), None, io.StringIO(source).readlines(), file)
    exec(compile(source, file, "exec"), module)
