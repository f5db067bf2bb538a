"""Step through, and the keys that run a block."""

import pytest
from checker.fits import PER_FEATURE, fit
from editing import write
from playwright.sync_api import expect

from support import press

LAB = "lessons/learning-from-mistakes/"
WRONG_SIGN = fit("w = w + e * x\n            b = b - e")
# The text under the middle of the band that marks a line, if that point can be seen.
MARKED = """(content) => {
    const style = getComputedStyle(content), box = content.getBoundingClientRect();
    const y = box.top + parseFloat(style.backgroundPositionY) + 11;
    return document.elementFromPoint(box.left + 5, y).closest(".cm-line").textContent.trim();
}"""


def step_through(task, code=None):
    if code:
        write(task, code)
    press(task, "Check")
    task.get_by_role("button", name="Step through").click(timeout=120_000)
    return task.locator(".replay")


def marked(task):
    return task.locator(".cm-content").evaluate(MARKED)


@pytest.mark.parametrize("size", [(375, 667), (1280, 720)], ids=["phone", "desktop"])
def test_the_line_the_variables_and_both_pictures_are_in_view_together(visit, size):
    page = visit(LAB, viewport=dict(zip(("width", "height"), size, strict=True)))
    task = page.locator("#exercise-and")
    replay = step_through(task, "# far down\n" * 30 + WRONG_SIGN)
    assert marked(task).startswith("def fit")
    replay.get_by_role("button", name="Back").click(force=True)
    expect(replay.get_by_role("slider")).to_have_attribute("aria-valuetext", "1 of 14")
    press(replay, "First difference")
    assert marked(task) == "b = b - e"
    expect(replay.locator("mark")).to_have_text(["b = -1.0 (was 0.0)"])
    expect(replay.locator(".both > div").first).to_contain_text("Yours: w = [0, 1], b = −1")
    expect(replay.locator(".both > div").last).to_contain_text("update 1: w = [0, 1], b = 1")
    expect(replay.locator(".readout")).to_be_in_viewport(ratio=1)
    for side in (0, 1):
        expect(replay.locator("svg.plane").nth(side)).to_be_in_viewport(ratio=0.5)
    expect(task.locator(".verdict svg")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
    press(replay, "Back")
    assert marked(task) == "w = w + e * x"

    press(replay, "Close")
    expect(task.get_by_role("button", name="Step through")).to_be_focused()
    page.keyboard.press("Enter")
    expect(replay).to_be_visible()
    task.locator(".cm-content").press("#")
    expect(replay).to_have_count(0)
    expect(task.get_by_role("button", name="Step through")).to_have_count(0)


def test_the_first_difference_is_never_a_half_made_update(visit):
    task = visit(LAB).locator("#exercise-and")
    for code, line in [
        # One weight at a time, all correct, and then no bias.
        (fit(PER_FEATURE), "return w, b"),
        (
            fit("b += r * e\n            w = w + 2 * r * e * x * (epoch + 1)", rate=0.1),
            "b += r * e",
        ),
        (fit(after="b *= 2 if epoch else 1"), "b *= 2 if epoch else 1"),
    ]:
        press(step_through(task, code), "First difference")
        assert marked(task) == line
    replay = step_through(task, WRONG_SIGN.replace("w", "u"))
    expect(replay.locator(".readout")).to_contain_text("epochs = 1")
    press(replay, "Next")
    expect(replay.locator("svg")).to_have_count(0)
    expect(replay.get_by_role("button", name="First difference")).to_have_count(0)


def test_an_endless_run_an_error_and_an_untouched_starter(visit):
    page = visit(LAB)
    for anchor, code, words in [
        ("and", "def fit(X, y, epochs):\n    while True: pass", "The replay is cut here"),
        ("or", "def accuracy(X, y, w, b):\n    return '<b>' + 1", "Line 2: stops with TypeError"),
        ("debug", None, "b = "),
    ]:
        replay = step_through(page.locator(f"#exercise-{anchor}"), code)
        replay.get_by_role("slider").press("End")
        expect(replay).to_contain_text(words)


@pytest.mark.parametrize("keys", ["Control+Enter", "Shift+Enter"])
def test_enter_with_a_modifier_runs_and_types_nothing(visit, keys):
    page = visit(LAB)
    for block in (page.locator("[data-runnable]").first, page.locator("[data-exercise=and]")):
        write(block, "print(6 * 7); breakpoint()")
        page.keyboard.press(keys)
        expect(block.locator("samp")).to_contain_text("42\n", timeout=120_000)
        expect(block.locator("samp")).to_contain_text("cannot pause code here")
        expect(block.locator(".cm-line")).to_have_count(1)


def test_the_keys_run_the_code_of_your_data(visit):
    page = visit("your-data/")
    press(page, "Try it on penguins")
    expect(page.locator(".script")).to_be_visible(timeout=120_000)
    write(page.locator(".script"), "breakpoint()")
    page.keyboard.press("Control+Enter")
    expect(page.locator("[data-part=failure]")).to_contain_text("cannot pause code here")
