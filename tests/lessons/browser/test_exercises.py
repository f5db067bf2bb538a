import json
import re
import sys

import pytest
from checker.stock import ACCURACY, BY_VERSION, ENDLESS, FIT, SAMPLE, TRIAL, WORK
from editing import write
from handins import finish, hand_in
from playwright.sync_api import expect

from perceptron_course import check_source
from perceptron_course.checker.environment import IMPORTABLE, NOT_IN_THE_BROWSER
from support import LESSONS, ROOT, blocks, press

LAB, LECTURE = "lessons/learning-from-mistakes/", "lessons/fundamentals/"
KEY = "perceptron-course@/fork/#exercise-and"
SAMPLES = ROOT / "tests/samples"
SOLUTION = next(b.code for b in blocks("learning-from-mistakes") if b.solves == "and")


@pytest.fixture
def without_python(host):
    """Reaching for an editor starts Python, which these tests have no use for."""
    host.refused.append("pyodide")


def check(task):
    press(task, "Check")
    return task.locator("[data-result]").get_attribute("data-result", timeout=120_000)


def download(page):
    with page.expect_download() as saved:
        press(page, "Download my work")
    return saved.value.path().read_text("utf-8")


def load(page, text):
    with page.expect_file_chooser() as chooser:
        press(page, "Load my work")
    content = text if isinstance(text, bytes) else text.encode()
    chooser.value.set_files({"name": "work.py", "mimeType": "text/plain", "buffer": content})
    return page.locator("#saved-work [role=status]")


def solved(page):
    tasks = page.locator(".task", has=page.get_by_text("✓ Solved"))
    return set(tasks.evaluate_all("(tasks) => tasks.map((task) => task.id)"))


def second_tab(page, url=None):
    other = page.context.new_page()
    other.goto(url or page.url)
    return other


def test_every_question_can_be_failed_and_then_passed(visit, host):
    page = visit("")
    for lesson in LESSONS:
        page.goto(f"{host.url}lessons/{lesson}/")
        for form in page.locator("[data-question]").all():
            assert check(form) == "fail"
            for field in form.locator("[data-answer]").all():
                field.fill(f"{float(field.get_attribute('data-answer')):.4f}")
            for option in form.locator("[data-right]").all():
                option.check()
            assert check(form) == "pass"
        assert not [worker for worker in page.workers if "python/" in worker.url]
    counts = page.locator("[data-question]").count(), page.locator(".task .verdict").count()
    page.goto(host.url)
    expect(
        page.locator("article").get_by_text("{} of {} solved".format(*counts)).last
    ).to_be_visible()


def test_the_main_exercise_on_a_phone(visit):
    page = visit(LAB, viewport={"width": 375, "height": 600}, has_touch=True)
    task, other = page.locator("#exercise-and"), second_tab(page).locator("#exercise-and")
    write(task, SOLUTION.replace("b += alpha * error", "pass"))
    task.get_by_role("button", name="Check").evaluate("(b) => b.scrollIntoView({ block: 'end' })")
    assert check(task) == "fail"
    expect(task.locator(".verdict p").first).to_contain_text("bias")
    expect(task.locator(".verdict p").first).to_be_in_viewport()
    assert task.locator(".cm-content").evaluate("(e) => getComputedStyle(e).fontSize") == "16px"
    controls = page.locator("article :is(button, .field > *:not(legend)):visible")
    small = "(all) => all.filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 44)"
    assert controls.evaluate_all(small + ".map((e) => e.outerHTML)") == []

    # The verdict is on the code that was typed during the check.
    write(task, "import time\ntime.sleep(1)")
    press(task, "Check")
    write(task, SOLUTION)
    expect(task.locator(".verdict")).to_have_attribute("data-result", "pass")
    expect(task.locator(".verdict svg.plot")).to_be_visible()
    expect(other).to_contain_text("Solved")
    assert "# %% exercise-and (solved)" in download(page)

    uses = page.locator("#exercise-or")
    write(uses, "import numpy as np\nprint(*fit(np.eye(2), [1, 0]))")
    press(uses, "Run")
    expect(uses.locator("[data-exercise] samp")).to_have_text("[ 1. -1.] 0.0\n")

    write(task, "wrong = 1")
    expect(other).not_to_contain_text("Solved")
    assert "(solved)" not in download(page)
    write(task, SOLUTION)
    expect(other).to_contain_text("Solved")
    press(task, "Reset")
    expect(other).not_to_contain_text("Solved")

    hints = task.locator("details.hint:visible")
    expect(hints).to_have_count(1)
    hints.first.locator("summary").click()
    expect(hints).to_have_count(2)


