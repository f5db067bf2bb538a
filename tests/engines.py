"""Drive the system's Firefox and WebKit, which Playwright cannot, through WebDriver's commands.

WebKit's driver takes them over HTTP. Firefox takes them itself over its Marionette socket, so it
needs no geckodriver, which Debian does not package.
"""

import base64
import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
# Each command's name in Marionette, and its method and path in WebDriver.
PATHS = {
    "NewSession": "POST",
    "DeleteSession": "DELETE",
    "SetWindowRect": "POST /window/rect",
    "Navigate": "POST /url",
    "Refresh": "POST /refresh",
    "ExecuteScript": "POST /execute/sync",
    "ElementClick": "POST /element/{id}/click",
    "ElementSendKeys": "POST /element/{id}/value",
    "TakeScreenshot": "GET /screenshot",
}


class Tab:
    def __init__(self, send):
        self.send = send

    def evaluate(self, expression, *args):
        """The expression sees its arguments as `arguments`. A promise is awaited."""
        return self.send("ExecuteScript", script=f"return {expression}", args=args)

    def wait(self, selector, text=""):
        """The first element that matches and holds the text, once there is one."""
        matches = "[...document.querySelectorAll(arguments[0])]"
        find = f"{matches}.find((element) => element.textContent.includes(arguments[1]))"
        return until(lambda: self.evaluate(find, selector, text), f"{selector} with {text!r}")

    def click(self, selector, text=""):
        element = self.wait(selector, text)
        self.evaluate("arguments[0].scrollIntoView({ block: 'center' })", element)
        self.settle()
        self.send("ElementClick", id=element[ELEMENT])

    def type(self, selector, keys):
        self.send("ElementSendKeys", id=self.wait(selector)[ELEMENT], text=keys)

    def settle(self):
        self.evaluate(
            "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    def screenshot(self, path):
        self.settle()
        path.write_bytes(base64.b64decode(self.send("TakeScreenshot", full=False)))


def until(attempt, what):
    deadline = time.monotonic() + 90
    while True:
        with suppress(OSError):
            if result := attempt():
                return result
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.1)


@contextmanager
def running(home, *command):
    """A program whose files all go under `home`, ended with its children."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    settings = inherited | {"HOME": str(home), "TMPDIR": str(home)}
    process = subprocess.Popen(command, env=settings, start_new_session=True)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@contextmanager
def firefox(program, home, site_url):
    # With the site as its proxy, Firefox's own background requests go no further than the test.
    proxy = {"network.proxy.type": 1, "network.proxy.failover_direct": False}
    for scheme in ("http", "ssl"):
        proxy[f"network.proxy.{scheme}"] = "127.0.0.1"
        proxy[f"network.proxy.{scheme}_port"] = urlsplit(site_url).port
    settings = {"marionette.port": 0, "network.proxy.allow_bypass": False} | proxy
    lines = [f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in settings.items()]
    (home / "user.js").write_text("".join(lines))
    with running(home, program, "--headless", "--marionette", "--no-remote", "--profile", home):
        port = until((home / "MarionetteActivePort").read_text, "Firefox")
        with (
            socket.create_connection(("127.0.0.1", int(port)), 120) as link,
            link.makefile("rwb") as stream,
        ):

            def receive():
                length = b""
                while (byte := stream.read(1)).isdigit():
                    length += byte
                return json.loads(stream.read(int(length)))

            def send(command, **body):
                message = json.dumps([0, 0, f"WebDriver:{command}", body]).encode()
                stream.write(b"%d:%s" % (len(message), message))
                stream.flush()
                _, _, error, result = receive()
                assert not error, error
                return result and result.get("value")

            receive()  # The greeting.
            send("NewSession")
            yield Tab(send)


@contextmanager
def webkit(program, home, _):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    session = "/session"

    def send(command, **body):
        method, _, path = PATHS[command].partition(" ")
        link = HTTPConnection("127.0.0.1", port, timeout=120)
        try:
            link.request(
                method,
                session + path.format(**body),
                json.dumps(body) if method == "POST" else None,
            )
            with link.getresponse() as response:
                value = json.load(response)["value"]
        finally:
            link.close()
        assert response.status == 200, value
        return value

    with running(home, "xvfb-run", "-a", "-s", "-screen 0 1400x1000x24", program, f"--port={port}"):
        session += "/" + until(lambda: send("NewSession", capabilities={}), "WebKit")["sessionId"]
        try:
            yield Tab(send)
        finally:
            send("DeleteSession")
