"""Build, serve and host the course, for the tests and the benchmark."""

import gzip
import mimetypes
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import urlopen

import yaml

from perceptron_course.command import write_copy
from perceptron_course.site.read.bibliography import Bibliography
from perceptron_course.site.read.reader import read_page

ROOT = Path(__file__).parents[1]
LESSONS = sorted(path.stem for path in ROOT.glob("docs/lessons/*.md"))
REFERENCES = Bibliography((ROOT / "docs/references.bib").read_text("utf-8"))
REPOSITORY, HOME = "Someone/fork", "https://someone.github.io/fork/"
# A script that makes the browser ask to save data. Python then waits for the reader's first touch.
SAVE_DATA = "Object.defineProperty(navigator.connection, 'saveData', { value: true })"


def environment(**settings):
    inherited = {k: v for k, v in os.environ.items() if k not in ("SITE_URL", "TAG", "REMOTE")}
    defaults = {"NO_MKDOCS_2_WARNING": "1", "GITHUB_REPOSITORY": REPOSITORY, "PYTHONPATH": ""}
    return inherited | defaults | settings


def call(*command, cwd, **settings):
    """Run a command, with both of its streams in `.stdout`."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    return subprocess.run(command, cwd=cwd, env=environment(**settings), **streams)


def succeed(*command, cwd, **settings):
    result = call(*command, cwd=cwd, **settings)
    assert result.returncode == 0, result.stdout
    return result.stdout


def build(folder, **settings):
    return call(sys.executable, "-m", "mkdocs", "build", cwd=folder, **settings)


def cut_off(cache):
    """Settings for a build with no npm and no package index."""
    return {"PATH": "", "PIP_NO_INDEX": "1", "COURSE_CACHE": str(cache)}


def small_course(folder, pages):
    """The real plugin, theme and settings, with only these pages."""
    write_copy(folder)
    for page in [*folder.glob("docs/**/*.md"), folder / "docs/workbench.ipynb"]:
        page.unlink()
    settings = yaml.safe_load((folder / "mkdocs.yml").read_text("utf-8"))
    del settings["nav"]
    # A fork may have changed these for its own lessons.
    settings.pop("draft_docs", None)
    plain = {"course": {"solutions": True}}
    settings["plugins"] = [plain if "course" in entry else entry for entry in settings["plugins"]]
    (folder / "mkdocs.yml").write_text(yaml.safe_dump(settings))
    for name, text in ({"index.md": "# Home\n"} | pages).items():
        (folder / "docs" / name).write_bytes(text.encode())
    return folder


def fence(code, options='exec="1" source="above"'):
    return f"\n```python {options}\n{code}\n```\n"


def blocks(lesson):
    path = f"lessons/{lesson}.md"
    steps = read_page(path, (ROOT / "docs" / path).read_text("utf-8"), REFERENCES).steps
    return [step for step in steps if step.kind not in ("value", "control", "listing")]


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


class Server:
    """A real `mkdocs serve`, or another command that ends in a port number."""

    def __init__(self, folder, command=None):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}/"
        serve = [sys.executable, "-m", "mkdocs", "serve", "-q", "-a", f"127.0.0.1:{port}"]
        self.process = subprocess.Popen(
            [*command, str(port)] if command else serve,
            cwd=folder,
            env=environment(),
            start_new_session=True,
        )

    def wait_for(self, path, text):
        page, deadline = "", time.monotonic() + 180
        while text not in page:
            assert self.process.poll() is None, "the server died"
            assert time.monotonic() < deadline, f"{text!r} never appeared in {page}"
            time.sleep(0.05)
            with suppress(OSError), urlopen(self.url + path, timeout=60) as response:
                page = response.read().decode()
        return page

    def __enter__(self):
        self.wait_for("", "<body")
        return self

    def __exit__(self, *error):
        os.killpg(self.process.pid, signal.SIGTERM)
        self.process.wait()


class Link:
    """A connection whose speed all downloads share. Each also waits for one round trip."""

    CHUNK = 16_384

    def __init__(self, bits_per_second, round_trip):
        self.bits_per_second, self.round_trip = bits_per_second, round_trip
        self.lock, self.free_at = threading.Lock(), 0.0

    def carry(self, content):
        """Yield the content in chunks, each at the time when it would arrive."""
        arrival = time.monotonic() + self.round_trip
        time.sleep(self.round_trip)
        for start in range(0, len(content), self.CHUNK):
            chunk = content[start : start + self.CHUNK]
            with self.lock:  # Counted from the plan, so that oversleeping does not add up.
                arrival = max(arrival, self.free_at) + 8 * len(chunk) / self.bits_per_second
                self.free_at = arrival
            time.sleep(max(0, arrival - time.monotonic()))
            yield chunk


class Host(ThreadingHTTPServer):
    """Serves a built site as GitHub Pages does: gzipped, under a sub-path, cached for ten minutes.

    Set `link` to slow down every download, a worker's too.
    """

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), _Files)
        self.site, self.url = site, f"http://127.0.0.1:{self.server_port}/fork/latest/"
        self.sent, self.refused, self.packed = {}, [], {}
        self.link = None

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Files(BaseHTTPRequestHandler):
    def do_GET(self):
        host, path = self.server, urlsplit(self.path).path
        file = host.site / unquote(path).replace("/fork/latest/", "./", 1)
        file = file / "index.html" if path.endswith("/") else file
        inside = file.resolve().is_relative_to(host.site.resolve())
        if not (inside and file.is_file()) or any(part in path for part in host.refused):
            return self.send_error(404)
        if file not in host.packed:
            host.packed[file] = gzip.compress(file.read_bytes(), 6)
        host.sent[path] = len(host.packed[file])
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "text/plain")
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", host.sent[path])
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        content = host.packed[file]
        with suppress(ConnectionError):
            self.wfile.writelines(host.link.carry(content) if host.link else [content])

    def log_message(self, *args):
        pass
