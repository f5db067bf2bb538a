import os
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from _hooks.release import chromium, vendor
from perceptron_course.command import write_copy
from support import build


def unavailable(reason):
    """Locally a missing tool skips its tests. Under CI it is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def pytest_addoption(parser):
    parser.addoption("--site", type=Path, help="test this built site instead of building one")


@pytest.fixture(scope="session")
def site(request, tmp_path_factory):
    """The whole course, built once."""
    if given := request.config.getoption("--site"):
        return given.resolve()
    write_copy(folder := tmp_path_factory.mktemp("course"))
    result = build(folder)
    assert result.returncode == 0, result.stdout
    return folder / "site"


@pytest.fixture(scope="session")
def browser_tools():
    """The path of a Chromium. The hosted libraries are at hand too."""
    with sync_playwright() as playwright:
        try:
            path = chromium.locate(playwright)
        except chromium.NoBrowser as error:
            unavailable(f"Browser tests did not run. {error}")
    if missing := vendor.libraries().missing:
        unavailable(f"Browser tests did not run. Could not fetch {', '.join(missing)}.")
    return path


def pytest_terminal_summary(terminalreporter):
    for reason in {report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])}:
        terminalreporter.write_line(reason)
