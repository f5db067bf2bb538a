"""What can be read from the text of an answer, without running it."""

import ast
from functools import lru_cache

IMPORTS = (ast.Import, ast.ImportFrom)
DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


def is_untouched(source: str, starter: str) -> bool:
    """Whether the code is still the starter, apart from what an editor or a formatter changes.

    The lines that try out an unwritten function may be missing, as they are in a notebook.
    """
    theirs, ours = _parsed(source), _parsed(starter)
    versions = [ours.body, _parsed(split_off_trial(starter)[0]).body]
    try:
        if not ours.body or _without_imports(theirs.body) not in map(_without_imports, versions):
            return False
    except RecursionError:
        return False
    needed = _imports(theirs).keys() & needed_imports(theirs)
    return all(_imports(theirs)[name] == _imports(ours).get(name) for name in needed)


def split_off_trial(starter: str) -> tuple[str, str]:
    """The code, and the lines that try out an unwritten function. Those would stop "Run All"."""
    ends = [s.end_lineno for s in _parsed(starter).body if isinstance(s, DEFINITIONS)]
    if not ends or "NotImplementedError" not in starter:
        return starter, ""
    lines = starter.split("\n")
    return "\n".join(lines[: ends[-1]]), "\n".join(lines[ends[-1] :]).strip()


def packages_in(code: ast.AST) -> set[str]:
    """The packages that the code imports, anywhere in it."""
    imports = (node for node in ast.walk(code) if isinstance(node, IMPORTS))
    return {(getattr(i, "module", "") or a.name).split(".")[0] for i in imports for a in i.names}


@lru_cache(maxsize=64)
def names_in(source: str) -> tuple[set[str], set[str]]:
    """The names that the code mentions, and the functions and classes that it defines."""
    module, defined = _parsed(source), set()
    for statement in module.body:
        match statement:
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Assign([ast.Name(name)], ast.Lambda())
            ):
                defined.add(name)
    return {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}, defined


def needed_imports(module: ast.Module) -> set[str]:
    """The names that the code reads but never assigns, so that only an import can give them."""
    read, assigned = set(), set()
    for node in ast.walk(module):
        match node:
            case ast.Name(name, ast.Load()):
                read.add(name)
            case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name):
                assigned.add(name)
    return read - assigned


def imported_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _imports(module: ast.Module) -> dict[str, tuple[str, str]]:
    """Where each imported name comes from. Every answer has `np`."""
    return {"np": ("", "numpy")} | {
        imported_name(alias): (getattr(statement, "module", ""), alias.name)
        for statement in module.body
        if isinstance(statement, IMPORTS)
        for alias in statement.names
    }


def _without_imports(statements: list[ast.stmt]) -> list[str]:
    return [ast.dump(statement) for statement in statements if not isinstance(statement, IMPORTS)]


def _parsed(source: str) -> ast.Module:
    """Code that Python cannot parse counts as empty here. Running it reports the error."""
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])
