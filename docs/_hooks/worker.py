"""Run one page's code in a process of its own: steps in on stdin, one JSON line out per step.

This is the only file that uses markdown-exec's internals. Its own `print` and sessions are left
out, because that `print` drops output and those sessions leak between pages.
"""

import ast
import importlib
import io
import json
import linecache
import logging
import os
import re
import sys
import tempfile
import traceback
import warnings
from contextlib import redirect_stderr, redirect_stdout
from typing import IO, Any

import matplotlib.pyplot as plt
from markdown_exec._internal.formatters._exec_python import exec_python, exec_python_interactive

from . import results

Step = dict[str, str]
IN_BROWSER = {"numpy", "perceptron_core", "perceptron_course", *sys.stdlib_module_names}
NOT_IN_BROWSER = re.compile(r"perceptron_core\.(plots|geometry|hull)")


class Session:
    """A page's variables. Visible code never sees those of hidden code, so it can be pasted."""

    def __init__(self, printed: IO[bytes]) -> None:
        self.printed = printed
        self.visible: dict[str, Any] = {"__name__": "__main__"}
        self.everything = dict(self.visible)

    def run(self, step: Step) -> dict[str, Any]:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            result = self._perform(step)
        for warning in caught:
            raise RuntimeError(f"{warning.category.__name__}: {warning.message}")
        if plt.get_fignums():
            raise RuntimeError('A figure needs a caption: draw it in a figure="name" block.')
        self.printed.seek(0)
        output = self.printed.read().decode().replace(os.linesep, "\n")
        self.printed.seek(0)
        self.printed.truncate()
        if output and step["kind"] in ("value", "question"):
            raise RuntimeError(f"There is nowhere to show what this printed: {output!r}")
        return result | {"output": output}

    def _perform(self, step: Step) -> dict[str, Any]:
        kind, code = step["kind"], step["code"]
        if kind == "exercise":
            return results.starter(step["name"], code)
        if kind == "value":
            return results.value(code, self.everything)
        scope = self.everything if kind in ("hidden", "question") else self.visible
        before = dict(self.visible)
        name = f"{step['page']}, block at {step['place'].partition(',')[0]}"
        linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
        execute = exec_python_interactive if kind in ("table", "question") else exec_python
        last = execute(code, name, scope)
        changed = {k: v for k, v in self.visible.items() if k not in before or before[k] is not v}
        self.everything.update(changed)
        if step["solves"]:
            results.solution(step["solves"], code)
        describe = {"figure": results.figure, "table": results.table, "question": results.question}
        return describe[kind](last, step["name"]) if kind in describe else {}


def runs_in_browser(steps: list[Step], outcomes: list[dict[str, Any]]) -> list[bool]:
    """Replay the page as a browser would: with light imports only, and without its figures."""
    scope: dict[str, Any] = {"__name__": "__main__"}
    verdicts = []
    for step, outcome in zip(steps, outcomes, strict=True):
        runs, before = step["kind"] in ("shown", "table") and _is_light(step["code"]), dict(scope)
        if runs:
            try:
                with redirect_stdout(io.StringIO()) as output, redirect_stderr(output):
                    last = exec_python_interactive(step["code"], "<replay>", scope)
                table = repr(last) if step["kind"] == "table" else None
                runs = (output.getvalue(), table) == (outcome["output"], outcome.get("text"))
            except Exception:  # It needs a name from a block that cannot run there.
                runs = False
        if not runs:
            scope.clear()
            scope.update(before)
        verdicts.append(runs)
    return verdicts


def _is_light(code: str) -> bool:
    modules = [
        f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
        for node in ast.walk(ast.parse(code))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    ]
    return all(m.split(".")[0] in IN_BROWSER and not NOT_IN_BROWSER.match(m) for m in modules)


class LoggedWarnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warnings.warn(record.getMessage(), stacklevel=1)


def _explain(error: BaseException) -> str:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [f for f in report.stack if not re.search("_hooks|markdown_exec", f.filename)]
    return "".join(report.format())


def main() -> None:
    for library in sys.argv[1:]:
        importlib.import_module(library)
    steps: list[Step] = json.loads(sys.stdin.read() or "[]")
    logging.root.addHandler(LoggedWarnings(logging.WARNING))
    with (
        os.fdopen(os.dup(1), "w", buffering=1) as replies,
        tempfile.TemporaryFile(buffering=0) as capture,
    ):
        # Capture below Python, so that a child process's or a C library's output counts too.
        os.dup2(capture.fileno(), 1)
        os.dup2(capture.fileno(), 2)
        session, outcomes = Session(capture), []
        for step in steps:
            try:
                outcomes.append(session.run(step))
            except BaseException as error:
                print(json.dumps({"error": _explain(error)}), file=replies)
                return
            print(json.dumps(outcomes[-1]), file=replies)
        print(json.dumps({"runnable": runs_in_browser(steps, outcomes)}), file=replies)


if __name__ == "__main__":
    main()
    os._exit(0)  # Unloading the libraries would only keep the author waiting.