def test_the_browsers_python_gives_the_verdicts_of_this_one(visit, host):
    page = visit(LAB)
    ask = """async ([address, job]) => {
        const { runPython } = await import(address);
        const watcher = { signal: new AbortController().signal, onProgress() {}, onOutput() {} };
        return (await runPython(job, watcher)).verdict;
    }"""
    alone = [*SAMPLE, *(("boundary", source) for source in BY_VERSION.values())]
    for answers in [*(work for work, _ in WORK.values()), *(dict([answer]) for answer in alone)]:
        *_, (exercise, code) = answers.items()
        job = {"exercise": exercise, "code": code, "answers": answers}
        there = page.evaluate(ask, [f"{host.url}assets/shared/python/python.js", job])
        here = check_source(exercise, code, answers)
        assert (there["passed"], there["message"]) == (here.passed, here.message), code


def test_an_answer_may_import_exactly_the_standard_modules_that_the_browser_has(visit):
    public = {name for name in sys.stdlib_module_names if not name.startswith("_")}
    names = sorted(public - {"antigravity", "this"} | set(NOT_IN_THE_BROWSER.split()))
    task = visit(LAB).locator("#exercise-and")
    task.locator("textarea").fill(f"""import importlib
missing = []
for name in {names}:
    try: importlib.import_module(name)
    except ImportError: missing.append(name)
print("Missing:", *missing)""")
    press(task, "Run")
    missing = " ".join(name for name in names if name not in IMPORTABLE)
    output = task.locator("[data-exercise] samp")
    expect(output).to_contain_text(re.compile(f"Missing: {missing}$", re.M), timeout=120_000)


def test_trying_a_solved_answer_out_keeps_it_solved(visit):
    task = visit(LAB).locator("#exercise-and")
    status = task.locator("[data-exercise] [role=status]").first
    assert check(task) == "fail"
    expect(task.locator(".verdict p")).to_have_text("Not yet. You have not changed the code yet.")
    write(task, SOLUTION)
    assert check(task) == "pass"
    write(task, SOLUTION + "print(fit(X, y, epochs=1))")
    expect(status).to_contain_text("You changed this answer after it passed")
    press(task, "Run")
    expect(status).to_contain_text("still passes")
    expect(task).to_contain_text("Solved")
    expect(task.locator("[data-exercise] samp")).to_contain_text("(array([1., 1.])")
    write(task, SOLUTION.replace("b += alpha * error", "pass"))
    press(task, "Run")
    expect(status).to_contain_text("no longer passes")
    expect(task).not_to_contain_text("Solved")


def test_marking_takes_a_reformatted_starter_for_no_answer(browser, host, site):
    book = json.loads((site / LAB / "learning-from-mistakes.ipynb").read_text("utf-8"))
    for cell in book["cells"]:
        task = cell["metadata"].get("course", {}).get("task", "")
        if task.startswith("exercise-"):
            cell["source"] = "".join(cell["source"]).replace("import numpy as np", "") + "\n# Hm"
        if task == "exercise-or":  # Nested deeply enough to crash the Python that parses it.
            cell["source"] = "1 + " * 100_000 + "1"
    with browser.new_page() as page:  # Not `visit`, since the crash is logged as an error.
        page.goto(f"{host.url}marking/")
        hand_in(page, {"lab.ipynb": json.dumps(book)})
        marks = finish(page, 1)["lab.ipynb"]
    assert [task for task in marks if task.startswith("exercise-") and marks[task]] == [
        "exercise-or"
    ]


