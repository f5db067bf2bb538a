"""Imports point one way: nothing that a student runs depends on the build."""

import ast
from importlib.util import resolve_name

import pytest

from support import ROOT

PACKAGE = ROOT / "perceptron_course"
MAY_IMPORT = {
    "runtime": set(),
    "checker": {"runtime", "paths"},
    "work": {"runtime", "checker"},
    "marking": {"runtime", "checker", "work"},
}


def imported_by(path):
    """Imports inside functions count too."""
    package = ".".join(path.parent.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_a_folder_imports_only_those_below_it(folder):
    names = [name for path in (PACKAGE / folder).rglob("*.py") for name in imported_by(path)]
    ours = {name.split(".")[1] for name in names if name.startswith("perceptron_course.")}
    assert folder in ours and ours - {folder} <= MAY_IMPORT[folder]
