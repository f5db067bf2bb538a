"""Start a Chromium, for printing the book and for the browser tests."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


class NoBrowser(Exception):
    """There is no Chromium here, and none could be downloaded."""


def locate(playwright: Playwright) -> str:
    """The one on PATH, else Playwright's, which is downloaded if need be."""
    if on_path := next(filter(None, map(shutil.which, NAMES)), None):
        return on_path
    if not Path(playwright.chromium.executable_path).exists():
        install = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
        if subprocess.run(install, capture_output=True).returncode:
            raise NoBrowser("No Chromium or Chrome on PATH, and Playwright could not download one.")
    return playwright.chromium.executable_path


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=locate(playwright), args=["--disable-quic"])
