"""Playing the hidden layer's runs. test_controls_follow_edits.py checks what the frames show."""

import re

from playwright.sync_api import expect

from support import press


def test_it_plays_changes_seed_in_mid_run_and_follows_the_pointer(visit):
    page = visit("lessons/beyond-xor/#figure-learning")
    root = page.locator("#figure-learning .control")
    slider, readout = root.get_by_role("slider", name="Step"), root.locator(".readout")
    expect(readout).to_contain_text("0 mistakes")
    page.clock.install(time=0)
    page.clock.pause_at(3600)

    def step():
        return int(slider.get_attribute("aria-valuetext"))

    press(root, "Play")
    assert step() == 0
    page.clock.run_for(1000)
    press(root, "Seed 1")
    assert 0 < step() < 100
    page.clock.run_for(10_000)
    assert step() == 1000
    expect(readout).to_contain_text(re.compile("Loss 0.35.*01 → 0.50.*11 → 0.50"))
    expect(root.locator("[aria-pressed=true]")).to_have_text("Seed 1")

    root.locator(".curves").scroll_into_view_if_needed()
    tick = root.locator(".curves text", has_text=re.compile("^200$")).bounding_box()
    page.mouse.click(tick["x"] + tick["width"] / 2, tick["y"] - 30)
    assert abs(step() - 200) < 20
    expect(root.get_by_role("button", name="Play")).to_be_visible()