def test_a_check_always_ends_and_a_wrong_fit_spares_the_next_task(visit):
    page = visit(LAB)
    first, second = page.locator("#exercise-and"), page.locator("#exercise-or")
    write(first, f"{ENDLESS}fit(0, 0)")
    write(second, ACCURACY + TRIAL)
    assert (check(first), check(second)) == ("fail", "pass")
    expect(first.locator(".verdict")).to_contain_text("Check that every loop ends")
    expect(second.locator(".verdict")).to_contain_text("a correct fit was used in its place")

    page.clock.install()
    write(first, "import time\nprint('asleep')\ntime.sleep(999)")
    press(first, "Check")
    expect(first.locator("[data-exercise] samp")).to_contain_text("asleep")
    page.clock.run_for(40_000)
    expect(first.locator(".verdict")).to_contain_text("still running after 30 seconds")


def test_an_answer_that_only_an_earlier_release_passed_is_no_longer_solved(visit):
    page = visit(LAB)
    save = """async ([id, code]) => {
        const { save } = await import("../../assets/shared/work/storage.js");
        const { judged } = await import("../../assets/shared/work/work.js");
        save(id, judged({ code }, true));
    }"""
    page.evaluate(save, ["exercise-and", FIT.replace("> 0", ">= 0")])
    page.evaluate(save, ["exercise-debug", FIT])
    page.reload()
    expect(page.locator("#exercise-and")).to_contain_text("does not pass", timeout=120_000)
    expect(page.locator(".busy")).to_have_count(0, timeout=120_000)
    assert solved(page) == {"exercise-debug"}
    page.reload()
    assert solved(page) == {"exercise-debug"} and page.locator(".busy").count() == 0


def test_work_survives_a_reload_a_second_tab_and_resets(visit, without_python):
    asking = "navigator.storage.persist = async () => (window.asked = true)"
    page = visit(LAB, before=asking)
    task, other = page.locator("#exercise-and"), second_tab(page)
    write(task, "mine = 'ŷ'")
    assert page.evaluate("window.asked")
    expect(other.locator("#exercise-and textarea")).to_have_value("mine = 'ŷ'")
    other.get_by_label("NAND", exact=True).check()

    # The first click in a second editor puts the caret where it lands.
    second = page.locator("#exercise-debug")
    area = second.locator("textarea")
    area.click(position={"x": 500, "y": area.bounding_box()["height"] - 20}, delay=100)
    expect(second.locator(".cm-content")).to_be_focused()
    page.keyboard.type("#")
    assert "#" in "".join(second.locator(".cm-line").all_inner_texts()[-2:])

    press(task, "Reset")
    task.get_by_role("textbox").press("x")
    press(task, "Reset")
    page.reload()
    expect(page.get_by_label("NAND", exact=True)).to_be_checked()
    assert "def fit" in task.locator("textarea").input_value()
    press(task, "Undo reset")
    press(task, "Undo reset")
    expect(task.locator("textarea")).to_have_value("mine = 'ŷ'")


@pytest.mark.parametrize("source", ["storage", "file"])
def test_the_first_releases_work_opens_whole_and_is_judged_afresh(visit, host, source):
    stored = json.loads((SAMPLES / "storage-1.json").read_text("utf-8"))
    page = visit(LAB)
    if source == "file":
        expect(load(page, (SAMPLES / "work-1.txt").read_bytes())).to_contain_text("Loaded 9 of")
    else:
        page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
        page.reload()
    records = {key.split(":")[1]: json.loads(text) for key, text in stored.items() if ":" in key}
    for name, record in records.items():
        if "code" in record:
            expect(page.locator(f"#{name} textarea")).to_have_value(record["code"])
    expect(page.get_by_label("z ≥ 0")).to_be_checked()
    # Five of this page's answers claim a pass, and three were changed after it.
    expect(page.locator(".busy")).to_have_count(0, timeout=120_000)
    assert solved(page) == {"exercise-and", "question-separable"}
    expect(page.locator(".md-nav--primary .progress", has_text="2 of ")).to_have_count(1)
    marked = set(re.findall(r"# %% (\S+) \(solved\)", download(page)))
    assert marked == {"exercise-and", "question-separable", "question-update"}
    press(page.locator("#exercise-boundary"), "Undo reset")
    expect(page.locator("#exercise-boundary textarea")).to_have_value(
        records["exercise-boundary"]["undo"]
    )
    page.goto(host.url + LECTURE)
    expect(page.get_by_label("New w₂")).to_have_value("0,7")


