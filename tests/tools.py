"""The outside programs that some tests need."""

import os
from contextlib import suppress
from functools import cache

import pytest


def unavailable(reason):
    """Locally a missing tool skips its tests. Under CI it is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@cache
def chromium_path():
    """None if there is none. Imported late, so that the core's tests need no Playwright."""
    from playwright.sync_api import sync_playwright

    from perceptron_course.site.release import chromium

    with sync_playwright() as playwright, suppress(chromium.NoBrowser):
        return chromium.locate(playwright)
