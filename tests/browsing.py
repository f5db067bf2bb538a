"""The fixtures of a test that opens the built course in Chromium."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from perceptron_course.site.release import chromium
from support import SAVE_DATA, Host

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def host(site):
    with Host(site) as host:
        yield host


@pytest.fixture(scope="module")
def browser(browser_tools):
    with sync_playwright() as playwright, chromium.launch(playwright) as browser:
        yield browser


@pytest.fixture
def serve():
    """Host a site that the test has built, until the test's pages have closed."""
    with ExitStack() as hosts:
        yield lambda site: hosts.enter_context(Host(site))


@pytest.fixture
def visit(browser, host, serve):
    """Open a page. The test fails on a request to another host, or an error in the console.

    A page may still be loading when its test ends. Asking for `serve` makes its hosts stop last.
    """
    contexts, faults, hosts = [], [], {host}

    def block(route):
        faults.append(route.request.url)
        route.abort()

    def log(message):
        if message.type == "error" and not any(each.refused for each in hosts):
            faults.append(f"{message.text} {message.location}")

    def open_page(path, before=None, host=host, save_data=True, **options):
        hosts.add(host)
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        contexts.append(context)
        context.route(lambda url: not url.startswith(host.url), block)
        context.on("console", log)
        context.on("weberror", lambda error: faults.append(error.error))
        if save_data:  # Python then loads only in the tests that use it, and when they expect it.
            context.add_init_script(SAVE_DATA)
        if before:
            context.add_init_script(f"if (location.protocol === 'http:') {{ {before} }}")
        page = context.new_page()
        page.goto(host.url + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    for each in hosts:
        each.refused.clear()
    assert not faults, faults
