"""The Python that the browser loads: the core, the checker and the lessons' tables."""

import io
import json
import os
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .read.document import Document
from .release import vendor
from .release.bytecode import bytecode, pack, unzip
from .run.workers import environment


def sources(root: Path) -> dict[str, bytes]:
    build = root / "perceptron_course/site"
    paths = sorted(p for p in root.glob("perceptron_co*/**/*.py") if build not in p.parents)
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def check_syntax(root: Path) -> None:
    """The API page would report a syntax error as a missing name."""
    for name, source in sources(root).items():
        compile(source, name, "exec")


def exercises(pages: Iterable[Document]) -> dict[str, bytes]:
    """The file from which the shipped checker learns each lesson's exercises: see catalogue.py."""
    fields = ("name", "code", "inputs", "reference")
    lessons = []
    for page in pages:
        if starters := [step for step in page.steps if step.kind == "exercise"]:
            lessons.append([{field: getattr(step, field) for field in fields} for step in starters])
    return {"perceptron_course/exercises.json": json.dumps(lessons).encode()}


def archive(root: Path, exercises: dict[str, bytes]) -> bytes:
    """The tables are exported by a process of its own, which has the core as it is now."""
    files = sources(root)
    command = [sys.executable, "-m", "perceptron_course.site.tables"]
    with ThreadPoolExecutor() as pool:
        compiling = pool.submit(bytecode, vendor.pyodide_folder(root), files)
        tables = subprocess.check_output(command, env=os.environ | environment(root), cwd=root)
    return pack(compiling.result() | exercises | unzip([io.BytesIO(tables)]))
