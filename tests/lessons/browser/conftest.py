from browsing import browser, host, serve, visit  # noqa: F401
