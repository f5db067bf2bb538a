"""Run a page's steps inside the worker, and hold them to the rules of the build."""

import logging
import os
import sys
import warnings
from collections.abc import Iterator
from dataclasses import asdict
from typing import IO, Any

from ...runtime import VISIBLE
from ...runtime.running import explain
from ...runtime.steps import run_step
from ...runtime.variables import LOST, Blocked, Variables
from ..read.document import Step
from . import describe, names
from .in_browser import runnable
from .result import Result

STARTS_A_PROCESS = ("subprocess.Popen", "os.system", "os.posix_spawn", "os.spawn", "os.fork")


def replies(fields: list[dict[str, Any]], printed: IO[bytes]) -> Iterator[dict[str, Any]]:
    """One reply for each step, and then one about the whole page.

    A step gives a `result` or an `error`. It gives neither if it needs a name from one that failed.
    """
    steps = [Step(**step) for step in fields]
    logging.root.addHandler(LoggedWarnings(logging.WARNING))
    opened: list[str] = []
    started: list[str] = []

    def note_files(event: str, details: tuple[Any, ...]) -> None:
        if event == "open":
            opened.append(os.path.realpath(str(details[0])))
        elif event in STARTS_A_PROCESS:
            started.append(event)

    sys.addaudithook(note_files)
    session = Session(steps, printed)
    # Code is parsed here, since Python 3.11 cannot safely do it in two of the build's threads.
    for step, runs in zip(steps, runnable(steps), strict=True):
        try:
            reply: dict[str, Any] = {"result": asdict(session.run(step)) | {"runnable": runs}}
        except BaseException as error:
            reply = (
                {}
                if isinstance(error, Blocked)
                else {"error": explain(error, hide={"perceptron_course", "numpy"})}
            )
            session.discard(step)
        yield reply | {"opened": opened.copy()}
        opened.clear()
    yield {"started a process": bool(started), "reused": list(names.reused(steps))}


class Session:
    def __init__(self, steps: list[Step], printed: IO[bytes]) -> None:
        self.steps, self.printed = steps, printed
        self.variables = Variables(track_changes=False)

    def run(self, step: Step) -> Result:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            result = self._perform(step)
        for warning in caught:
            raise RuntimeError(f"{warning.category.__name__}: {warning.message}")
        if describe.open_figures():
            raise RuntimeError('A figure needs a caption: draw it in a figure="name" block.')
        result.output = self._take_output()
        if result.output and step.kind not in (*VISIBLE, "hidden"):
            raise RuntimeError(f"There is nowhere to show what this printed: {result.output!r}")
        return result

    def discard(self, failed: Step) -> None:
        """Clear up after a step, so that later steps report only errors of their own."""
        self._take_output()
        describe.close_figures()
        for statement in names.statements(failed) if failed.kind != "exercise" else ():
            for name in statement.assigned | statement.imported:
                self.variables.assign((failed.kind in VISIBLE, name), LOST)

    def _perform(self, step: Step) -> Result:
        if step.kind == "exercise":
            return describe.starter(step, self.steps)
        if step.kind == "listing":
            return describe.listing(step.code)
        name = f"the block at line {step.line}"
        made = run_step(step.kind, step.code, name, self.variables, eagerly=True)
        if step.solves:
            describe.solution(step, self.steps)
        match step.kind:
            case "value":
                return Result(text=made)
            case "control":
                return describe.control(made, step.name)
            case "figure":
                return describe.figure(step.name)
            case "table":
                return describe.table(made)
            case "question":
                return describe.question(made)
        return Result()

    def _take_output(self) -> str:
        self.printed.seek(0)
        text = self.printed.read().decode(errors="replace").replace(os.linesep, "\n")
        self.printed.seek(0)
        self.printed.truncate()
        return text


class LoggedWarnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warnings.warn(record.getMessage(), stacklevel=1)
