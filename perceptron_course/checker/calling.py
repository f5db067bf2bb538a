"""Call a student's function so that the same input always gives the same result, and ends."""

import dis
import inspect
import random
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from types import FrameType
from typing import Any

import numpy as np

from perceptron_core import train

from ..runtime.advice import is_fraction_in_whole_numbers
from ..runtime.running import explain
from .verdict import Rejected

# Counted in lines, not seconds, so that a slow device gets the same verdict.
MOST_LINES = 500_000
# `while True: pass` on one line. Python 3.11 reports no lines for it, only instructions.
JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
SOMETIMES_RETURNS = (
    "Your function returns a result for some inputs, but nothing for this one. Look for a return "
    "inside an if. The last return must be outside every if and every loop."
)


class _Endless(BaseException):
    """Not an `Exception`, which the student's code might catch."""


class LineLimit:
    """Runs a student's code, and raises `Rejected` if it fails or runs too many of its own lines.

    Args:
        most: The number of lines for each run.
        names: The code's globals. Lines of any other script, such as an earlier answer, count too.

    Attributes:
        used_train: Whether any run has called the core's `train`.
    """

    def __init__(self, most: int, names: dict[str, Any]) -> None:
        self.most, self.names = most, names
        self.used_train = False
        self.lines = 0

    def run(self, action: Callable[[], Any]) -> Any:
        self.lines, tracer = 0, sys.gettrace()
        sys.settrace(self._on_call)
        try:
            return action()
        except _Endless:
            message = f"Your code was still running after {self.most:,} lines."
            raise Rejected("endless", f"{message} Check that every loop ends.") from None
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise crashed(error) from None
        finally:
            sys.settrace(tracer)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.used_train |= frame.f_code is train.__code__
        theirs = frame.f_globals is self.names or frame.f_globals.get("__name__") == "__main__"
        if theirs and JUMP_TO_ITSELF in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        return self._on_line if theirs else None

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.lines += 1
        if self.lines > self.most:
            raise _Endless
        return self._on_line


class Answer:
    """A student's function or class. Call it with a case, `answer(**case)`, or use `run`."""

    def __init__(self, function: Callable[..., Any], limit: LineLimit | None = None) -> None:
        self.function = function
        self.last_case: dict[str, Any] | None = None
        written = first_function(function)
        self._limit = limit or LineLimit(MOST_LINES, getattr(written, "__globals__", {}))
        self._generators = [(each, each.__getstate__()) for each in _generators_of(written)]
        self._options: dict[str, Any] = {}
        self._required = 0
        with suppress(ValueError):  # Some built-in functions have no signature.
            for name, parameter in inspect.signature(function).parameters.items():
                if parameter.default is parameter.empty and parameter.kind.name != "KEYWORD_ONLY":
                    self._required += 1
                else:
                    self._options[name] = parameter.default

    @property
    def used_train(self) -> bool:
        """Whether any call has run the core's `train`."""
        return self._limit.used_train

    def __call__(self, **case: Any) -> Any:
        """Options go by name if the function has those names, and all else by position."""
        self.last_case, case = case, deepcopy(case)
        named = {name: value for name, value in case.items() if name in self._options}
        placed = [value for name, value in case.items() if name not in named]
        ends_with_epochs = list(case)[-1:] == ["epochs"]
        if ends_with_epochs and len(placed) > max(self._required, 2) and self._options:
            named[self._option_for_epochs()] = placed.pop()
        return self.run(lambda function: function(*placed, **named))

    def run(self, use: Callable[[Any], Any]) -> Any:
        """`use(function)`, from the same random state each time. It may raise `Rejected`."""
        random.seed(0)
        np.random.seed(0)
        for generator, state in self._generators:
            generator.__setstate__(state)
        return self._limit.run(lambda: use(self.function))

    def _option_for_epochs(self) -> str:
        """In `fit(X, y, lr=0.1, n_iter=10)`, the next place is not the right one."""
        by_name = [name for name in self._options if re.search("epoch|iter|pass", name.lower())]
        whole = [name for name, default in self._options.items() if type(default) is int]
        for names in (by_name, whole, list(self._options)):
            if len(names) == 1:
                return names[0]
        raise Rejected(
            "error", "The checker cannot tell which option is the epochs. Name it epochs."
        )


def first_function(answer: Any) -> Any:
    """The function itself, or a class's first method, since a class has no code or globals."""
    members = vars(answer).values() if inspect.isclass(answer) else [answer]
    return next(filter(inspect.isfunction, map(inspect.unwrap, members)), answer)


def crashed(error: BaseException) -> Rejected:
    """What to say of an error in the student's code."""
    if isinstance(error, NotImplementedError):
        message = "Replace the line that raises NotImplementedError with your own code."
        return Rejected("not-started", message)
    mistake = "integer-array" if is_fraction_in_whole_numbers(error) else "error"
    return Rejected(mistake, "Your code stopped with an error.", explain_in_answer(error))


def explain_in_answer(error: BaseException) -> str:
    """As `explain`. It also says if a training function's weights had the wrong shape then."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_name not in ("fit", "accuracy_log"):
            continue
        shapes = {name: v.shape for name, v in frame.f_locals.items() if isinstance(v, np.ndarray)}
        for weights, inputs in (("w", "X"), ("weights", "X"), ("v", "A")):
            shape, table = shapes.get(weights), shapes.get(inputs, ())
            if len(table) == 2 and shape in (table, table[:1]) and shape != table[1:]:
                return f"{explain(error, advice=False)}\n\n{misshapen(weights, shape, inputs)}"
    return explain(error)


def misshapen(weights: str, shape: Any, inputs: str) -> str:
    """The shape does not show whether the start or an update made it, so both are described."""
    return (
        f"Your {weights} has shape {shape}, but it needs one weight for each column of {inputs}. "
        f"It must start with that shape, and each update must add one row, not all of {inputs}."
    )


def as_array(result: Any) -> np.ndarray | None:
    """The numbers in a result, as floats of our own. None if it holds anything else."""
    try:
        array = np.array(result)
        if array.dtype.kind == "O" and not any(item is None for item in array.flat):
            return array.astype(float)  # Fractions, for one.
    except (TypeError, ValueError, OverflowError):
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


@contextmanager
def fixed_randomness() -> Iterator[None]:
    """Give a seed to generators that are made without one. Afterwards, put everything back."""
    source: Any = np.random.bit_generator
    python: Any = random.Random
    entropy, seed = source.randbits, python.seed
    python_state, numpy_state = random.getstate(), np.random.get_state()
    source.randbits = lambda bits: 0
    python.seed = lambda self, a=None, version=2: seed(self, 0 if a is None else a, version)
    random.seed(0)
    np.random.seed(0)
    try:
        yield
    finally:
        source.randbits, python.seed = entropy, seed
        random.setstate(python_state)
        np.random.set_state(numpy_state)


def _generators_of(function: Any) -> list[Any]:
    """The random generators that were made outside the function, and outlive a call."""
    values = list(getattr(function, "__globals__", {}).values())
    values += getattr(function, "__defaults__", None) or ()
    values += (getattr(function, "__kwdefaults__", None) or {}).values()
    with suppress(TypeError, ValueError):
        values += inspect.getclosurevars(function).nonlocals.values()
    # NumPy's `Generator` keeps its state in a `BitGenerator`. `SystemRandom` has no state.
    values = [v.bit_generator if isinstance(v, np.random.Generator) else v for v in values]
    kinds = (np.random.BitGenerator, np.random.RandomState, random.Random)
    return [v for v in values if isinstance(v, kinds) and not isinstance(v, random.SystemRandom)]
