"""Run a student's code, and report its errors in the student's own lines."""

import ast
import builtins
import io
import linecache
import sys
import traceback
import unicodedata
from collections.abc import Iterator, Set
from contextlib import contextmanager
from pathlib import Path
from typing import Any

YOUR_CODE = "your code"
OUR_PACKAGES = {"perceptron_core", "perceptron_course", "numpy"}
IN_THE_BROWSER = {*OUR_PACKAGES, *sys.stdlib_module_names}
# What word processors, slides and web pages put in place of the characters that Python needs.
LOOKALIKES = {
    "“”„": ("a curly quote", 'a straight quote, "'),
    "‘’": ("a curly quote", "a straight quote, '"),
    "\u00a0\u202f\u2007": ("a no-break space", "an ordinary space"),
    "−–—": ("a typeset dash", "a plain minus, -"),
    "×·": ("a typeset times sign", "*"),
    "≥": ("≥", ">="),
    "≤": ("≤", "<="),
}


def run(source: str, namespace: dict[str, Any], name: str = YOUR_CODE, echo: bool = False) -> None:
    """Execute `source` so that a traceback can quote it. `echo` shows its last value."""
    linecache.cache[name] = (len(source), None, io.StringIO(f"{source}\n").readlines(), name)
    module = compile(source, name, "exec", ast.PyCF_ONLY_AST)
    assert isinstance(module, ast.Module)
    last = [module.body.pop()] if echo and module.body else []
    exec(compile(module, name, "exec"), namespace)
    exec(compile(ast.Interactive(last), name, "single"), namespace)


def import_as_in_browser(name: str, *details: Any, **options: Any) -> Any:
    """An `__import__` for answers, so that one does not pass only where a library is installed."""
    if (package := name.partition(".")[0]) and package not in IN_THE_BROWSER:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return builtins.__import__(name, *details, **options)


@contextmanager
def no_keyboard() -> Iterator[None]:
    """So that input() ends at once instead of waiting for ever."""
    keyboard, sys.stdin = sys.stdin, io.StringIO()
    try:
        yield
    finally:
        sys.stdin = keyboard


def explain(error: BaseException, hide: Set[str] = OUR_PACKAGES) -> str:
    """A traceback without the frames of the packages in `hide`, then what to do."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [f for f in report.stack if not hide & set(Path(f.filename).parts)]
    return f"{''.join(report.format(chain=False))}\n{_advice(error)}".rstrip()


def is_fraction_in_whole_numbers(error: BaseException) -> bool:
    """Whether NumPy refused something like `w += 0.5` because `w` holds integers."""
    text = str(error) if isinstance(error, TypeError) else ""
    return "output from dtype('float" in text and "to dtype('int" in text


def _advice(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        if (error.text or "").lstrip().startswith(("%", "!")):
            return f"Line {error.lineno} is a command for Jupyter, not Python. Delete that line."
        return _pasted_character(error)
    if isinstance(error, ModuleNotFoundError):
        advice = "Code here can import only NumPy, perceptron_core and Python's standard library."
        if error.name == "matplotlib":
            advice += " To draw, use: from perceptron_core import plots"
        return advice
    if isinstance(error, NameError) and error.name == "np":
        return "Add this line at the top of your code: import numpy as np"
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return "input() cannot read from the keyboard here. Put the value in your code instead."
    if is_fraction_in_whole_numbers(error):
        return (
            "An array of integers cannot be updated in place with fractions. Make it with floats, "
            "as in np.array([1.0, 2.0]), or write a = a / 2 instead of a /= 2."
        )
    return _weights_of_the_wrong_shape(error) if isinstance(error, TypeError | ValueError) else ""


def _weights_of_the_wrong_shape(error: BaseException) -> str:
    """As after np.zeros(X.shape) or np.zeros(len(X)), in a student's training function."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_name not in ("fit", "accuracy_log"):
            continue
        shapes = {name: getattr(value, "shape", ()) for name, value in frame.f_locals.items()}
        for weights, inputs in (("w", "X"), ("weights", "X"), ("v", "A")):
            shape, table = shapes.get(weights), shapes.get(inputs, ())
            if len(table) == 2 and shape in (table, table[:1]) and shape != table[1:]:
                return (
                    f"{weights} has shape {shape}, but it needs one weight for each column of "
                    f"{inputs}. Start from np.zeros({inputs}.shape[1])."
                )
    return ""


def _pasted_character(error: SyntaxError) -> str:
    # Python names the character that it refused, unless a curly quote left a string unclosed.
    suspects = [c for c in error.text or "" if f"U+{ord(c):04X}" in error.msg]
    if "unterminated string" in error.msg:
        suspects = [c for c in error.text or "" if c in "“”‘’"]
    for character in suspects:
        for characters, (found, needed) in LOOKALIKES.items():
            if character in characters:
                return f"Line {error.lineno} has {found}, as pasted text often does. Type {needed}"
        if unicodedata.category(character) in ("Cf", "Zs"):
            return f"Line {error.lineno} has an invisible character. Type the line again."
    return ""
