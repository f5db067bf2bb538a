"""Run a student's code, and report its errors in the student's own lines."""

import ast
import io
import linecache
import sys
import traceback
from collections.abc import Iterator, Set
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .advice import advice_on

YOUR_CODE = "your code"
OUR_PACKAGES = {"perceptron_core", "perceptron_course", "numpy"}


def parse(source: str, name: str) -> ast.Module:
    """Parse `source`, and keep its lines so that a traceback can quote them."""
    linecache.cache[name] = (len(source), None, io.StringIO(f"{source}\n").readlines(), name)
    module = compile(source, name, "exec", ast.PyCF_ONLY_AST)
    assert isinstance(module, ast.Module)
    return module


def run(source: str, namespace: dict[str, Any], name: str = YOUR_CODE) -> Any:
    """Execute `source`, and give the value of its last line. A traceback calls it `name`.

    As in a notebook, the value is None if that line is no expression, or ends with a semicolon.
    """
    module = parse(source, name)
    last = module.body[-1] if module.body else None
    if not isinstance(last, ast.Expr) or _text_after(last, name).startswith(b";"):
        return exec(compile(module, name, "exec"), namespace)
    exec(compile(ast.Module(module.body[:-1], []), name, "exec"), namespace)
    return eval(compile(ast.Expression(last.value), name, "eval"), namespace)


def _text_after(node: ast.Expr, name: str) -> bytes:
    line = linecache.getline(name, node.end_lineno or 0)
    return line.encode()[node.end_col_offset :].strip()  # Python counts columns in bytes.


@contextmanager
def no_keyboard() -> Iterator[None]:
    """So that input() and breakpoint() end at once instead of waiting for ever."""
    before = sys.stdin, sys.breakpointhook
    sys.stdin, sys.breakpointhook = io.StringIO(), _refuse_to_pause
    try:
        yield
    finally:
        sys.stdin, sys.breakpointhook = before


def _refuse_to_pause(*arguments: Any, **options: Any) -> None:
    raise RuntimeError("breakpoint() cannot pause code here. Use print() to see a value.")


def explain(error: BaseException, hide: Set[str] = OUR_PACKAGES, advice: bool = True) -> str:
    """A traceback without the frames of the packages in `hide`, then what to do."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [f for f in report.stack if not hide & set(Path(f.filename).parts)]
    return f"{''.join(report.format(chain=False))}\n{advice_on(error) if advice else ''}".rstrip()
