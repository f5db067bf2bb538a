"""Repeat the call that failed a check, and record each line of it for Step through."""

import dis
import inspect
import reprlib
from contextlib import suppress
from types import FrameType
from typing import Any

import numpy as np

from perceptron_core.tables import plain

from ..runtime.capture import capturing
from ..runtime.running import YOUR_CODE
from .calling import MOST_LINES, LineLimit
from .environment import repeatable, run_script
from .judging import Work
from .loops.reference import MISTAKE, SILENT, Rule
from .verdict import Rejected, Verdict

MOST_STEPS = 1000


def replay(work: Work, exercise: str, verdict: Verdict) -> dict[str, Any]:
    """What lesson/replay.js shows. If the verdict has no case, it is a run of the whole answer."""
    task, case, whole = work.tasks[exercise], verdict.case or {}, verdict.case is None
    names = work.surroundings(exercise)[0] if whole else work.names_after(exercise, YOUR_CODE)
    recorder = Recorder(names, task.starter)
    with capturing(), repeatable(), suppress(Rejected):
        if whole:
            recorder.run(lambda: run_script(work.answers[exercise], names))
        elif callable(function := names.get(task.function)):
            task.caller(function, recorder)(**case)
    steps, cut, path = recorder.steps, recorder.lines > recorder.most, None
    if departure := verdict.departure:
        # Variables are taken for the weights only if they hold what the function returns.
        if cut or recorder.weights == np.append(*departure.got).tolist():
            path = departure.path
    elif list(case)[2:] in (["epochs", "every"], ["epochs", "X_new"]) and recorder.weights:
        # The log and the class may use any rate and either tie rule. Neither is a difference.
        rate = next(filter(None, (abs(s["weights"][-1]) for s in steps if s["weights"])), 1.0)
        rules = [Rule(case["X"], case["y"], tie, rate=rate) for tie in (SILENT, MISTAKE)]
        seen = {plain(step["weights"]) for step in steps}
        paths = (rule.path(case["epochs"]) for rule in rules)
        path = max(paths, key=lambda lines: len(seen & set(map(plain, lines))))
    return {"steps": steps, "cut": cut, "path": path}


class Recorder(LineLimit):
    """Keeps a step for each call, and one for each line once that line has run."""

    def __init__(self, names: dict[str, Any], starter: str) -> None:
        super().__init__(MOST_LINES, names)
        self.steps: list[dict[str, Any]] = []
        self.weights: list[float] | None = None
        self._pairs = ["w, b", "weights, bias", "self.w, self.b"]
        self._pairs += ["v[:-1], v[-1]"] if "return v[:-1], v[-1]" in starter else []

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        count_line, name = super()._on_call(frame, event, argument), frame.f_code.co_name
        if frame.f_code.co_filename != YOUR_CODE or name in ("<genexpr>", "<listcomp>"):
            return count_line
        step: dict[str, Any] = {"line": frame.f_lineno, "outcome": f"{name} starts", "before": {}}
        error = ""

        def on_event(frame: FrameType, event: str, argument: Any) -> Any:
            nonlocal step, error
            if len(self.steps) >= MOST_STEPS:
                self.most = 0  # The limit on lines now ends the run.
            self._on_line(frame, event, argument)
            if event == "exception":
                error = f"stops with {argument[0].__name__}: {argument[1]!s:.200}"
            elif event == "return":  # Python sends this too when an error ends the function.
                if "RETURN" not in dis.opname[frame.f_code.co_code[frame.f_lasti]]:
                    step["outcome"] = error
                elif name != "<module>":
                    step["outcome"] = f"{name} returns {_Short().repr(argument)}"
            if event in ("line", "return"):
                if name in ("fit", "accuracy_log"):
                    self._read_weights(frame)
                now = _variables(frame)
                if step["line"]:  # A script starts at line 0.
                    self.steps.append(step | {"now": now, "weights": self.weights})
                step = {"line": frame.f_lineno, "outcome": "", "before": now}
            return on_event

        return on_event

    def _read_weights(self, frame: FrameType) -> None:
        self.weights = None
        for pair in self._pairs:
            with suppress(Exception):  # They may not exist, or may not be finite.
                w, b = eval(pair, {}, frame.f_locals)
                line = np.append(w, np.asarray(b).item())
                self.weights = np.asarray_chkfinite(line, float).tolist()
                return


def _variables(frame: FrameType) -> dict[str, str]:
    """An object of the student's own class is shown by its attributes, such as `self.w`."""
    values: dict[str, Any] = {}
    for name, value in frame.f_locals.items():
        if type(value).__module__ == "__main__" and hasattr(value, "__dict__"):
            values |= {f"{name}.{key}": part for key, part in vars(value).items()}
        elif not (name.startswith("__") or callable(value) or inspect.ismodule(value)):
            values[name] = value
    return {name: _Short().repr(value) for name, value in values.items()}


class _Short(reprlib.Repr):
    def repr1(self, value: Any, level: int) -> str:
        self.maxlist, self.maxother = 12, 80
        is_small_array = isinstance(value, np.ndarray | np.generic) and value.size < 1000
        return super().repr1(value.tolist() if is_small_array else value, level)
