"""What a reader waits for: page weight, Lighthouse, the Run button and the playground."""

import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from editing import write
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from perceptron_course.command import write_copy
from perceptron_course.site.release import chromium, vendor
from support import Host, build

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
TIME_A_RUN = """async (block) => {
  const start = performance.now();
  block.querySelector("[data-action=run]").click();
  await new Promise((done) => {
    const look = () => block.classList.contains("busy") || done();
    new MutationObserver(look).observe(block, { attributes: true });
  });
  return performance.now() - start;
}"""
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
# Pyodide as its own documentation starts it, in a worker as ours is.
STOCK_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide();
await python.loadPackage(new URL("WHEEL", import.meta.url).href);
postMessage(python.runPython("import numpy; numpy.__version__"));"""
TIME_STOCK = """async () => {
  const start = performance.now();
  const worker = new Worker("worker.js", { type: "module" });
  await new Promise((done) => (worker.onmessage = done));
  return performance.now() - start;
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


def measure() -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        write_copy(copy := Path(scratch))
        build(copy).check_returncode()
        with Host(copy / "site") as host:
            with chromium.launch(playwright) as browser:
                for lesson in sorted(path.stem for path in copy.glob("docs/lessons/*.md")):
                    host.sent.clear()
                    with browser.new_page() as page:
                        page.goto(f"{host.url}lessons/{lesson}/", wait_until="networkidle")
                    yield f"First load of {lesson}", f"{sum(host.sent.values()) / 1000:.0f} KB"
                yield from first_runs(browser, host)
                yield from _redraws(browser, host.url)
                yield _catching_up(browser, host.url)
                yield from _interaction(browser, host.url)
            for lesson in ("fundamentals", "learning-from-mistakes"):
                scores = _lighthouse(f"{host.url}lessons/{lesson}/", chromium.locate(playwright))
                yield f"Lighthouse, {lesson}", scores


def first_runs(browser: Browser, host: Host, rounds: int = 5) -> Iterator[tuple[str, str]]:
    """Ours and stock Pyodide take turns, each time with an empty cache."""
    ours, stock, later = [], [], []
    with tempfile.TemporaryDirectory() as scratch, Host(_stock_site(Path(scratch))) as stock_host:
        for _ in range(1 + rounds):  # In the first round, the hosts compress their files.
            with browser.new_page() as page:
                page.goto(stock_host.url)
                stock.append(page.evaluate(TIME_STOCK))
            with browser.new_page() as page:
                page.goto(f"{host.url}lessons/learning-from-mistakes/", wait_until="networkidle")
                host.sent.clear()
                ours.append(page.locator("[data-runnable]").first.evaluate(TIME_A_RUN))
                sizes = [sum(each.sent.values()) / 1e6 for each in (host, stock_host)]
                page.goto(f"{host.url}lessons/convergence/")
                page.wait_for_timeout(5000)  # The reader reads the opening paragraph.
                later.append(page.locator("[data-runnable]").first.evaluate(TIME_A_RUN))
    first, usual, second = (statistics.median(times[1:]) for times in (ours, stock, later))
    yield "First Run, empty cache", f"{first / 1000:.1f} s, {sizes[0]:.1f} MB"
    yield "Stock Pyodide importing NumPy", f"{usual / 1000:.1f} s, {sizes[1]:.1f} MB"
    yield "First Run, as a share of stock Pyodide's time", f"{first / usual:.2f}"
    yield "First Run on a second lesson", f"{second:.0f} ms"


def _stock_site(folder: Path) -> Path:
    pyodide, numpy = vendor.pyodide_folder(), vendor.wheels("numpy", vendor.NUMPY)
    assert pyodide and numpy, "The benchmark needs npm and, once, a network."
    for source in (pyodide, numpy):
        shutil.copytree(source, folder, dirs_exist_ok=True)
    (folder / "worker.js").write_text(STOCK_WORKER.replace("WHEEL", next(numpy.iterdir()).name))
    (folder / "index.html").write_text("<!doctype html>")
    return folder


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


def _lighthouse(url: str, chrome: str) -> str:
    if not (lighthouse := vendor.dev_tool("lighthouse")):
        return "not measured: needs npm"
    flags = " ".join(["--headless", *chromium.flags()])
    command = ["node", str(lighthouse / "cli/index.js"), url, f"--chrome-flags={flags}"]
    command += ["--quiet", "--output=json", "--no-enable-error-reporting"]
    settings = os.environ | {"CHROME_PATH": chrome}
    reports = [json.loads(subprocess.check_output(command, env=settings)) for _ in range(9)]
    scores = []
    for name in reports[0]["categories"]:
        runs = [round(100 * report["categories"][name]["score"]) for report in reports]
        scores.append(f"{name} {statistics.median(runs)} ({min(runs)} to {max(runs)})")
    shift = max(r["audits"]["cumulative-layout-shift"]["numericValue"] for r in reports)
    return f"{', '.join(scores)}, layout shift {shift:.3f}"
