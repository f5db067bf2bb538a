"""What a reader waits for on a 20 Mbit/s link: a page's weight, and the first Run."""

import shutil
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from perceptron_course.command import write_copy
from perceptron_course.site.release import chromium, vendor
from support import LESSONS, SAVE_DATA, Host, Link, build

LESSON, SECOND_LESSON = "lessons/learning-from-mistakes/", "lessons/convergence/"
BITS_PER_SECOND, ROUND_TRIP = 20e6, 0.02
ROUNDS = 3
TIME_A_RUN = """async (block) => {
  const start = performance.now();
  block.querySelector("[data-action=run]").click();
  await new Promise((done) => {
    const look = () => block.classList.contains("busy") || done();
    new MutationObserver(look).observe(block, { attributes: true });
  });
  const status = block.querySelector("[role=status]").textContent;
  if (!status.startsWith("Finished")) throw new Error(status);
  return performance.now() - start;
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


@contextmanager
def built(site: Path | None) -> Iterator[Path]:
    """The site that is given, or else a new build of the course."""
    with tempfile.TemporaryDirectory() as scratch:
        if not site:
            write_copy(copy := Path(scratch))
            build(copy).check_returncode()
        yield site or copy / "site"


def measure(site: Path | None = None) -> Iterator[tuple[str, str]]:
    with (
        built(site) as folder,
        Host(folder) as host,
        tempfile.TemporaryDirectory() as scratch,
        Host(_stock_site(Path(scratch))) as stock,
        sync_playwright() as playwright,
        chromium.launch(playwright) as browser,
    ):
        for lesson in LESSONS:
            host.sent.clear()
            with browser.new_page() as page:
                page.add_init_script(SAVE_DATA)
                page.goto(f"{host.url}lessons/{lesson}/", wait_until="networkidle")
            yield f"First load of {lesson}", f"{sum(host.sent.values()) / 1000:.0f} KB"
        yield from _first_runs(browser, host, stock)


def _first_runs(browser: Browser, host: Host, stock: Host) -> Iterator[tuple[str, str]]:
    """Ours and stock Pyodide take turns, each time with an empty cache."""
    # These two are not timed, since the hosts compress each file when it is first asked for.
    _stock(browser, stock)
    _at_once(browser, host)
    sizes = [sum(each.sent.values()) / 1e6 for each in (host, stock)]
    host.link = stock.link = Link(BITS_PER_SECOND, ROUND_TRIP)
    rounds = [
        (_stock(browser, stock), _at_once(browser, host), *_after_reading(browser, host))
        for _ in range(ROUNDS)
    ]
    usual, first, read, second = map(statistics.median, zip(*rounds, strict=True))
    yield "First Run, empty cache", f"{first / 1000:.1f} s, {sizes[0]:.1f} MB"
    yield "Stock Pyodide importing NumPy", f"{usual / 1000:.1f} s, {sizes[1]:.1f} MB"
    yield "First Run, as a share of stock Pyodide's time", f"{first / usual:.2f}"
    yield "First Run after ten seconds of reading", f"{read:.0f} ms"
    yield "First Run on a second lesson, after five seconds", f"{second:.0f} ms"


def _stock(browser: Browser, host: Host) -> float:
    with browser.new_page() as page:
        page.goto(host.url)
        return page.evaluate(TIME_STOCK)


def _at_once(browser: Browser, host: Host) -> float:
    """Nothing of Python is downloaded before the click."""
    with browser.new_page() as page:
        page.add_init_script(SAVE_DATA)
        page.goto(host.url + LESSON, wait_until="networkidle")
        host.sent.clear()
        return page.locator("[data-runnable]:visible").first.evaluate(TIME_A_RUN)


def _after_reading(browser: Browser, host: Host) -> Iterator[float]:
    with browser.new_page() as page:
        for lesson, seconds in ((LESSON, 10), (SECOND_LESSON, 5)):
            page.goto(host.url + lesson)
            block = page.locator("[data-runnable]:visible").first
            block.scroll_into_view_if_needed()
            page.wait_for_timeout(1000 * seconds)
            yield block.evaluate(TIME_A_RUN)


def _stock_site(folder: Path) -> Path:
    pyodide, numpy = vendor.pyodide_folder(), vendor.wheels("numpy", vendor.NUMPY)
    assert pyodide and numpy, "The benchmark needs npm and, once, a network."
    for source in (pyodide, numpy):
        shutil.copytree(source, folder, dirs_exist_ok=True)
    (folder / "worker.js").write_text(STOCK_WORKER.replace("WHEEL", next(numpy.iterdir()).name))
    (folder / "index.html").write_text("<!doctype html>")
    return folder
