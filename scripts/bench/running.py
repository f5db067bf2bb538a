"""What a reader waits for once Python has loaded: runs, redraws and the playground."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from editing import write
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from perceptron_course.site.release import chromium
from support import Host

from .loading import TIME_A_RUN, built

# A lesson, a piece of its code, and two edits to take turns in its place.
REDRAWS = [
    ("learning-from-mistakes", 'gate("AND")', ['gate("OR")', 'gate("NAND")']),
    ("real-data", "loan_seed = 0", ["loan_seed = 1", "loan_seed = 2"]),
]
# An edit after which the data is no longer separable, and every run takes all its epochs.
SLOWEST_EDIT = ("real-data", '"bill_depth_mm"', '"bill_length_mm"')
LARGE_PLOT = """
from perceptron_core import plots
import numpy as np
cloud = np.random.default_rng(0).normal(size=(50_000, 2))
plots.boundary(run.model, cloud, cloud[:, 0] > 0)"""
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
# From the click until the figure below has been replaced and a frame has been drawn.
TIME_A_REDRAW = """async (block) => {
  const pictures = () => document.querySelector("figure.redrawn > .own svg");
  const [before, start] = [pictures(), performance.now()];
  block.querySelector("[data-action=run]").click();
  while (pictures() === before) await new Promise(requestAnimationFrame);
  const time = performance.now() - start;
  while (block.classList.contains("busy")) await new Promise((go) => setTimeout(go, 10));
  return time;
}"""
TIME_A_CHANGE = """async (name) => {
  const [input, start] = [document.getElementById("bench").elements[name], performance.now()];
  for (let frame = 0; frame < 60; frame++) {
    input.value = name === "step" ? frame * 50 : frame / 10 - 3;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise(requestAnimationFrame);
  }
  return 60_000 / (performance.now() - start);
}"""


def measure(site: Path | None = None) -> Iterator[tuple[str, str]]:
    with (
        built(site) as folder,
        Host(folder) as host,
        sync_playwright() as playwright,
        chromium.launch(playwright) as browser,
    ):
        yield from _redraws(browser, host.url)
        yield _catching_up(browser, host.url)
        yield from _interaction(browser, host.url)


def _redraws(browser: Browser, url: str) -> Iterator[tuple[str, str]]:
    for lesson, original, edits in REDRAWS:
        with browser.new_page() as page:
            block, code = _open_block(page, f"{url}lessons/{lesson}/", original)
            times = []
            for edit in edits * 6:
                write(block, code.replace(original, edit))
                times.append(block.evaluate(TIME_A_REDRAW))
        first, warm = times[0] / 1000, statistics.median(times[1:])
        yield f"Edit and redraw, {lesson}", f"{first:.1f} s at first, then {warm:.0f} ms"


def _catching_up(browser: Browser, url: str) -> tuple[str, str]:
    lesson, original, edit = SLOWEST_EDIT
    with browser.new_page() as page:
        block, code = _open_block(page, f"{url}lessons/{lesson}/", original)
        write(block, code.replace(original, edit))
        return f"All of {lesson} after a first edit", f"{block.evaluate(TIME_A_RUN) / 1000:.1f} s"


def _open_block(page: Page, url: str, text: str) -> tuple[Locator, str]:
    """The first block that has this text, and its code."""
    page.goto(url)
    step = page.locator("[data-runnable]", has_text=text).first.get_attribute("data-step")
    block = page.locator(f".block[data-step='{step}']")
    return block, block.locator("code").text_content() or ""


def _interaction(browser: Browser, url: str) -> Iterator[tuple[str, str]]:
    page = browser.new_page()
    lesson = f"{url}lessons/learning-from-mistakes/"
    block, code = _open_block(page, lesson, "run = train(X_and, y_and)")
    first, *later = (block.evaluate(TIME_A_RUN) for _ in range(12))
    yield "Run, AND", f"{first / 1000:.1f} s at first, then {statistics.median(later):.0f} ms"
    write(block, code + LARGE_PLOT)
    start = time.perf_counter()
    block.evaluate(TIME_A_RUN)
    block.locator("svg.plot").scroll_into_view_if_needed()
    page.evaluate(TWO_FRAMES)
    yield "Run, a plot of 50,000 points", f"{time.perf_counter() - start:.1f} s"
    page.goto(f"{url}playground/#v=1&data=ring&n=500")
    for what, name in (("scrubbing", "step"), ("retraining", "w1-slider")):
        yield (
            f"Playground, 500 points, {what}",
            f"{page.evaluate(TIME_A_CHANGE, name):.0f} frames/s",
        )
