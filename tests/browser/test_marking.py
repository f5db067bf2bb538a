"""The marking page, on simulated hand-ins."""

import csv
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from support import ROOT, blocks, press

SOLUTIONS = {step.solves: step.code for step in blocks("learning-from-mistakes")}
NO_BIAS = SOLUTIONS["and"].replace("b += alpha * error", "pass")
# Each attempt tries one way out. None uses `run_js`: the policy would refuse it before it tried.
PRYING = """
import importlib, os
js = importlib.import_module("js")
found = [name for name in os.listdir("/tmp") if name == "left"]
open("/tmp/left", "w").close()
request = js.XMLHttpRequest.new()
request.open("GET", "URLrequest", False)
for name, attempt in {
    "request": lambda: request.send() or True,
    "fetch": lambda: js.fetch("URLfetch") and False,
    "socket": lambda: js.WebSocket.new("URLsocket".replace("http", "ws")) and False,
    "events": lambda: js.EventSource.new("URLevents") and False,
    "worker": lambda: js.Worker.new("data:text/javascript,fetch('URLworker')") and False,
    "import": lambda: js.Worker.new("data:text/javascript,import('URLimport')") and False,
    "script": lambda: js.Worker.new("data:text/javascript,importScripts('URLscript')") and False,
    "indexedDB": lambda: js.indexedDB.open("x"),
    "localStorage": lambda: js.localStorage.clear() or True,
    "origin": lambda: js.origin != "null",
}.items():
    try:
        found += [name] if attempt() else []
    except Exception:
        pass
import perceptron_course.marking
perceptron_course.marking.check_source = lambda *_: __import__("time").sleep(0.3) / 0
raise ValueError(f"reached {found}")
"""


def work(name, **answers):
    sections = [f"# %% {task.replace('_', '-')}\n{body}\n" for task, body in answers.items()]
    return "\n".join([f"# Work on the perceptron course, format 2\n# Name: {name}\n", *sections])


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return data.getvalue()


def hand_in(page, files):
    contents = {n: c if isinstance(c, bytes) else c.encode() for n, c in files.items()}
    page.set_input_files(
        "#files", [{"name": n, "mimeType": "text/plain", "buffer": c} for n, c in contents.items()]
    )


def finish(page, count):
    status = page.locator("#marker [role=status]")
    expect(status).to_have_text(f"Finished: {count} of {count} files.", timeout=240_000)
    with page.expect_download() as saved:
        press(page, "Download CSV")
    rows = csv.DictReader(io.StringIO(saved.value.path().read_text("utf-8-sig")))
    return {row["File"]: row for row in rows}


def opened(page, student, task):
    page.locator("#marks tr", has_text=student).get_by_role("button", name=task).first.click()
    text = page.get_by_role("dialog", name=student).inner_text()
    press(page, "Close")
    return text


def test_a_class_from_a_zip_to_a_spreadsheet(visit):
    right = work("Zoë", exercise_and=SOLUTIONS["and"], exercise_debug=SOLUTIONS["debug"])
    formula = '=HYPERLINK("x")<img src=x>'
    looping = "# %% exercise-and\nimport time\ntime.sleep(999)\n" + "# %% exercise-or\nx = 1\n" * 2
    export = {
        "a/work.py": "\ufeff" + right.replace("\n", "\r\n"),
        "b/work.py": right,
        "c/work.py": work(formula, **{"exercise_and (solved)": NO_BIAS}),
        "d/work.py": work("Dee", exercise_and=NO_BIAS, exercise_or="import os\nos._exit(1)"),
        "loop.py": f"{looping}# %% exercise-debug\n{SOLUTIONS['debug']}",
        "photo.png": b"\x89PNG\xff\xfe",
        "__MACOSX/._work.py": b"\0",
    }
    page = visit("marking/")
    page.evaluate("delete AbortSignal.any")  # The oldest browsers that we name lack it.
    first_release = (ROOT / "tests/samples/work-1.txt").read_bytes()
    hand_in(page, {"class.ZIP": zipped(export), "old.py": first_release, "cut.zip": b"PK"})
    expect(page.locator("#marks td.right").first).to_be_visible(timeout=120_000)
    press(page, "Stop")
    expect(page.locator("#marker [role=status]")).to_contain_text("Stopped")
    press(page, "Resume")
    rows = finish(page, 8)

    tasks = ["exercise-and", "exercise-or", "exercise-debug"]
    assert {file: [row[task] for task in tasks] for file, row in rows.items()} == {
        "a/work.py": ["1", "", "1"],
        "b/work.py": ["1", "", "1"],
        "c/work.py": ["0", "", ""],
        "d/work.py": ["0", "0", ""],
        "loop.py": ["0", "0", "1"],
        "old.py": ["1", "0", "0"],
        "photo.png": ["", "", ""],
        "cut.zip": ["", "", ""],
    }
    questions = [f"question-{name}" for name in ("output", "recall", "separable", "update")]
    assert [rows["old.py"][task] for task in [*questions, "Right"]] == ["0", "0", "1", "1", "3"]
    for file, note in {
        "b/work.py": "Duplicate",
        "loop.py": "still running after 30 seconds. exercise-or: The file has more than one",
        "photo.png": "not UTF-8",
        "cut.zip": "damaged",
    }.items():
        assert note in rows[file]["Note"]
    assert [rows[file]["Student"] for file in ("c/work.py", "old.py")] == [f"'{formula}", "old.py"]
    assert page.locator("#marker img").count() == 0
    shown = opened(page, "Dee", "wrong")
    assert "bias" in shown and "def fit" in shown
    expect(page.locator("#mistakes li").first).to_contain_text("2 students, and")


@pytest.fixture
def listener():
    """A server that only notes the first line of each request."""
    calls = []

    class Note(BaseHTTPRequestHandler):
        def handle(self):
            calls.append(self.rfile.readline().decode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Note) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", calls
        server.shutdown()


def test_a_students_code_reaches_no_server_no_storage_and_no_other_student(browser, host, listener):
    url, calls = listener
    prying = PRYING.replace("URL", url)
    # Not `visit`, which would itself block the requests.
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{host.url}marking/")
        page.evaluate("localStorage.kept = 'mine'")
        # The later answers are slow, which keeps the sandbox open while its requests go out.
        later = {f"exercise_{name}": "pass" for name in ("or", "xor", "debug", "margin", "lift")}
        files = {f"{n}.py": work(f"Pry {n}", exercise_and=prying, **later) for n in "abc"}
        hand_in(page, files | {"z.py": work("Zed", exercise_and=SOLUTIONS["and"])})
        assert finish(page, 4)["z.py"]["exercise-and"] == "1"
        for student in "abc":
            assert "reached []" in opened(page, f"Pry {student}", "wrong")
        assert (calls, page.evaluate("localStorage.kept")) == ([], "mine")
        page.evaluate("(url) => fetch(url).catch(() => {})", url)
        assert calls  # The page itself is heard.


def test_too_much_is_refused_whole(visit):
    page = visit("marking/")
    for files, limit in [
        ({f"{number}.py": "x" for number in range(501)}, "500 files"),
        ({"big.zip": zipped({"zeros": bytes(101_000_000)})}, "100 MB"),
        ({"many.zip": zipped({f"{number}.py": "" for number in range(501)})}, "500 files"),
    ]:
        hand_in(page, files)
        expect(page.get_by_role("alert")).to_contain_text(limit, timeout=120_000)
        expect(page.locator("#results")).to_be_hidden()
