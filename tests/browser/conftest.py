from browsing import browser, host, visit  # noqa: F401
