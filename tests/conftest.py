from pathlib import Path

import pytest
from tools import chromium_path, unavailable


def pytest_addoption(parser):
    parser.addoption("--site", type=Path, help="test this built site instead of building one")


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
