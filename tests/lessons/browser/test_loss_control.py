"""The loss control, on the lesson's own page, against the lesson's Python."""

import re

import numpy as np
import pytest
from edited import Edited
from playwright.sync_api import expect

from support import press


@pytest.fixture(scope="module")
def lesson():
    return Edited("loss", {}, until="descent").names


def open_control(visit, **options):
    root = visit("lessons/loss/", **options).locator("[data-control=loss]")
    expect(root.locator(".stage")).to_be_visible()
    root.scroll_into_view_if_needed()
    return root


def numbers(text):
    return [float(n) for n in re.findall(r"-?\d+(?:\.\d+)?(?:e-\d+)?", text.replace("−", "-"))]


def test_it_shows_what_the_lessons_descend_computes(visit, lesson):
    root = open_control(visit)
    rate, epoch = (root.get_by_role("slider", name=name) for name in ("Rate", "Epoch"))
    X, y, A = lesson["X_noisy"], lesson["y_noisy"], lesson["A_noisy"]
    for name, schedule, position, stop in [
        ("Perceptron", "Shrinking rate", 0, 40),
        ("Hinge", "Fixed rate", 4, 7),
        ("Logistic", "Shrinking rate", 3, 23),
    ]:
        press(root, name)
        press(root, schedule)
        rate.fill(str(position))
        epoch.fill(str(stop))
        expect(root.locator("[aria-pressed=true]")).to_have_text([name, schedule])

        divisors = np.arange(1, 41) if schedule == "Shrinking rate" else np.ones(40)
        rates = float(rate.get_attribute("aria-valuetext")) / divisors
        path = lesson["descend"](A, lesson[f"{name.lower()}_derivative"], rates)
        losses = [lesson[f"{name.lower()}_loss"](A @ v).mean() for v in [np.zeros(3), *path]]
        v = path[stop - 1]
        mistakes = np.sum((X @ v[:2] + v[2] > 0) != y)
        shown = numbers(root.locator(".readout").inner_text())
        assert shown == pytest.approx([losses[stop], mistakes, *v], rel=0.006)
        assert root.locator(".plane .ring").get_attribute("d").count("M") == mistakes

        # Read the solid curve against the chart's own axis.
        heights = numbers(root.locator(".run .line:not(.to-come)").get_attribute("d"))[1::2]
        grid = [numbers(line.get_attribute("d"))[1] for line in root.locator(".curves .grid").all()]
        levels = root.locator(".curves .tick.end").all_text_contents()
        drawn = np.interp(heights, grid[::-1], np.array(levels[::-1], float))
        assert drawn == pytest.approx(losses[: stop + 1], rel=1e-3, abs=1e-12)


def test_it_plays_pauses_and_follows_the_pointer_and_the_keyboard(visit):
    root = open_control(visit)
    page, epoch = root.page, root.get_by_role("slider", name="Epoch")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    press(root, "Play")
    page.clock.run_for(1000)
    press(root, "Pause")
    paused = epoch.input_value()
    page.clock.run_for(1000)
    assert 0 < int(paused) < 40 and epoch.input_value() == paused
    press(root, "Play")
    page.clock.run_for(10_000)
    assert epoch.input_value() == "40"
    expect(root.get_by_role("button", name="Play")).to_be_visible()

    tick = root.locator(".curves text", has_text=re.compile("^20$")).bounding_box()
    page.mouse.click(tick["x"] + tick["width"] / 2, tick["y"] - 50)
    epoch.press("ArrowRight")
    assert epoch.input_value() == "21"


def test_on_a_phone_it_fits_and_with_reduced_motion_it_steps(visit):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
    root = open_control(visit, reduced_motion="reduce", **phone)
    frame = root.bounding_box()
    for part in root.locator("button, input, svg, .readout").all():
        box = part.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        for start, size in [("x", "width"), ("y", "height")]:
            assert frame[start] - 1 <= box[start] <= frame[start] + frame[size] - box[size] + 1
    for expected in "01":
        root.get_by_role("button", name="Step").tap()
        expect(root.get_by_role("slider", name="Epoch")).to_have_value(expected)

    root.page.emulate_media(media="print")
    expect(root).to_be_hidden()
    expect(root.page.locator("#figure-descent > svg.plot")).to_be_visible()
