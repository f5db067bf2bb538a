"""Hand each page's code to a fresh worker process, so that pages share no state."""

import json
import os
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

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


def run(steps: list[Step], root: Path) -> tuple[list[Result], set[Path]]:
    """Run the steps in `root`. Gives a result for each, and the files there that they opened.

    Raises:
        PageError: Or an `ExceptionGroup` of them, if the page has several errors.
    """
    worker = _start(root)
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
    results = [Result(**reply["result"]) for reply in replies]
    opened = {Path(os.path.normpath(root / path)) for path in page["opened"]}
    return results, {p for p in opened if p.is_relative_to(root) and "site-packages" not in p.parts}


def _failure(step: Step, cause: str) -> PageError:
    name = step.name or step.code.strip().partition("\n")[0][:50]
    return PageError(step.line, f"`{name}` failed.\n{cause}")


def _start(root: Path) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-u", "-X", "utf8", "-m", "perceptron_course.site.run.worker"],
        env=os.environ | environment(root) | {"MPLBACKEND": "agg", "PYTHONIOENCODING": "utf-8"},
        cwd=root,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )
