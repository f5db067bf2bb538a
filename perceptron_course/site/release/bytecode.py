"""Pack Python code for the browser, with its bytecode. A start from source is mostly compiling.

The sources go too, so that tracebacks can quote them. Without Node, they go alone.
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
START_PYODIDE = """
const { loadPyodide } = await import(process.argv[1]);
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.mountNodeFS("/job", process.cwd());
python.runPython(python.FS.readFile("/job/in/script.py", { encoding: "utf8" }));
"""
# What the course loads. Any other module still works, and is compiled when it is imported.
IMPORTS = """
    numpy numpy.linalg numpy.ma numpy.random numpy.typing
    ast base64 contextvars copy csv dataclasses encodings.cp1252 encodings.cp437 encodings.utf_8_sig
    fractions html importlib.metadata json pickle pkgutil random statistics traceback zipfile
"""
# What serves only to test a package, to type-check against it or to compile C against it.
NOT_NEEDED = re.compile(r"/(tests|include|f2py|_examples)/|\.(pyi|pxd|a)$|_tests\.cpython|/RECORD$")
KEPT_VERSIONS = 30


@cache
def pack_libraries(pyodide: Path | None, numpy: Path) -> Path | None:
    """A folder with `numpy.zip.gz` and, if Node could compile it, `stdlib.zip.gz`."""

    def make(folder: Path, pyodide: Path | None) -> None:
        files = unzip(numpy.glob("*.whl"))
        if pyodide:
            compiled = _compile(pyodide, files, IMPORTS)
            # Tracebacks leave NumPy's frames out, so its bytecode can replace its source.
            for name, content in compiled["packages"].items():
                source = re.sub(r"__pycache__/([^.]+)\..*", r"\1.py", name)
                files[f"{source}c"] = content
                del files[source]
            library = unzip([pyodide / "python_stdlib.zip"]) | compiled["stdlib"]
            (folder / "stdlib.zip.gz").write_bytes(pack(library))
        (folder / "numpy.zip.gz").write_bytes(pack(files))

    inputs = (numpy.name, Path(__file__).read_bytes())
    return (
        pyodide and cached("bytecode", (inputs, _recipe(pyodide)), lambda to: make(to, pyodide))
    ) or cached("sources", inputs, lambda to: make(to, None))


@cache
def pack_wheels(pyodide: Path | None, wheels: Path) -> Path | None:
    """A folder with `packages.zip.gz`: all of these pure-Python wheels."""

    def make(folder: Path) -> None:
        files = unzip(wheels.glob("*.whl"))
        (folder / "packages.zip.gz").write_bytes(pack(files | bytecode(pyodide, files)))

    return cached("packed", (wheels.name, NOT_NEEDED.pattern, pyodide and _recipe(pyodide)), make)


def bytecode(pyodide: Path | None, files: Files) -> Files:
    """The bytecode of each Python file among `files`, by the path where Python looks for it."""
    if not pyodide:
        return {}

    def make(folder: Path) -> None:
        (folder / "bytecode.zip").write_bytes(as_zip(_compile(pyodide, files)["packages"]))

    if not (folder := cached("compiled", (sorted(files.items()), _recipe(pyodide)), make)):
        return {}
    keep_newest(folder, KEPT_VERSIONS)  # Each edit to the core makes another.
    return unzip([folder / "bytecode.zip"])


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
