"""Run one page's code in a process of its own: steps in on stdin, one JSON line out per step.

This is the only file that uses markdown-exec's internals. Its own `print` and sessions are left
out, because that `print` drops output and those sessions leak between pages.
"""

import importlib
import json
import linecache
import logging
import os
import re
import sys
import tempfile
import traceback
import warnings
from dataclasses import asdict
from typing import IO, Any

from markdown_exec._internal.formatters._exec_python import exec_python_interactive

from ..read.lesson import VISIBLE, Step
from . import describe
from .in_browser import runnable
from .result import Result

DESCRIBED = ("figure", "table", "question", "control")


class Session:
    """A page's variables. Visible code never sees those of hidden code, so it can be pasted."""

    def __init__(self, printed: IO[bytes]) -> None:
        self.printed = printed
        self.visible: dict[str, Any] = {"__name__": "__main__"}
        self.everything = dict(self.visible)

    def run(self, step: Step) -> Result:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            result = self._perform(step)
        for warning in caught:
            raise RuntimeError(f"{warning.category.__name__}: {warning.message}")
        if describe.open_figures():
            raise RuntimeError('A figure needs a caption: draw it in a figure="name" block.')
        self.printed.seek(0)
        result.output = self.printed.read().decode().replace(os.linesep, "\n")
        self.printed.seek(0)
        self.printed.truncate()
        if result.output and step.kind not in (*VISIBLE, "hidden"):
            raise RuntimeError(f"There is nowhere to show what this printed: {result.output!r}")
        return result

    def _perform(self, step: Step) -> Result:
        match step.kind:
            case "exercise":
                return describe.starter(step.name, step.code)
            case "value":
                return describe.value(step.code, self.everything)
            case "listing":
                return describe.listing(step.code)
        before, name = dict(self.visible), f"the block at line {step.line}"
        linecache.cache[name] = (len(step.code), None, step.code.splitlines(keepends=True), name)
        scope = self.visible if step.kind in VISIBLE else self.everything
        last = exec_python_interactive(step.code, name, scope)
        changed = {k: v for k, v in self.visible.items() if k not in before or before[k] is not v}
        self.everything.update(changed)
        if step.solves:
            describe.solution(step.solves, step.code)
        return getattr(describe, step.kind)(last, step.name) if step.kind in DESCRIBED else Result()


class LoggedWarnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warnings.warn(record.getMessage(), stacklevel=1)


def _explain(error: BaseException) -> str:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [
        f for f in report.stack if not re.search(r"site.run.|markdown_exec", f.filename)
    ]
    return "".join(report.format())


def main() -> None:
    for library in sys.argv[1:]:
        importlib.import_module(library)
    steps = [Step(**step) for step in json.loads(sys.stdin.read() or "[]")]
    logging.root.addHandler(LoggedWarnings(logging.WARNING))
    opened: set[str] = set()
    sys.addaudithook(lambda event, details: opened.add(str(details[0])) if event == "open" else 0)
    with (
        os.fdopen(os.dup(1), "w", buffering=1) as replies,
        tempfile.TemporaryFile(buffering=0) as capture,
    ):
        # Capture below Python, so that a child process's or a C library's output counts too.
        os.dup2(capture.fileno(), 1)
        os.dup2(capture.fileno(), 2)
        session = Session(capture)
        try:
            for step in steps:
                print(json.dumps({"result": asdict(session.run(step))}), file=replies)
            # Found here, since Python 3.11 cannot safely parse code in two of the build's threads.
            print(json.dumps({"opened": list(opened), "runnable": runnable(steps)}), file=replies)
        except BaseException as error:
            print(json.dumps({"error": _explain(error)}), file=replies)


if __name__ == "__main__":
    main()
    os._exit(0)  # Unloading the libraries would only keep the author waiting.
