"""The marking page, on simulated hand-ins."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from handins import finish, hand_in, wait_for_marks, work, zipped
from playwright.sync_api import expect

from perceptron_course import check_source
from perceptron_course.work.reading import read_work
from support import ROOT, press

FIT = """def fit(X, y, epochs=10):
    w, b = 0.0 * X[0], 0.0
    for epoch in range(epochs):
        for x, label in zip(X, y):
            error = label - int(w @ x + b > 0)
            w = w + error * x
            b = b + error
    return w, b"""
NO_BIAS = FIT.replace("b = b + error", "pass")
GATES = {"AND": True, "OR": True, "NAND": True, "XOR": False}
FIELDS = {
    **{f"exercise-{name}": [] for name in ("and", "or", "xor", "debug", "margin", "lift")},
    "question-output": [{"label": label, "number": 1} for label in ("Net input z", "Output")],
    "question-separable": [{"label": "Which are separable?", "options": GATES}],
}
# In place of the site's own list, which changes with the lessons.
TASKS = [{"id": i, "title": i, "lesson": "Lab", "url": "", "fields": f} for i, f in FIELDS.items()]
QUICKER_LIMIT = """
const wait = setTimeout;
window.setTimeout = (action, ms, ...more) => wait(action, ms === 30_000 ? 15_000 : ms, ...more);
"""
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
from perceptron_course.marking import verdicts
verdicts.check_source = lambda *_: __import__("time").sleep(0.3) / 0
raise ValueError(f"reached {found}")
"""


def with_tasks(page):
    page.route("**/tasks.json", lambda route: route.fulfill(json=TASKS))
    return page


def opened(page, student, task):
    page.locator("#marks tr", has_text=student).get_by_role("button", name=task).first.click()
    text = page.get_by_role("dialog", name=student).inner_text()
    press(page, "Close")
    return text


def test_a_class_from_a_zip_to_a_spreadsheet(visit):
    right = work("Zoë", exercise_and=FIT, exercise_debug=FIT)
    formula = '=HYPERLINK("x")<img src=x>'
    looping = "# %% exercise-and\nimport time\ntime.sleep(999)\n" + "# %% exercise-or\nx = 1\n" * 2
    export = {
        "a/work.py": "\ufeff" + right.replace("\n", "\r\n"),
        "b/work.py": right,
        "c/work.py": work(formula, **{"exercise_and (solved)": NO_BIAS}),
        "d/work.py": work("Dee", exercise_and=NO_BIAS, exercise_or="import os\nos._exit(1)"),
        "loop.py": f"{looping}# %% exercise-debug\n{FIT}",
        "photo.png": b"\x89PNG\xff\xfe",
        "__MACOSX/._work.py": b"\0",
    }
    page = with_tasks(visit("marking/", before=QUICKER_LIMIT))
    page.evaluate("delete AbortSignal.any")  # The oldest browsers that we name lack it.
    first_release = (ROOT / "tests/samples/work-1.txt").read_bytes()
    export["new.py"] = (ROOT / "tests/samples/work-2.txt").read_bytes()
    export["lab.ipynb"] = (ROOT / "tests/samples/notebook-1.txt").read_bytes()
    hand_in(page, {"class.ZIP": zipped(export), "old.py": first_release, "cut.zip": b"PK"})
    expect(page.locator("#marks td.right").first).to_be_visible(timeout=120_000)
    press(page, "Stop")
    expect(page.locator("#marker [role=status]")).to_contain_text("Stopped")
    press(page, "Resume")
    rows = finish(page, 9)

    # The old file has the lab's starter. That is no answer while the course still has that starter.
    untouched = check_source("debug", read_work(first_release.decode()).code["exercise-debug"])
    tasks = ["exercise-and", "exercise-or", "exercise-debug"]
    assert {file: [row[task] for task in tasks] for file, row in rows.items()} == {
        "a/work.py": ["1", "", "1"],
        "b/work.py": ["1", "", "1"],
        "c/work.py": ["0", "", ""],
        "d/work.py": ["0", "0", ""],
        "loop.py": ["0", "0", "1"],
        "old.py": ["1", "0", "" if untouched.mistake == "untouched" else "0"],
        "new.py": ["1", "0", ""],
        "lab.ipynb": ["1", "0", ""],
        "cut.zip": ["", "", ""],
    }
    for file in ("old.py", "new.py"):
        marks = [rows[file][key] for key in ("question-output", "question-separable", "Right")]
        assert marks == ["0", "1", "2"]
    for file, note in {
        "b/work.py": "Duplicate",
        "loop.py": "still running after 30 seconds. exercise-or: The file has more than one",
        "cut.zip": "damaged",
    }.items():
        assert note in rows[file]["Note"]
    assert [rows[file]["Student"] for file in ("c/work.py", "old.py")] == [f"'{formula}", "old.py"]
    assert page.locator("#marker img").count() == 0
    shown = opened(page, "Dee", "wrong")
    assert "bias" in shown and "def fit" in shown
    expect(page.locator("#mistakes")).to_contain_text("2 students, and")
    assert "No verdict. The" in opened(page, "loop.py", "no verdict")
    expect(page.locator("#set-aside")).to_contain_text("1 file is not work")


