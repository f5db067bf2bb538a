"""How long Check takes on every exercise, once Python has started."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from editing import write
from playwright.sync_api import Locator, sync_playwright

from perceptron_course.command import write_copy
from perceptron_course.site.release import chromium
from support import LESSONS, Host, blocks, build

TIME_A_CHECK = """async (task) => {
  const start = performance.now();
  task.querySelector("[data-action=check]").click();
  while (!task.querySelector("[data-result]")) await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def measure() -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as scratch:
        write_copy(copy := Path(scratch))
        build(copy).check_returncode()
        yield from check_every_exercise(copy / "site")


def check_every_exercise(site: Path) -> Iterator[tuple[str, str]]:
    times: dict[str, dict[str, float]] = {"starter": {}, "solution": {}}
    with (
        sync_playwright() as playwright,
        Host(site) as host,
        chromium.launch(playwright) as browser,
    ):
        for lesson in LESSONS:
            with browser.new_page() as page:
                page.goto(f"{host.url}lessons/{lesson}/")
                solutions = {step.solves: step.code for step in blocks(lesson) if step.solves}
                for name, code in solutions.items():
                    task = page.locator(f"#exercise-{name}")
                    times["starter"][name] = _check(task)
                    write(task, code)
                    times["solution"][name] = _check(task)
    for answer, waits in times.items():
        slowest, median = max(waits, key=waits.__getitem__), statistics.median(waits.values())
        yield (
            f"Check the {answer}s of {len(waits)} exercises",
            f"median {median:.0f} ms, at most {waits[slowest]:.0f} ms ({slowest})",
        )


def _check(task: Locator) -> float:
    """The median of three leaves out the one that starts Python."""
    return float(statistics.median(task.evaluate(TIME_A_CHECK) for _ in range(3)))
