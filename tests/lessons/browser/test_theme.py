"""What our templates change in the theme: the palette's switch, and the gradual layout."""

import json

import pytest
from playwright.sync_api import expect

from support import ROOT

PAGE = "lessons/fundamentals/"
LIGHT, DARK = "default", "slate"
PLACES = """() => [...document.querySelectorAll("article > *")].map((part) => {
  const { top, height } = part.getBoundingClientRect();
  const { contentVisibility } = getComputedStyle(part);
  return [Math.round(height && top + scrollY), Math.round(height), contentVisibility];
})"""
TOP = "(heading) => heading.getBoundingClientRect().top"
# Follow a link to a section in the middle while most parts are still waiting.
JUMP_EARLY = """addEventListener("DOMContentLoaded", () => {
  const heading = document.querySelectorAll("article > h2")[5];
  window.wasWaiting = getComputedStyle(heading).contentVisibility === "auto";
  location.hash ||= heading.id;
})"""


def expect_scheme(page, scheme):
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", scheme)
    expect(page.locator("html")).to_have_css("color-scheme", "dark" if scheme == DARK else "normal")
    other = "light" if scheme == DARK else "dark"
    expect(page.locator("[for^=__palette]:visible")).to_have_attribute(
        "title", f"Switch to {other} mode"
    )


def test_a_dark_page_does_not_wait_for_the_themes_script(visit, host):
    host.refused.append("javascripts/bundle")
    expect_scheme(visit(PAGE, color_scheme="dark"), DARK)


def test_the_colours_follow_the_system_until_the_reader_chooses(visit):
    page = visit("numpy/", color_scheme="light")
    expect_scheme(page, LIGHT)
    page.emulate_media(color_scheme="dark")
    expect_scheme(page, DARK)
    page.get_by_title("Switch to light mode").click()
    expect_scheme(page, LIGHT)
    page.reload()
    expect_scheme(page, LIGHT)
    page.locator("[name=__palette]:checked").focus()
    for key, scheme in (("Enter", DARK), ("Enter", LIGHT), ("ArrowRight", DARK)):
        page.keyboard.press(key)
        expect_scheme(page, scheme)


def test_a_choice_that_the_theme_stored_still_holds(visit):
    key = "/fork/latest/.__palette"
    light = json.loads((ROOT / "tests/samples/storage-1.json").read_bytes())[key]
    store = f"localStorage.setItem({json.dumps(key)}, {json.dumps(light)})"
    expect_scheme(visit("numpy/", before=store, color_scheme="dark"), LIGHT)


@pytest.mark.parametrize("width", [360, 1440])
def test_a_gradual_layout_ends_as_an_ordinary_one_and_keeps_the_readers_place(visit, width):
    size = {"width": width, "height": 800}
    gradual = visit(PAGE, before=JUMP_EARLY, viewport=size)
    at_once = visit(f"{PAGE}#{gradual.url.partition('#')[2]}", before=JUMP_EARLY, viewport=size)
    for page, was_waiting in ((gradual, True), (at_once, False)):
        page.wait_for_load_state("networkidle")
        assert page.evaluate("wasWaiting") is was_waiting
        assert 40 < page.locator("article > h2").nth(5).evaluate(TOP) < 100
    assert gradual.evaluate(PLACES) == at_once.evaluate(PLACES)


def test_a_reload_returns_to_the_same_place(visit):
    page = visit(PAGE)
    heading = page.locator("article > h2").nth(5)
    heading.scroll_into_view_if_needed()
    before = heading.evaluate(TOP)
    page.reload(wait_until="networkidle")
    assert heading.evaluate(TOP) == pytest.approx(before, abs=2)
