"""Which steps the browser can run: those that need nothing but NumPy and the course."""

import ast

from ...checker.environment import IMPORTABLE
from ...checker.source import packages_in
from ...runtime import VISIBLE
from ..read.document import Step
from .names import parse, statements


def runnable(steps: list[Step]) -> list[bool]:
    """A step cannot run if it imports something else, or needs a name from one that cannot."""
    lost_to_visible: set[str] = set()
    lost_to_hidden: set[str] = set()
    verdicts = []
    for step in steps:
        visible = step.kind in VISIBLE
        scopes = (lost_to_visible, lost_to_hidden) if visible else (lost_to_hidden,)
        code = parse(step)
        runs = packages_in(code) <= IMPORTABLE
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


def _changed(code: ast.AST) -> set[str]:
    """Names whose values a step that cannot run may alter: `X[0] = ...`, `scores.append(...)`."""
    altered = [
        node.value if isinstance(node, ast.Expr) else node
        for node in ast.walk(code)
        if isinstance(node, ast.Expr) or isinstance(getattr(node, "ctx", None), ast.Store)
    ]
    roots = (ast.unparse(node).replace("[", ".").partition(".") for node in altered)
    return {name for name, dot, _ in roots if dot and name.isidentifier()}
