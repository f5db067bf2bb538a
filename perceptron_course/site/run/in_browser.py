"""Which steps the browser can run: those that need nothing but NumPy and the course."""

import ast
import symtable
import sys
from collections.abc import Iterator

from ..read.lesson import VISIBLE, Step

AT_HAND = {"numpy", "perceptron_core", "perceptron_course", *sys.stdlib_module_names}


def runnable(steps: list[Step]) -> list[bool]:
    """A step cannot run if it imports something else, or needs a name from one that cannot."""
    lost_to_visible: set[str] = set()
    lost_to_hidden: set[str] = set()
    verdicts = []
    for step in steps:
        visible = step.kind in VISIBLE
        scopes = (lost_to_visible, lost_to_hidden) if visible else (lost_to_hidden,)
        code = ast.parse(_python(step))
        runs = all(package in AT_HAND for package in _imports(code))
        made: set[str] = set()
        for statement in code.body:
            names = list(_globals(symtable.symtable(ast.unparse(statement), "", "exec")))
            needed = {name.get_name() for name in names if name.is_referenced()}
            runs &= not needed & (scopes[0] - made)
            made |= {name.get_name() for name in names if name.is_assigned() or name.is_imported()}
        verdicts.append(runs)
        for lost in scopes if step.kind != "exercise" else ():
            if runs:
                lost -= made
            else:
                lost |= made | _changed(code)
    return verdicts


def _python(step: Step) -> str:
    """A value without its format."""
    try:
        return ast.unparse(ast.parse(step.code))
    except SyntaxError:
        return step.code.rpartition(":")[0]


def _imports(code: ast.AST) -> Iterator[str]:
    for node in ast.walk(code):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from ((getattr(node, "module", "") or a.name).split(".")[0] for a in node.names)


def _globals(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in table.get_symbols() if symbol.is_global())
    for inner in table.get_children():
        yield from _globals(inner)


def _changed(code: ast.AST) -> set[str]:
    """Names whose values a step that cannot run may alter: `X[0] = ...`, `scores.append(...)`."""
    altered = [
        node.value if isinstance(node, ast.Expr) else node
        for node in ast.walk(code)
        if isinstance(node, ast.Expr) or isinstance(getattr(node, "ctx", None), ast.Store)
    ]
    roots = (ast.unparse(node).replace("[", ".").partition(".") for node in altered)
    return {name for name, dot, _ in roots if dot and name.isidentifier()}
