"""The theme works as Material documents it: its palette, its search, and the reader's place."""

import json

import pytest
from playwright.sync_api import expect

from support import ROOT, build, small_course

PAGE = "lessons/fundamentals/"
LIGHT, DARK = "default", "slate"
TOP = "(heading) => heading.getBoundingClientRect().top"
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}


def expect_scheme(page, scheme):
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", scheme)
    expect(page.locator("html")).to_have_css("color-scheme", "dark" if scheme == DARK else "normal")
    other = "light" if scheme == DARK else "dark"
    expect(page.locator("[for^=__palette]:visible")).to_have_attribute(
        "title", f"Switch to {other} mode"
    )


def test_the_colours_start_as_the_systems_and_keep_the_readers_choice(visit):
    expect_scheme(visit("numpy/", color_scheme="light"), LIGHT)
    page = visit("numpy/", color_scheme="dark")
    expect_scheme(page, DARK)
    page.get_by_title("Switch to light mode").click()
    expect_scheme(page, LIGHT)
    page.reload()
    expect_scheme(page, LIGHT)
    page.locator("[name=__palette]").first.focus()
    for scheme in (DARK, LIGHT):
        page.keyboard.press("Enter")
        expect_scheme(page, scheme)


def test_a_choice_that_an_earlier_release_stored_still_holds(visit):
    key = "/fork/latest/.__palette"
    first_release = json.loads((ROOT / "tests/samples/storage-1.json").read_bytes())[key]
    for light in (first_release, '{"index":0}'):
        store = f"localStorage.setItem({json.dumps(key)}, {json.dumps(light)})"
        expect_scheme(visit("numpy/", before=store, color_scheme="dark"), LIGHT)


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_reload_and_back_return_to_the_same_place(visit, host, device):
    page = visit(PAGE, **device)
    page.wait_for_load_state("networkidle")
    heading = page.locator("article > h2").nth(5)
    heading.scroll_into_view_if_needed()
    before = heading.evaluate(TOP)
    page.goto(f"{host.url}cite/")
    for come_back in (page.go_back, page.reload):
        come_back(wait_until="networkidle")
        assert heading.evaluate(TOP) == pytest.approx(before, abs=2)


@pytest.mark.parametrize(
    ("start", "result"), [(0, f"{PAGE}#xor"), (900, f"{PAGE}#xor"), (900, "glossary/#xor")]
)
def test_on_a_phone_a_search_result_scrolls_there_and_back_returns(visit, start, result):
    page = visit(PAGE, **PHONE)
    page.wait_for_load_state("networkidle")
    page.evaluate(f"scrollTo(0, {start})")
    page.locator(".md-header__button[for=__search]").tap()
    expect(page.locator("body")).to_have_css("position", "fixed")
    page.get_by_role("textbox", name="Search").press_sequentially("XOR")
    page.locator(f".md-search-result__link[href$='{result}']").tap()
    page.wait_for_url(f"**/{result}")
    page.wait_for_timeout(1000)  # The theme puts the page back where it was when search closes.
    expect(page.locator("#xor")).to_be_in_viewport()
    page.go_back(wait_until="networkidle")
    page.wait_for_function(f"Math.abs(scrollY - {start}) < 2")


def test_a_fork_can_turn_on_search_suggestions_and_highlights(visit, serve, tmp_path):
    folder = small_course(tmp_path, {"page.md": "# Hyperplane\n\nIt divides the space."})
    settings = folder / "mkdocs.yml"
    features = "  features:\n  - search.suggest\n  - search.highlight\n"
    settings.write_text(settings.read_text().replace("  features:\n", features))
    assert build(folder).returncode == 0
    page = visit("", host=serve(folder / "site"))
    page.wait_for_load_state("networkidle")
    page.get_by_role("textbox", name="Search").press_sequentially("hyperp", delay=100)
    expect(page.locator(".md-search__suggest")).to_have_text("hyperplane")
    page.locator(".md-search-result__link").first.click()
    expect(page.locator("article.md-content__inner mark")).to_contain_text("Hyperp")
