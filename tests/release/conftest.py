import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from support import succeed


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch):
    for name in ("GITHUB_REPOSITORY", "SITE_URL", "TAG", "REMOTE"):
        monkeypatch.delenv(name, raising=False)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")


@pytest.fixture
def commit():
    def everything_in(folder, *tag):
        for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
            succeed("git", *arguments, cwd=folder)
        if tag:
            succeed("git", "tag", "-m", "Test", *tag, cwd=folder)

    return everything_in


class Pages(SimpleHTTPRequestHandler):
    """As GitHub Pages does, it answers for a missing file with the 404.html at a project's root."""

    def send_error(self, code, *details):
        page = Path(self.directory, self.path.split("/")[1], "404.html")
        if self.command != "GET" or not page.is_file():
            return super().send_error(code, *details)
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page.read_bytes())


@pytest.fixture
def web(tmp_path):
    """The address at which `tmp_path / "web"` is served."""
    handler = partial(Pages, directory=tmp_path / "web")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()
