"""Pack Python code for the browser as bytecode, since a start from source is mostly compiling.

Without Node, the source goes in its place.
"""

import gzip
import io
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from .disk_cache import cached, call, keep_newest

Files = dict[str, bytes]

SCRIPT = Path(__file__).with_name("in_pyodide.py")
ON_DEMAND = Path(__file__).with_name("on_demand.py")
STAND_IN = b"__import__('_on_demand').run(%a, globals())"
START_PYODIDE = """
const { loadPyodide } = await import(process.argv[1]);
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.mountNodeFS("/job", process.cwd());
python.runPython(python.FS.readFile("/job/in/script.py", { encoding: "utf8" }));
"""
# What the course loads. Any other module is downloaded when it is imported: see on_demand.py.
IMPORTS = """
    numpy numpy.linalg numpy.ma numpy.random numpy.typing
    ast base64 contextvars copy csv dataclasses difflib encodings.cp1252 encodings.cp437
    encodings.utf_8_sig fractions hashlib html importlib.metadata json pickle pkgutil random
    statistics traceback zipfile _ast_unparse
"""
# What serves only to test a package, to type-check against it or to compile C against it.
NOT_NEEDED = re.compile(r"/(tests|include|f2py|_examples)/|\.(pyi|pxd|a)$|_tests\.cpython|/RECORD$")
KEPT_VERSIONS = 30


@cache
def pack_libraries(pyodide: Path | None, numpy: Path) -> Path | None:
    """A folder with `numpy.zip.gz` and, if Node could compile, `stdlib.zip.gz` and `rest.zip`."""

    def make(folder: Path, pyodide: Path | None) -> None:
        files = unzip(numpy.glob("*.whl"))
        if pyodide:
            compiled = _compile(pyodide, files, IMPORTS)
            files = _replace_sources(files, compiled["packages"])
            library = _replace_sources(unzip([pyodide / "python_stdlib.zip"]), compiled["stdlib"])
            (folder / "rest.zip").write_bytes(as_zip(_set_aside(files) | _set_aside(library)))
            library["_on_demand.py"] = ON_DEMAND.read_bytes()
            (folder / "stdlib.zip.gz").write_bytes(pack(library))
        (folder / "numpy.zip.gz").write_bytes(pack(files))

    inputs = (numpy.name, Path(__file__).read_bytes(), ON_DEMAND.read_bytes())
    return (
        pyodide and cached("bytecode", (inputs, _recipe(pyodide)), lambda to: make(to, pyodide))
    ) or cached("sources", inputs, lambda to: make(to, None))


@cache
def pack_excel(pyodide: Path | None, wheels: Path) -> Path | None:
    """A folder with `excel.zip.gz`, made of these pure-Python wheels."""

    def make(folder: Path) -> None:
        files = unzip(wheels.glob("*.whl"))
        (folder / "excel.zip.gz").write_bytes(pack(bytecode(pyodide, files)))

    inputs = (wheels.name, Path(__file__).read_bytes(), pyodide and _recipe(pyodide))
    return cached("packed", inputs, make)


def bytecode(pyodide: Path | None, files: Files) -> Files:
    """The same files, with each module compiled."""
    if not pyodide:
        return files

    def make(folder: Path) -> None:
        (folder / "bytecode.zip").write_bytes(as_zip(_compile(pyodide, files)["packages"]))

    if not (folder := cached("compiled", (sorted(files.items()), _recipe(pyodide)), make)):
        return files
    keep_newest(folder, KEPT_VERSIONS)  # Each edit to the core makes another.
    return _replace_sources(files, unzip([folder / "bytecode.zip"]))


def unzip(archives: Iterable[Path | io.BytesIO]) -> Files:
    files: Files = {}
    for path in archives:
        with zipfile.ZipFile(path) as archive:
            names = (name for name in archive.namelist() if not NOT_NEEDED.search(name))
            files |= {name: archive.read(name) for name in names if not name.endswith("/")}
    return files


def as_zip(files: Files, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    """Sorted and undated, so that the same files always give the same bytes."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()


def pack(files: Files) -> bytes:
    """A zip that is compressed as a whole: it is smaller, and the browser can decompress it."""
    return gzip.compress(as_zip(files, zipfile.ZIP_STORED), 6, mtime=0)


def _replace_sources(files: Files, compiled: Files) -> Files:
    return {name: files[name] for name in files if f"{name}c" not in compiled} | compiled


def _set_aside(files: Files) -> Files:
    """Take out the modules that were not compiled, and leave a stand-in for each."""
    sources = {name: files[name] for name in files if name.endswith(".py")}
    files |= {name: STAND_IN % name for name in sources}
    return sources


def _recipe(pyodide: Path) -> tuple[bytes, ...]:
    """What bytecode depends on, besides its source."""
    return (pyodide / "package.json").read_bytes(), SCRIPT.read_bytes()


def _compile(pyodide: Path, packages: Files, imports: str = "") -> dict[str, Files]:
    """Run in_pyodide.py. Its results are under "packages" and "stdlib"."""
    given = {f"packages/{name}": content for name, content in packages.items()}
    given["script.py"] = SCRIPT.read_bytes()
    if imports:
        given["imports.txt"] = imports.encode()
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in given.items():
            (path := Path(scratch, "in", name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        node = [shutil.which("node") or "node", "--input-type=module", "--eval", START_PYODIDE]
        call([*node, (pyodide / "pyodide.mjs").as_uri()], Path(scratch))
        return {
            part.name: {p.relative_to(part).as_posix(): p.read_bytes() for p in part.rglob("*.pyc")}
            for part in Path(scratch, "out").iterdir()
        }
