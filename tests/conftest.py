import os
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest


def unavailable(reason):
    """Locally a missing tool skips its tests. Under CI it is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def pytest_addoption(parser):
    parser.addoption("--site", type=Path, help="test this built site instead of building one")


@cache
def chromium_path():
    """None if there is none. Imported late, so that the core's tests need no Playwright."""
    from playwright.sync_api import sync_playwright

    from perceptron_course.site.release import chromium

    with sync_playwright() as playwright, suppress(chromium.NoBrowser):
        return chromium.locate(playwright)


@pytest.fixture(scope="session")
def site(request, tmp_path_factory):
    """The whole course with its book, built once by whichever test process asks first."""
    from perceptron_course.command import write_copy
    from support import build

    if given := request.config.getoption("--site"):
        return given.resolve()
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if hasattr(request.config, "workerinput") else base) / "course"
    faults = folder.with_name("faults.txt")
    with suppress(FileExistsError):
        folder.mkdir()
        report = "The build did not end."
        try:
            write_copy(folder)
            if chromium_path():
                settings = (folder / "mkdocs.yml").read_text("utf-8")
                (folder / "base.yml").write_text(settings, "utf-8")
                (folder / "mkdocs.yml").write_text("{INHERIT: base.yml, extra: {pdf: true}}")
            result = build(folder)
            report = result.stdout if result.returncode else ""
        finally:
            (draft := faults.with_suffix(".part")).write_text(report, "utf-8")
            draft.rename(faults)
    while not faults.exists():
        time.sleep(0.2)
    assert faults.read_text("utf-8") == ""
    return folder / "site"


@pytest.fixture(scope="session")
def browser_tools():
    """The path of a Chromium. The hosted libraries are at hand too."""
    from perceptron_course.site.release import vendor

    if not chromium_path():
        unavailable("Browser tests did not run. There is no Chromium or Chrome on PATH.")
    if missing := vendor.libraries().missing:
        unavailable(f"Browser tests did not run. Could not fetch {', '.join(missing)}.")
    return chromium_path()


def pytest_terminal_summary(terminalreporter):
    for reason in {report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])}:
        terminalreporter.write_line(reason)
