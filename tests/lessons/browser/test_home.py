"""The home page: a perceptron that learns, and the way back into the lessons."""

import json

import pytest
from playwright.sync_api import expect

from support import press

CONTROL = '[data-control="learning"]'


def mistakes_by_hand(run):
    start, count = run["neurons"][0]["model"], 0
    (w1, w2), b = start["weights"], start["bias"]
    for (x1, x2), label in list(zip(run["X"], run["y"], strict=True)) * 100:
        step = 0.1 * (label - (w1 * x1 + w2 * x2 + b > 0))
        w1, w2, b, count = w1 + step * x1, w2 + step * x2, b + step, count + (step != 0)
    return count


def test_it_learns_on_arrival_without_python_and_again_after_a_drag(visit, host):
    host.sent.clear()
    page = visit("")
    control, status = page.locator(CONTROL), page.locator(f"{CONTROL} .status")
    expect(status).to_contain_text("after 1 update")
    press(control, "Pause")
    paused = control.locator("svg").inner_html()
    page.wait_for_timeout(500)
    assert control.locator("svg").inner_html() == paused
    press(control, "Play")
    count = mistakes_by_hand(json.loads(control.get_attribute("data-settings"))["run"])
    expect(status).to_contain_text(f"All correct after {count} updates", timeout=60_000)
    assert [path for path in host.sent if "pyodide" in path] == []

    circles, triangles = (control.locator(f".point.class-{n}") for n in (0, 1))
    x, y = circles.evaluate(
        "(marks) => { const at = marks.getPointAtLength(0).matrixTransform(marks.getScreenCTM());"
        " return [at.x, at.y]; }"
    )
    among = triangles.bounding_box()
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(among["x"] + 0.8 * among["width"], among["y"] + 0.2 * among["height"], steps=4)
    expect(status).to_have_text(f"1 of 24 wrong after {count} updates.")
    page.mouse.up()
    expect(status).to_contain_text(f"after {count + 1} updates")
    press(control, "Reset the points")
    expect(control.get_by_role("button", name="Reset the points")).to_be_hidden()


def test_it_waits_for_a_reader_who_asks_for_less_motion(visit):
    page = visit("", reduced_motion="reduce")
    page.wait_for_timeout(1500)
    expect(page.locator(f"{CONTROL} .status")).to_contain_text("after 0 updates")
    press(page.locator(CONTROL), "Play")
    expect(page.locator(f"{CONTROL} .status")).to_contain_text("after 1 update")


def test_the_longest_status_stays_clear_of_the_picture_and_the_buttons(visit):
    page = visit("", reduced_motion="reduce", has_touch=True)
    expect(page.locator(f"{CONTROL} .status")).to_be_visible()
    page.locator(CONTROL).evaluate(
        """(root) => {
          root.querySelector(".status").textContent =
            "All correct after 1234 updates. Drag a point across the line.";
          root.querySelector("button[hidden]").hidden = false;
        }"""
    )
    for width in (320, 390, 700, 1440):
        page.set_viewport_size({"width": width, "height": 800})
        picture, status, buttons = (
            part.bounding_box() for part in page.locator(f"{CONTROL} > *").all()
        )
        assert picture["y"] + picture["height"] <= status["y"] <= buttons["y"] - status["height"]


@pytest.mark.parametrize("width", [360, 1440])
def test_each_lesson_has_a_picture_and_its_card_is_its_link(visit, width):
    page = visit("", viewport={"width": width, "height": 800}, reduced_motion="reduce")
    cards = page.locator(".cards.lessons li")
    expect(cards.locator("svg.thumbnail")).to_have_count(cards.count())
    assert cards.locator(".key").count() > cards.locator(".key:visible").count() == 0
    cards.nth(1).scroll_into_view_if_needed()
    box = cards.nth(1).locator("svg").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_url("**/lessons/learning-from-mistakes/")


def test_the_first_button_leads_to_the_next_task(visit, host):
    page = visit("lessons/fundamentals/")
    question = page.locator("#question-rain")
    question.locator("[data-answer]").fill("1.75")
    press(question, "Check")
    page.goto(host.url)
    expect(page.locator(".cards.lessons .progress")).to_contain_text("1 of ")
    expect(page.locator("#continue")).to_have_text("Continue: Perceptron Fundamentals")
    assert page.locator("#continue").get_attribute("href").endswith("/#question-output")
