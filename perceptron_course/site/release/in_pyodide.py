"""Make bytecode. This script runs inside Pyodide, since bytecode suits one version of Python only.

/job/in/packages holds Python packages. /job/in/imports.txt, if it is there, names modules: then
only those that they load are compiled, the standard library's included. Output goes to /job/out.
"""

import importlib
import py_compile
import site
import sys
import zipfile
from importlib.util import cache_from_source
from pathlib import Path

PACKAGES, IMPORTS, OUT = Path("/job/in/packages"), Path("/job/in/imports.txt"), Path("/job/out")


def compile_file(source: Path | str, target: Path, shown_as: str) -> None:
    # The bytecode carries no date, and Python uses it without reading the source.
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(source), str(target), shown_as, invalidation_mode=mode)


def loaded_files() -> list[str]:
    sys.path.append(str(PACKAGES))
    for name in IMPORTS.read_text().split():
        importlib.import_module(name)
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    return sorted({spec.origin for spec in specs if spec and str(spec.origin).endswith(".py")})


def main() -> None:
    sys.dont_write_bytecode = True
    files = loaded_files() if IMPORTS.exists() else sorted(map(str, PACKAGES.rglob("*.py")))
    library = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(library) as archive:
        for file in files:
            if file.startswith(library):
                name = file.removeprefix(f"{library}/")
                compile_file(archive.extract(name, "/tmp"), OUT / "stdlib" / f"{name}c", file)
            else:
                name = file.removeprefix(f"{PACKAGES}/")
                # The core keeps its source, for `inspect.getsource`. Python then looks for its
                # bytecode in __pycache__.
                is_core = name.startswith("perceptron_core/")
                target = OUT / "packages" / (cache_from_source(name) if is_core else f"{name}c")
                compile_file(file, target, f"{site.getsitepackages()[0]}/{name}")


if __name__ == "__main__":
    main()