def test_work_moves_to_another_browser_and_overwrites_nothing(visit, without_python):
    here, there = visit(LAB), visit(LAB)
    for name, code in (("and", "old = 1"), ("or", "older = 2"), ("xor", "only = 3")):
        here.locator(f"#exercise-{name} textarea").fill(code)
    write(here.locator("[data-runnable]").first, "edited = 4")
    here.get_by_label("Your name").fill("Zoë")
    file = download(here)
    for name in ("and", "or"):
        there.locator(f"#exercise-{name} textarea").fill("newer = 5")
    there.reload()

    def code(name):
        return there.locator(f"#exercise-{name} textarea")

    for other in (b"print(1)", file.encode("cp1252"), b" " * 2_000_001):
        there.locator("#saved-work [role=status]").evaluate("(e) => e.replaceChildren()")
        expect(load(there, other)).to_contain_text("Nothing was loaded")
    expect(load(there, file.replace("\n", "\r\n").encode("utf-8-sig"))).to_contain_text(
        "2 of the 4"
    )
    expect(there.get_by_label("Your name")).to_have_value("Zoë")
    expect(there.locator("[data-edited] textarea")).to_have_value("edited = 4")
    assert [code(name).input_value() for name in ("and", "xor")] == ["newer = 5", "only = 3"]
    press(there.get_by_role("group", name="exercise and"), "Use the file's")
    press(there.get_by_role("group", name="exercise or"), "Keep this browser's")
    assert [code(name).input_value() for name in ("and", "or")] == ["old = 1", "newer = 5"]
    for name, other in (("and", "newer = 5"), ("or", "older = 2")):
        press(there.locator(f"#exercise-{name}"), "Undo reset")
        expect(code(name)).to_have_value(other)


def test_versions_share_work_and_courses_do_not(visit, host, without_python):
    page = visit(LAB)
    page.locator("#exercise-and textarea").fill("mine = 1")
    origin = host.url.removesuffix("fork/latest/")

    def as_fork(route):
        moved = re.sub(rf"{origin}[^/]+/[^/]+/", host.url, route.request.url)
        route.fulfill(response=route.fetch(url=moved))

    page.context.route(re.compile(rf"{origin}(fork/0.9.0|other/latest)/"), as_fork)
    for folder, shared in (("fork/0.9.0/", True), ("other/latest/", False)):
        other = second_tab(page, origin + folder + LAB)
        assert (other.locator("#exercise-and textarea").input_value() == "mine = 1") == shared
        other.wait_for_load_state("networkidle")

    # A tab that still runs the first release saves under its own key.
    page.evaluate("""localStorage["perceptron-course:exercise-and"] = '{"version":1,"code":"a"}'""")
    page.reload()
    expect(page.locator("#exercise-and textarea")).to_have_value("mine = 1")
    press(page.locator("#exercise-and"), "Undo reset")
    expect(page.locator("#exercise-and textarea")).to_have_value("a")


@pytest.mark.parametrize(
    ("key", "record"),
    [(KEY, '{"version":3,"code":"future"}'), ("perceptron-course:exercise-and", '{"code":"future')],
)
def test_an_unreadable_record_is_never_overwritten(visit, without_python, key, record):
    page = visit(LAB, before=f"localStorage['{key}'] = '{record}'")
    task = page.locator("#exercise-and")
    write(task, "new = 1")
    expect(task.get_by_role("alert")).to_contain_text("left as it is")
    assert page.evaluate(f"localStorage['{key}']") == record
    work = download(page)
    assert "future" in work and "new = 1" in work


@pytest.mark.parametrize(
    "trouble",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('') } })",
    ],
    ids=["full", "blocked"],
)
def test_storage_trouble_is_reported_and_breaks_nothing(visit, without_python, trouble):
    page = visit(LAB, before=trouble)
    task = page.locator("#exercise-and")
    write(task, "mine = 1")
    expect(task.get_by_role("alert")).to_contain_text("Not saved")
    press(task, "Reset")
    press(task, "Undo reset")
    assert "\nmine = 1" in download(page)
