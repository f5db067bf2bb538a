"""Which steps the browser can run: those that need nothing but NumPy and the course."""

import ast
import sys
from collections.abc import Iterator

from ...runtime import VISIBLE
from ..read.document import Step
from .names import parse, statements

IN_THE_BROWSER = {"numpy", "perceptron_core", "perceptron_course", *sys.stdlib_module_names}


def runnable(steps: list[Step]) -> list[bool]:
    """A step cannot run if it imports something else, or needs a name from one that cannot."""
    lost_to_visible: set[str] = set()
    lost_to_hidden: set[str] = set()
    verdicts = []
    for step in steps:
        visible = step.kind in VISIBLE
        scopes = (lost_to_visible, lost_to_hidden) if visible else (lost_to_hidden,)
        code = parse(step)
        runs = all(package in IN_THE_BROWSER for package in _imports(code))
        made: set[str] = set()
        for names in statements(step):
            runs &= not names.read & (scopes[0] - made)
            made |= names.assigned | names.imported
        verdicts.append(runs)
        for lost in scopes if step.kind != "exercise" else ():
            if runs:
                lost -= made
            else:
                lost |= made | _changed(code)
    return verdicts


def _imports(code: ast.AST) -> Iterator[str]:
    for node in ast.walk(code):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from ((getattr(node, "module", "") or a.name).split(".")[0] for a in node.names)


def _changed(code: ast.AST) -> set[str]:
    """Names whose values a step that cannot run may alter: `X[0] = ...`, `scores.append(...)`."""
    altered = [
        node.value if isinstance(node, ast.Expr) else node
        for node in ast.walk(code)
        if isinstance(node, ast.Expr) or isinstance(getattr(node, "ctx", None), ast.Store)
    ]
    roots = (ast.unparse(node).replace("[", ".").partition(".") for node in altered)
    return {name for name, dot, _ in roots if dot and name.isidentifier()}
