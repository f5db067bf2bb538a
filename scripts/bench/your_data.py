"""How long the Your data page takes over a large table, simulated."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from playwright.sync_api import expect, sync_playwright

from perceptron_course.command import write_copy
from perceptron_course.site.release import chromium
from support import Host, build, press

from .training import data

ROWS = 100_000


def measure() -> Iterator[tuple[str, str]]:
    X, y = data(ROWS, noise=0.1)
    header = ",".join([*(f"x{column}" for column in range(X.shape[1])), "label"])
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        write_copy(copy := Path(scratch))
        build(copy).check_returncode()
        table = copy / "table.csv"
        np.savetxt(table, np.c_[X, y], fmt="%.4g", delimiter=",", header=header, comments="")
        with Host(copy / "site") as host, chromium.launch(playwright) as browser:
            page = browser.new_page()
            page.goto(f"{host.url}your-data/")
            start = time.perf_counter()
            page.locator("[name=file]").set_input_files(table)
            expect(page.locator('[data-part="table"]')).to_be_visible(timeout=600_000)
            read = time.perf_counter()
            press(page, "Run")
            expect(page.locator('[data-part="report"] svg.plot')).to_have_count(2, timeout=600_000)
            yield (
                f"Your data, {ROWS:,} rows",
                f"{read - start:.1f} s to read, then {time.perf_counter() - read:.1f} s to analyse",
            )
