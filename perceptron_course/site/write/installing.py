"""The first code cell of a downloaded notebook, which installs the course."""

import ast
import base64
import posixpath
import sys
from collections.abc import Iterator
from functools import cache
from importlib.metadata import packages_distributions

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from packaging.requirements import Requirement

from ...checker.source import packages_in
from ...runtime.running import OUR_PACKAGES
from ..release.wheel import Wheel

# Colab folds a cell by the first key and shows its `@title`. Jupyter folds it by the second.
FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}}
CELL = """\
# @title Run this cell first: it installs the code that this notebook uses.
import importlib.metadata, importlib.util, site, sys
{find_wheel}
# An installation of the whole course, as in a clone, keeps its own code.
if not importlib.metadata.entry_points(group="mkdocs.plugins", name="course"):
    if not importlib.util.find_spec("pip"):  # As in an environment made by uv.
        !"{{sys.executable}}" -m ensurepip
    %pip install {quiet} --find-links "{{wheel}}" {requirements}
    if site.ENABLE_USER_SITE:  # On a shared server, pip installs into your own folder.
        sys.path.insert(0, site.getusersitepackages())
    importlib.invalidate_caches()"""
ON_THE_SITE = '\nwheel = "{url}"\n'
IN_THE_NOTEBOOK = """\
import base64, pathlib, re, tempfile

# The code is stored in this notebook's own file. On Colab, upload that to the Files pane too.
wheel = pathlib.Path(tempfile.mkdtemp(), "{name}")
for notebook in pathlib.Path().glob("*.ipynb"):
    for data in re.findall(rb'"{label}": *"(.+?)"', notebook.read_bytes()):
        wheel.write_bytes(base64.b64decode(data))
"""
FILES = """\
# @title Run this cell too: it saves the lesson's files beside this notebook.
import base64, pathlib

for name, data in {files!r}.items():
    file, data = pathlib.Path(name), base64.b64decode(data)
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    elif file.read_bytes() != data:
        print(f"Your {{name}} was kept. To use the lesson's, rename yours and run this again.")"""
QUIET = "--quiet --disable-pip-version-check --no-warn-script-location"


def cell(wheel: Wheel, libraries: list[str]) -> NotebookNode:
    if wheel.url:
        find_wheel, metadata = ON_THE_SITE.format(url=wheel.url), FOLDED
    else:
        label = "wheel-" + wheel.requirement.rpartition("+")[2]
        find_wheel = IN_THE_NOTEBOOK.format(name=posixpath.basename(wheel.path), label=label)
        metadata = FOLDED | {label: base64.b64encode(wheel.data).decode()}
    requirements = " ".join(f'"{each}"' for each in [wheel.requirement, *libraries])
    code = CELL.format(find_wheel=find_wheel, quiet=QUIET, requirements=requirements)
    return new_code_cell(code, metadata=metadata)


def libraries(wheel: Wheel, blocks: list[str]) -> list[str]:
    """The requirements of this code. Matplotlib is always one, since it paints the core's plots."""
    ranges = {Requirement(line).name: line for line in wheel.libraries}
    names = {"matplotlib", *(name for code in blocks for name in _distributions(code))}
    return [ranges.get(name, name) for name in sorted(names)]


def _distributions(code: str) -> Iterator[str]:
    """Those that the code imports, and those that hold the real tables that it names."""
    from perceptron_core.real import PACKAGES  # Late, since an author's edit can break the core.

    for node in ast.walk(module := ast.parse(code)):
        if isinstance(node, ast.Constant) and node.value in PACKAGES:
            yield PACKAGES[str(node.value)]
    for package in packages_in(module) - OUR_PACKAGES - sys.stdlib_module_names:
        yield from _installed().get(package, [])


@cache
def _installed() -> dict[str, list[str]]:
    return dict(packages_distributions())
