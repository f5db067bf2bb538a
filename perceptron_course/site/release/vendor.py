"""Fetch the pinned browser libraries once, with npm and pip, and list the files the site hosts."""

import json
import shutil
import sys
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from . import bytecode, licences
from .disk_cache import cached, call
from .edition import SHARED

# For the scripts and the tests. The plugin passes the folder of mkdocs.yml, which may be a copy.
ROOT = Path(__file__).parents[3]
NUMPY = "numpy==2.6.0"
EXCEL = ("openpyxl==3.1.5", "et_xmlfile==2.0.0")
BROWSER = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
CDN = "https://cdn.jsdelivr.net/npm"
FONT, FONT_FILE = "@fontsource/stix-two-math", "files/stix-two-math-latin-400-normal.woff2"
# Pyodide's files, by the names that docs/assets/shared/python/boot.js knows them by.
PYODIDE_FILES = {
    "loader": "pyodide.mjs",
    "glue": "pyodide.asm.mjs",
    "wasm": "pyodide.asm.wasm",
    "lock": "pyodide-lock.json",
    "stdlib": "python_stdlib.zip",
}
PYTHON_PREFIXES = ("pyodide-", "numpy-", "stdlib-", "rest-", "excel-")
# Libraries that ship as whole files. Pages find each by its file name.
BUNDLES = {
    "reveal.js": ["dist/reveal.js", "dist/reveal.css", "dist/plugin/notes.js"],
}
# Editor modules that are not at dist/index.js.
ENTRY_POINTS = {
    "@marijn/find-cluster-break": "src/index.js",
    "crelt": "index.js",
    "style-mod": "src/style-mod.js",
    "w3c-keyname": "index.js",
}
# The full font is 400 KB. A symbol that is not here comes from the reader's own fonts.
MATH_SYMBOLS = "±·×÷¯ˆ̂̃̄‖…′⁡⁢ℎℝ←→⇒⇔∂∈∑−∗√∞∣∥≈≠≤≥⊤⋅⋯⟨⟩ΔΣ𝛼𝛾𝛿𝜂𝜃𝜎𝜕𝟎"
MATH_RANGES = (range(0x20, 0x7F), range(0x1D400, 0x1D468))


@dataclass
class Libraries:
    """`files` maps a path in the site to its source; the addresses are paths or CDN URLs."""

    files: dict[str, Path] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)
    editor: dict[str, str] = field(default_factory=dict)
    bundles: dict[str, str] = field(default_factory=dict)
    python: dict[str, str] = field(default_factory=dict)
    licences: str = ""
    font: str = ""


def libraries(root: Path = ROOT, publishing: bool = False) -> Libraries:
    """When publishing, Python goes in the folder that `make publish` moves beside the versions."""
    pins = pinned("dependencies", root)
    packages, found = npm_packages(tuple(pins.items())), Libraries()

    def address(name: str, file: str) -> str:
        if not packages:
            return f"{CDN}/{name}@{pins[name]}/{file}"
        return host(f"{name.lstrip('@')}-{pins[name]}/{file}", packages / name / file)

    def host(path: str, source: Path) -> str:
        is_shared = publishing and path.startswith(PYTHON_PREFIXES)
        place = f"{SHARED if is_shared else 'assets/vendor'}/{path}"
        if source.is_file():
            found.files[place] = source
        else:
            found.missing.append(path)
        return f"../{place}" if is_shared else place

    for name in pins:
        if name in BUNDLES:
            found.bundles |= {Path(file).name: address(name, file) for file in BUNDLES[name]}
        elif name not in ("pyodide", FONT, licences.TEXTS):
            found.editor[name] = address(name, ENTRY_POINTS.get(name, "dist/index.js"))
    font = packages and _math_font(packages / FONT / FONT_FILE)
    found.font = host("math.woff2", font / "math.woff2") if font else address(FONT, FONT_FILE)
    if not font:
        found.missing.append("the npm packages in package.json")

    # A packed file's name has the hash of its inputs, since published versions share one folder.
    def host_packed(folder: Path | None) -> None:
        for file in sorted(folder.iterdir()) if folder else ():
            name, _, ending = file.name.partition(".")
            digest = file.parent.name.rpartition("-")[2]
            found.python[name] = host(f"{name}-{digest}.{ending}", file)

    found.python = {"numpy": "", "excel": ""}
    pyodide, numpy, excel = pyodide_folder(root), wheels("numpy", NUMPY), wheels("excel", *EXCEL)
    host_packed(numpy and bytecode.pack_libraries(pyodide, numpy))
    host_packed(excel and bytecode.pack_excel(pyodide, excel))
    for name, needs in {"numpy": NUMPY, "excel": EXCEL[0]}.items():
        if not found.python[name]:
            found.missing.append(f"{needs} for the browser")
    for name, original in PYODIDE_FILES.items():
        if name not in found.python:
            found.python[name] = address("pyodide", original)
    if notices := _notices(packages, [folder for folder in (numpy, excel) if folder]):
        found.licences = host("licences.txt", notices / "licences.txt")
    return found


def pyodide_folder(root: Path = ROOT) -> Path | None:
    packages = npm_packages(tuple(pinned("dependencies", root).items()))
    return packages and packages / "pyodide"


def pinned(group: str, root: Path = ROOT) -> dict[str, str]:
    return json.loads((root / "package.json").read_text("utf-8-sig"))[group]


@cache
def npm_packages(pins: tuple[tuple[str, str], ...]) -> Path | None:
    """A `node_modules` folder with exactly these versions, or None if it cannot be had."""

    def install(folder: Path) -> None:
        (folder / "package.json").write_text(json.dumps({"dependencies": dict(pins)}))
        quiet = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"]
        impatient = ["--fetch-retries=0", "--fetch-timeout=60000"]
        call([shutil.which("npm") or "npm", "install", *quiet, *impatient], folder)

    folder = cached("npm", pins, install)
    return folder and folder / "node_modules"


@cache
def wheels(name: str, *requirements: str) -> Path | None:
    """A folder with the browser's wheel for each requirement."""
    options = ["--no-deps", "--only-binary=:all:", "--retries=0", "--timeout=20", *BROWSER]
    command = [sys.executable, "-m", "pip", "download", *options, *requirements]
    return cached(name, (*requirements, BROWSER), lambda folder: call(command, folder))


def _notices(packages: Path | None, folders: list[Path]) -> Path | None:
    files = [wheel for folder in folders for wheel in sorted(folder.glob("*.whl"))]

    def write(folder: Path) -> None:
        # A byte order mark tells the browser the encoding, where the host does not.
        (folder / "licences.txt").write_text(licences.notices(packages, files), "utf-8-sig")

    inputs = (packages, files, Path(licences.__file__).read_bytes())
    return cached("licences", inputs, write) if packages or files else None


def _math_font(full: Path) -> Path | None:
    def subset(folder: Path) -> None:
        text = MATH_SYMBOLS + "".join(chr(code) for span in MATH_RANGES for code in span)
        options = [f"--text={text}", "--layout-features=ssty,dtls,flac", "--flavor=woff2"]
        command = [sys.executable, "-m", "fontTools.subset", str(full), "--output-file=math.woff2"]
        call([*command, *options, "--no-hinting"], folder)

    return cached("font", (str(full), MATH_SYMBOLS, MATH_RANGES), subset)
