"""The names that each step reads and assigns, and the rule that a name has one meaning."""

import ast
import symtable
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...runtime.values import split_format
from ..read.document import Step


class Names(NamedTuple):
    """The global names of one statement."""

    read: set[str]
    assigned: set[str]
    imported: set[str]


def parse(step: Step) -> ast.Module:
    """Code that does not parse counts as empty: running it reports the error."""
    code = split_format(step.code.strip())[0] if step.kind == "value" else step.code
    try:
        return ast.parse(code)
    except SyntaxError:
        return ast.parse("")


def statements(step: Step) -> Iterator[Names]:
    for statement in parse(step).body:
        try:
            symbols = list(_globals(symtable.symtable(ast.unparse(statement), "", "exec")))
        except SyntaxError:
            continue
        yield Names(
            {symbol.get_name() for symbol in symbols if symbol.is_referenced()},
            {symbol.get_name() for symbol in symbols if symbol.is_assigned()},
            {symbol.get_name() for symbol in symbols if symbol.is_imported()},
        )


def reused(steps: list[Step]) -> Iterator[tuple[int, str]]:
    """A line and a message for each name that could mislead a reader who edits a block.

    A name that passes from one block to another must be assigned by one block only. A solution
    may reuse names within its own box, and nothing outside the solutions may rely on it.
    """
    assigned_by: dict[str, list[Step]] = defaultdict(list)
    reported: set[str] = set()
    for step in (step for step in steps if step.kind not in ("exercise", "listing")):
        taken, assigned = _taken_and_assigned(step)
        for name in sorted((taken & assigned_by.keys()) - reported):
            if problem := _problem(name, step, assigned_by[name]):
                reported.add(name)
                yield step.line, problem
        for name in assigned:
            assigned_by[name].append(step)


def _problem(name: str, user: Step, sources: list[Step]) -> str:
    latest = sources[-1]
    if latest.solution and not user.solution:
        return (
            f"`{name}` comes from the solution at line {latest.line}, which a reader may not "
            "have opened. Assign it outside the solution, or rename it inside."
        )
    if len(sources) > 1 and not (user.solution and user.solution == latest.solution):
        lines = " and ".join(str(source.line) for source in sources)
        return f"`{name}` is used here, but the blocks at lines {lines} each assign it. Rename one."
    return ""


def _taken_and_assigned(step: Step) -> tuple[set[str], set[str]]:
    """The names that a step takes from other steps, and those that it assigns."""
    taken: set[str] = set()
    assigned: set[str] = set()
    imported: set[str] = set()
    for names in statements(step):
        assigned |= names.assigned
        imported |= names.imported
        taken |= names.read - assigned - imported
    return taken, assigned


def _globals(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in table.get_symbols() if symbol.is_global())
    for inner in table.get_children():
        yield from _globals(inner)
