"""Fetch the pinned browser libraries once, with npm and pip, and list the files the site hosts."""

import hashlib
import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from .. import ROOT
from .edition import SHARED

NUMPY = "numpy==2.6.0"
NUMPY_TARGET = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
CDN = "https://cdn.jsdelivr.net/npm"
FONT, FONT_FILE = "@fontsource/stix-two-math", "files/stix-two-math-latin-400-normal.woff2"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
# Libraries that ship as whole files. Pages find each by its file name.
BUNDLES = {
    "d3": ["dist/d3.min.js"],
    "@observablehq/plot": ["dist/plot.umd.min.js"],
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
log = logging.getLogger("mkdocs.course")


@dataclass
class Libraries:
    """`files` maps a path in the site to its source; the addresses are paths or CDN URLs."""

    files: dict[str, Path] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)
    editor: dict[str, str] = field(default_factory=dict)
    bundles: dict[str, str] = field(default_factory=dict)
    pyodide: str = ""
    numpy: str = ""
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
        is_shared = publishing and path.startswith(("pyodide-", "numpy-"))
        place = f"{SHARED if is_shared else 'assets/vendor'}/{path}"
        if source.is_file():
            found.files[place] = source
        else:
            found.missing.append(path)
        return f"../{place}" if is_shared else place

    for name in pins:
        if name in BUNDLES:
            found.bundles |= {Path(file).name: address(name, file) for file in BUNDLES[name]}
        elif name not in ("pyodide", FONT):
            found.editor[name] = address(name, ENTRY_POINTS.get(name, "dist/index.js"))
        if packages and (packages / name / "LICENSE").exists():
            address(name, "LICENSE")
    found.pyodide, *_ = [address("pyodide", file) for file in PYODIDE_FILES]
    font = packages and _math_font(packages / FONT / FONT_FILE)
    found.font = host("math.woff2", font / "math.woff2") if font else address(FONT, FONT_FILE)
    if not font:
        found.missing.append("the npm packages in package.json")
    if (folder := _numpy()) and (wheel := next(folder.glob("*.whl"), None)):
        found.numpy = host(wheel.name, wheel)
    else:
        found.missing.append(f"{NUMPY} for the browser")
    return found


def pinned(group: str, root: Path = ROOT) -> dict[str, str]:
    return json.loads((root / "package.json").read_text("utf-8-sig"))[group]


def dev_tool(name: str) -> Path | None:
    """The folder of a package that only the tests or the benchmark use."""
    packages = npm_packages(((name, pinned("devDependencies")[name]),))
    return packages and packages / name


@cache
def npm_packages(pins: tuple[tuple[str, str], ...]) -> Path | None:
    """A `node_modules` folder with exactly these versions, or None if it cannot be had."""

    def install(folder: Path) -> None:
        (folder / "package.json").write_text(json.dumps({"dependencies": dict(pins)}))
        quiet = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"]
        impatient = ["--fetch-retries=0", "--fetch-timeout=60000"]
        _call([shutil.which("npm") or "npm", "install", *quiet, *impatient], folder)

    folder = _once("npm", pins, install)
    return folder and folder / "node_modules"


@cache
def _numpy() -> Path | None:
    options = ["--no-deps", "--only-binary=:all:", "--retries=0", "--timeout=20", *NUMPY_TARGET]
    command = [sys.executable, "-m", "pip", "download", *options, NUMPY]
    return _once("numpy", (NUMPY, NUMPY_TARGET), lambda folder: _call(command, folder))


def _math_font(full: Path) -> Path | None:
    def subset(folder: Path) -> None:
        text = MATH_SYMBOLS + "".join(chr(code) for span in MATH_RANGES for code in span)
        options = [f"--text={text}", "--layout-features=ssty,dtls,flac", "--flavor=woff2"]
        command = [sys.executable, "-m", "fontTools.subset", str(full), "--output-file=math.woff2"]
        _call([*command, *options, "--no-hinting"], folder)

    return _once("font", (str(full), MATH_SYMBOLS, MATH_RANGES), subset)


def _call(command: list[str], folder: Path) -> None:
    subprocess.run(
        command, cwd=folder, check=True, capture_output=True, errors="replace", timeout=300
    )


def _once(name: str, pins: object, make: Callable[[Path], None]) -> Path | None:
    """The cached folder for these pins. It appears whole or not at all."""
    store = Path(os.environ.get("COURSE_CACHE") or user_cache_path("perceptron-course")).resolve()
    folder = store / f"{name}-{hashlib.sha256(repr(pins).encode()).hexdigest()[:12]}"
    if not folder.exists():
        log.info(f"Fetching browser libraries, once: {name}")
        try:
            store.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=store) as scratch:
                (work := Path(scratch, "work")).mkdir()
                make(work)
                work.rename(folder)
        except (OSError, subprocess.SubprocessError) as error:
            cause = getattr(error, "stderr", None) or error
            log.info(f"Could not fetch {name}. The lessons still build. The cause:\n{cause}")
    return folder if folder.exists() else None
