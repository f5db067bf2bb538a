"""Write an editable copy of the course into a folder, and serve it."""

import argparse
import importlib.util
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from .paths import PACKAGE, SOURCES

SIGNS_OF_A_COPY = ("mkdocs.yml", "docs", "perceptron_core", "perceptron_course")
FOLDER_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


def shipped() -> list[Path]:
    """The files and folders of a copy, as pyproject.toml lists them for the wheel."""
    settings = tomllib.loads((SOURCES / "pyproject.toml").read_text("utf-8-sig"))
    wheel = settings["tool"]["hatch"]["build"]["targets"]["wheel"]
    packages = [PACKAGE.parent / name for name in wheel["packages"]]
    return packages + [SOURCES / name for name in wheel["force-include"]]


def write_copy(folder: Path) -> None:
    """Assemble the copy aside, then move it in, so that a failed copy leaves no half a course."""
    entries = shipped()
    folder.mkdir(parents=True, exist_ok=True)
    skip = shutil.ignore_patterns("__pycache__", ".ipynb_checkpoints", "sources")
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        for entry in entries:
            if entry.is_dir():
                shutil.copytree(entry, Path(scratch, entry.name), ignore=skip)
            else:
                shutil.copyfile(entry, Path(scratch, entry.name))
        for entry in entries:
            Path(scratch, entry.name).rename(folder / entry.name)


def main() -> int:
    parser = argparse.ArgumentParser(prog="perceptron-course", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR", help="new, empty or an earlier copy")
    parser.add_argument("--no-serve", action="store_true", help="only write the copy")
    parser.add_argument("--port", type=int, default=8000, help="where to serve (default: 8000)")
    arguments = parser.parse_args()
    folder = arguments.folder.expanduser()

    try:
        if all((folder / sign).exists() for sign in SIGNS_OF_A_COPY):
            print(f"{folder} already holds the course. Your edits are kept.", flush=True)
        elif folder.exists() and {entry.name for entry in folder.iterdir()} - FOLDER_LITTER:
            parser.error(f"{folder} is not empty and is not a copy of the course: name a new one.")
        elif not (SOURCES / "docs").is_dir():
            parser.error("a notebook's wheel has no lessons. Install the course's repository.")
        elif any(folder.resolve().is_relative_to(entry) for entry in shipped()):
            parser.error(f"{folder} is inside what would be copied: name a folder elsewhere.")
        else:
            write_copy(folder)
            print(f"Wrote the course to {folder}. The lessons are in docs/lessons.", flush=True)
    except OSError as error:
        parser.error(f"cannot use {folder} as a folder for the course: {error}")
    if arguments.no_serve:
        return 0
    if not importlib.util.find_spec("mkdocs"):
        parser.error(f'serving needs the site extra. In {folder}, run: pip install ".[site]"')
    try:
        serve = ["mkdocs", "serve", "--dev-addr", f"127.0.0.1:{arguments.port}"]
        return subprocess.call([sys.executable, "-m", *serve], cwd=folder)
    except KeyboardInterrupt:
        return 0