def test_the_marks_survive_a_stray_key_and_can_be_printed(visit):
    page, asked = with_tasks(visit("marking/")), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    hand_in(page, {"work.py": work("Ada", exercise_and="pass")})
    wait_for_marks(page, 1)
    page.locator("h1").click()
    for key in "pn,.":
        page.keyboard.press(key)
    page.emulate_media(media="print")
    expect(page.locator("#marks td.wrong")).to_be_visible()
    expect(page.locator("#how-a-file-is-marked")).to_be_hidden()
    page.emulate_media(media="screen")
    assert asked == []
    with page.expect_event("dialog"):
        page.evaluate("location.reload()")
    assert finish(page, 1)["work.py"]["Student"] == "Ada"
    page.reload()
    assert asked == ["beforeunload"]


def test_clear_asks_first_while_any_lessons_marks_are_not_downloaded(visit):
    page, asked = visit("marking/"), []
    tasks = [task | {"lesson": task["id"]} for task in TASKS]
    page.route("**/tasks.json", lambda route: route.fulfill(json=tasks))
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    hand_in(page, {"work.py": work("Ada", exercise_and="pass", exercise_or="pass")})
    wait_for_marks(page, 1)
    for lesson in ("exercise-and", "exercise-or"):
        press(page.locator("#marker"), "Clear")
        page.locator("#lessons").get_by_label(lesson).check()
        assert finish(page, 1)["work.py"][lesson] == "0"
    press(page.locator("#marker"), "Clear")
    expect(page.locator("#results")).to_be_hidden()
    assert asked == ["confirm", "confirm"]


def test_a_download_asks_for_the_students_name(visit, site):
    pages = [p for p in sorted(site.rglob("index.html")) if b'id="saved-work"' in p.read_bytes()]
    if not pages:
        pytest.skip("No page of this course saves work.")
    saved = """{"version": 2, "code": "pass"}"""
    before = f"localStorage['perceptron-course@/fork/#exercise-and'] = '{saved}'"
    page = visit(f"{pages[0].parent.relative_to(site).as_posix()}/", before=before)
    for typed, file in [("", "perceptron-work.py"), ("Zoé / Ng", "perceptron-work-Zoé-Ng.py")]:
        page.once("dialog", lambda dialog, typed=typed: dialog.accept(typed))
        with page.expect_download() as download:
            press(page, "Download my work")
        assert download.value.suggested_filename == file
        assert f"# Name: {typed}".strip() + "\n" in download.value.path().read_text("utf-8")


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
        page = with_tasks(context.new_page())
        page.goto(f"{host.url}marking/")
        page.evaluate("localStorage.kept = 'mine'")
        # The later answers are slow, which keeps the sandbox open while its requests go out.
        later = {f"exercise_{name}": "pass" for name in ("or", "xor", "debug", "margin", "lift")}
        files = {f"{n}.py": work(f"Pry {n}", exercise_and=prying, **later) for n in "abc"}
        hand_in(page, files | {"z.py": work("Zed", exercise_and=FIT)})
        assert finish(page, 4)["z.py"]["exercise-and"] == "1"
        for student in "abc":
            assert "reached []" in opened(page, f"Pry {student}", "wrong")
        assert (calls, page.evaluate("localStorage.kept")) == ([], "mine")
        page.evaluate("(url) => fetch(url).catch(() => {})", url)
        assert calls  # The page itself is heard.


def test_too_much_is_refused_whole(visit):
    page = with_tasks(visit("marking/"))
    hand_in(page, {"many.zip": zipped({f"{n}.py": work("", exercise_a=1) for n in range(1001)})})
    expect(page.get_by_role("alert")).to_contain_text("1,000 hand-ins", timeout=120_000)
    expect(page.locator("#results")).to_be_hidden()
    # The limit counts students, not their files.
    files = {
        f"S{n % 2}_{n % 2}_assignsubmission_file/{n}.py": work("", exercise_a=1)
        for n in range(1001)
    }
    hand_in(page, {"two.zip": zipped(files)})
    wait_for_marks(page, 2)
