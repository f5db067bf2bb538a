"""Hand each page's code to a fresh worker process, so that pages share no state."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from base64 import b64encode
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..read.document import PageError, Step
from .result import Result

SECONDS_PER_PAGE = 120
ENVIRONMENT = {
    "PYTHONOPTIMIZE": "",  # Any other value would switch every assertion off.
    "PYTHONDONTWRITEBYTECODE": "1",  # A new file under docs would set off a rebuild.
    "PYTHONHASHSEED": "0",
    "OPENBLAS_NUM_THREADS": "1",  # Pages run side by side already.
    "OMP_NUM_THREADS": "1",
}


def environment(root: Path) -> dict[str, str]:
    """Settings for a process that must import the core in `root`, not an installed one."""
    return ENVIRONMENT | {"PYTHONPATH": str(root)}


def run(steps: list[Step], root: Path, page: Path | None = None) -> tuple[list[Result], set[Path]]:
    """Give a result for each step, and the files of the project in `root` that they may have read.

    The steps run in a copy of the folder of `page`, so that what they write changes no source.

    Raises:
        PageError: Or an `ExceptionGroup` of them, if the page has several errors.
    """
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch).resolve()
        folder = page.parent if page else copy
        if page and folder.is_dir():  # A page that a plugin made may have no folder.
            shutil.copytree(folder, copy, ignore=shutil.ignore_patterns(".*"), dirs_exist_ok=True)
        replies, started_a_process = _replies(steps, _start(root, copy))
    results, read = [], set(folder.rglob("*") if started_a_process else ())  # It may open any.
    for step, reply in zip(steps, replies, strict=True):
        opened = sorted(map(Path, reply["opened"]))
        names = (path.relative_to(copy).as_posix() for path in opened if path.is_relative_to(copy))
        own = {name: folder / name for name in names if (folder / name).is_file()}
        if own and (step.kind == "exercise" or step.solves):
            raise _failure(step, f"An exercise gets no files, so it cannot open {min(own)}.")
        files = {name: b64encode(path.read_bytes()).decode() for name, path in own.items()}
        results.append(Result(**reply["result"] | {"files": files}))
        read.update(own.values(), (path for path in opened if path.is_relative_to(root)))
    return results, {path for path in read if "site-packages" not in path.parts}


def _replies(steps: list[Step], worker: subprocess.Popen[str]) -> tuple[list[dict[str, Any]], bool]:
    """The worker's reply for each step, and whether a step started a process."""
    try:
        request = json.dumps([asdict(step) for step in steps])
        lines, noise = worker.communicate(request, timeout=SECONDS_PER_PAGE)
        ending = f"Python exited here, with status {worker.returncode}.\n{noise}"
    except subprocess.TimeoutExpired:
        worker.kill()
        lines, _ = worker.communicate()
        ending = f"Still running after {SECONDS_PER_PAGE} seconds."
    replies = [json.loads(line) for line in lines.splitlines()]
    page = replies.pop() if len(replies) > len(steps) else {}
    errors = [
        _failure(step, reply["error"])
        for step, reply in zip(steps, replies, strict=False)
        if "error" in reply
    ]
    if not page:
        errors.append(_failure(steps[min(len(replies), len(steps) - 1)], ending))
    errors += [PageError(line, problem) for line, problem in page.get("reused", [])]
    if errors:
        raise errors[0] if len(errors) == 1 else ExceptionGroup("The page has errors.", errors)
    return replies, page["started a process"]


def _failure(step: Step, cause: str) -> PageError:
    name = step.name or step.code.strip().partition("\n")[0][:50]
    return PageError(step.line, f"`{name}` failed.\n{cause}")


def _start(root: Path, folder: Path) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-u", "-X", "utf8", "-m", "perceptron_course.site.run.worker"],
        env=os.environ | environment(root) | {"MPLBACKEND": "agg", "PYTHONIOENCODING": "utf-8"},
        cwd=folder,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )
