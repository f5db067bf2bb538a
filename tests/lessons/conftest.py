"""Every test that depends on the course's own lessons is in this folder. A fork that changes the
lessons deletes it."""

import time
from contextlib import suppress

import pytest
from tools import chromium_path

from perceptron_course.command import write_copy
from support import build


@pytest.fixture(scope="session")
def site(request, tmp_path_factory):
    """The whole course with its book, built once by whichever test process asks first."""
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
