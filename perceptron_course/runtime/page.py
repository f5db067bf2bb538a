"""Run a page with a reader's edits.

The results are those of a new Python running the page from the top. To be quick, a step is skipped
when it would read the very same, unaltered values as before, and what it made is unaltered too.
"""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from perceptron_core.tables import Table, minus, plain

from . import VISIBLE, ambient, files
from .capture import MOST_CHARACTERS, capturing
from .running import explain
from .steps import run_step
from .variables import LOST, Blocked, Held, Key, Variables

# Any of `output`, `error`, `needs` (a lost name), `charts`, `table`, and `text` (a value, or a
# control's settings). A hidden block has `evidence`: checksums of all that its claims depend on.
Result = dict[str, Any]
Send = Callable[[str], None]
SUPPORTING = ("hidden", "question", "value", "control")


@dataclass
class Trace:
    """What one step did. It is `repeatable` if assigning `written` has the same effect."""

    code: str
    global_state: object
    read: dict[Key, Held]
    written: dict[Key, Held]
    repeatable: bool
    result: Result
    returned: Any


class Page:
    """`steps` are those of the page's program.json. `on_start` is told which step is running."""

    def __init__(self, steps: list[dict[str, Any]]) -> None:
        self.on_start: Callable[[int], None] = lambda step: None
        self.steps = {
            index: step
            for index, step in enumerate(steps)
            if step["runnable"] and step["kind"] in (*VISIBLE, *SUPPORTING)
        }
        self.files = {name: data for step in steps for name, data in step.get("files", {}).items()}
        self.variables = Variables()
        self.published: dict[int, Trace] = {}
        self.edited: dict[int, Trace] = {}

    def run(self, target: int, edits: dict[int, str], send: Send) -> Iterator[dict[int, Result]]:
        """Run step `target`, and `send` what it prints. With edits, bring every step up to date.

        Results come in batches by step number, and `own` says that one differs from the
        published page's. Only those, the values and the target's have their contents.
        """
        if not edits:
            above = [i for i, step in self.steps.items() if i <= target and step["kind"] in VISIBLE]
            for index, result in self.walk(above, {}, target, send):
                yield {index: result | {"own": False}} if index == target else {}
            return
        order, reported = list(self.steps), -1
        # The published results are found once. The nearest figure does not wait for all of them.
        for part in (self._through_next_figure(target), order):
            if not self.published.keys() >= set(part):
                yield from ({} for _ in self.walk(part, {}))
            complete = self.published.keys() >= set(order)
            batch: dict[int, Result] = {}
            walk = self.walk(
                order if complete else part, edits, target if reported < 0 else -1, send
            )
            for index, result in walk:
                own = result != self.published[index].result
                needed = own or index == target or self.steps[index]["kind"] == "value"
                batch[index] = (result if needed else {}) | {"own": own}
                if not self._is_followed_by_value(index):  # A figure comes with its caption.
                    yield batch
                    batch, reported = {}, index
            if complete:
                return

    def _through_next_figure(self, target: int) -> list[int]:
        figures = [i for i, step in self.steps.items() if i >= target and step["kind"] == "figure"]
        last = min(figures, default=target)
        while self._is_followed_by_value(last):
            last += 1
        return [index for index in self.steps if index <= last]

    def _is_followed_by_value(self, index: int) -> bool:
        return self.steps.get(index + 1, {}).get("kind") == "value"

    def walk(
        self, order: list[int], edits: dict[int, str], target: int = -1, send: Send | None = None
    ) -> Iterator[tuple[int, Result]]:
        """Go through the steps in `order` from a fresh start, and run those that need it."""
        ambient.reset()
        files.provide(self.files)
        self.variables.clear()
        global_state, eagerly = ambient.state(), False
        for index in order:
            code = edits.get(index, self.steps[index]["code"])
            eagerly = eagerly or _looks_at_globals(code)
            known = [self.published.get(index), self.edited.get(index)]
            usable = (t for t in known if t and index != target and not eagerly)
            if trace := next((t for t in usable if self._holds(t, code, global_state)), None):
                for key, held in trace.written.items():
                    self.variables.assign(key, held.value)
            else:
                trace = self._perform(
                    index, code, global_state, eagerly, send if index == target else None
                )
                global_state = ambient.state()
                trace.repeatable &= trace.global_state == global_state
            if trace is not known[0]:
                (self.edited if edits else self.published)[index] = trace
            if trace.result.keys() & {"error", "needs"}:
                self._lose_names(index, trace)
            yield index, trace.result

    def _holds(self, trace: Trace, code: str, global_state: object) -> bool:
        """Whether running the step now would do just what `trace` records."""
        return (
            trace.repeatable
            and (trace.code, trace.global_state) == (code, global_state)
            and all(self.variables.get(key) is held.value for key, held in trace.read.items())
            and all(map(self.variables.is_intact, [*trace.read.values(), *trace.written.values()]))
        )

    def _lose_names(self, index: int, failed: Trace) -> None:
        """Later steps must not go on with a half-made value, or an older one of the same name."""
        expected = self.published[index].written
        for key in expected.keys() | failed.written.keys():
            if key not in expected or self.variables.get(key) is not expected[key].value:
                self.variables.assign(key, LOST)

    def _perform(
        self, index: int, code: str, global_state: object, eagerly: bool, send: Send | None
    ) -> Trace:
        self.on_start(index)
        kind, variables = self.steps[index]["kind"], self.variables
        result, returned = Result(), None
        source = _without_assertions(code) if kind in ("hidden", "question") else code
        with capturing(send) as captured, files.watching():
            try:
                returned = run_step(kind, source, self._name(index, code), variables, eagerly)
                result |= _describe(kind, returned)
            except Blocked as error:
                result["needs"] = str(error)
            except BaseException as error:
                result["error"] = explain(error)[-MOST_CHARACTERS:]
        result |= {"output": captured.getvalue(), "charts": captured.charts}
        read, written = variables.read, variables.written
        if kind in ("hidden", "question"):
            evidence = variables.mentioned_by(code)
            result["evidence"] = [held.checksum for held in evidence.values()]
            read = {key: held for key, held in evidence.items() if key not in written} | read
        return Trace(code, global_state, read, written, variables.unaltered, result, returned)

    def _name(self, index: int, code: str) -> str:
        """What a traceback calls the step."""
        if self.steps[index]["kind"] not in VISIBLE:
            return "the lesson's checks"
        number = sum(i <= index and step["kind"] in VISIBLE for i, step in self.steps.items())
        return f"{'' if code == self.steps[index]['code'] else 'your edit of '}block {number}"


def _describe(kind: str, returned: Any) -> Result:
    if kind in ("value", "control"):
        return {"text": returned}
    if kind == "table" and isinstance(returned, Table):
        rows = (returned.headers, *returned.rows)
        return {"table": [[minus(plain(cell)) for cell in row] for row in rows]}
    if kind == "table" and returned is not None:
        print(repr(returned))
    return {}


@lru_cache(maxsize=1024)
def _without_assertions(code: str) -> str:
    """Assertions check the published text. After an edit, they must not stop the page."""
    module = ast.parse(code)
    for node in ast.walk(module):
        if isinstance(node, ast.Assert):
            node.test = ast.Constant(True)
    return ast.unparse(module)


@lru_cache(maxsize=1024)
def _looks_at_globals(code: str) -> bool:
    """A class body, `del` and `globals()` use the globals directly, so no read is recorded."""
    try:
        nodes = list(ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError, RecursionError):
        return False
    return any(
        isinstance(node, ast.ClassDef)
        or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Del))
        or (isinstance(node, ast.Name) and node.id in ("globals", "locals", "vars", "dir"))
        for node in nodes
    )
