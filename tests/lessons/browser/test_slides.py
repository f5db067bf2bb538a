import io

import pytest
from pages import read, render
from playwright.sync_api import expect
from pypdf import PdfReader

from perceptron_course.site.write import slides
from support import ROOT, press

DECKS = sorted(path.stem for path in ROOT.glob("docs/slides/*.md") if path.stem != "index")
SCREEN = {"width": 1280, "height": 720}
# A question must fit with its longest verdict, which an empty form gets.
SPILLS = """(slide) => {
  slide.querySelector(".answers button")?.click();
  const floor = slide.querySelector(".credit").getBoundingClientRect().top;
  return [...slide.querySelectorAll(":not(svg *, math *, .credit)")].filter((part) => {
    const box = part.getBoundingClientRect();
    const cut = part.matches("pre, code, .scroll") && part.scrollWidth > part.clientWidth + 1;
    const outside = box.bottom > floor || box.right > 1280 || box.left < 0;
    return part.checkVisibility() && (cut || outside);
  }).map((part) => `${slide.firstChild.textContent}: ${part.outerHTML.slice(0, 60)}`);
}"""
SYNTAX = """
++ctrl+c++ ==marked== :material-check: `#!python range(3)`, a note[^1].

- [x] Done

=== "First"

    In the first tab.

=== "Second"

    In the second tab.

!!! tip "A box"

    Its words.

[^1]: The footnote.
"""


def go_to(page, selector):
    """The first slide that has `selector`."""
    page.wait_for_selector("section.present")
    slide = page.locator("#__deck > section", has=page.locator(selector)).first
    slide.evaluate("(slide) => Reveal.slide(Reveal.getIndices(slide).h)")
    return slide


def left_margins(page):
    """How far from its left edge the text of each printed page starts, in pixels."""
    margins = []
    for sheet in PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages:
        assert (sheet.mediabox.width, sheet.mediabox.height) == (960, 540)  # In points.
        starts = []

        def note(text, outer, inner, *_, starts=starts):
            if text.strip():
                starts.append(round((inner[4] * outer[0] + outer[4]) / 0.75))

        sheet.extract_text(visitor_text=note)
        margins.append(min(starts))
    return margins


@pytest.mark.parametrize("deck", DECKS)
def test_every_slide_fits_has_notes_and_prints_on_one_page(visit, deck):
    page = visit(f"slides/{deck}/", viewport=SCREEN)
    each, spills = page.locator("#__deck > section").all(), []
    assert len(each) > 8
    for slide in each:
        expect(slide).to_contain_class("present")
        for control in slide.locator(".control").all():
            expect(control.locator("button, input").first).to_be_visible()
        spills += slide.evaluate(SPILLS)
        assert slide.locator("aside.notes").text_content().strip()
        page.keyboard.press("Space")
    assert spills == []
    assert left_margins(page) == [64] * len(each)


def test_the_paper_version_prints_the_same_pages(visit):
    page = visit(f"slides/{DECKS[0]}/?print-pdf", viewport=SCREEN)
    expect(page.locator(".pdf-page").first).to_be_visible()
    count = page.locator("#__deck section").count()
    assert left_margins(page) == [64] * count


def test_materials_syntax_has_its_styles_on_a_slide(visit):
    deck = render(read(SYNTAX, "slides/a.md"))
    page = visit(f"slides/{DECKS[0]}/", viewport=SCREEN)
    slide = page.locator("section.present")
    slide.evaluate(
        """(slide, html) => {
          const made = document.createRange().createContextualFragment(html).firstChild;
          slide.replaceChildren(...[...made.children].slice(1), slide.querySelector(".credit"));
        }""",
        slides.write(deck, deck),
    )

    def style(selector, name):
        return slide.locator(selector).first.evaluate(f"(e) => getComputedStyle(e).{name}")

    assert style("kbd", "boxShadow") != "none"
    assert style(".admonition", "borderLeftStyle") == "solid"
    assert style("code .nb", "color") != style("code", "color")
    assert style(".task-list-item", "listStyleType") == "none"
    assert 30 < slide.locator(".twemoji svg").bounding_box()["height"] < 45
    assert style(".slide-footnote", "fontSize") == "22px"
    expect(slide.get_by_text("In the second tab")).to_be_hidden()
    slide.get_by_text("Second", exact=True).click()
    expect(slide.get_by_text("In the second tab")).to_be_visible()
    assert slide.evaluate(SPILLS) == []


def test_a_question_is_checked_and_not_saved(visit):
    page = visit("slides/fundamentals/", viewport=SCREEN)
    slide = go_to(page, "[data-answer]")
    for box in slide.locator("[data-answer]").all():
        box.fill(box.get_attribute("data-answer"))
    press(slide, "Check")
    expect(slide.locator(".verdict")).to_have_text("Right.")
    box.fill("99")
    expect(slide.locator(".verdict")).to_be_empty()
    box.press("Enter")
    expect(slide.locator(".verdict")).to_contain_text("It is not 99.")
    assert "question" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_clicker_turns_the_slide_after_a_slider_is_used(visit):
    page = visit("slides/fundamentals/", viewport=SCREEN)
    slide = go_to(page, "[data-control=weights]")
    slider = slide.get_by_role("slider").first
    slider.click()
    value, number = slider.input_value(), page.evaluate("Reveal.getIndices().h")
    for key, moved in (("PageDown", 1), ("ArrowRight", 2), ("PageUp", 1)):
        page.keyboard.press(key)
        assert page.evaluate("Reveal.getIndices().h") == number + moved
    assert slide.locator("[type=range]").first.input_value() == value


def test_the_decks_keys_work_after_a_control_or_a_question_is_used(visit):
    page = visit("slides/fundamentals/", viewport=SCREEN)
    for used in (
        "[data-control=weights] [type=range]",
        "[data-control=weights] button",
        "[data-control=trace] input",
        "[data-answer]",
    ):
        part = go_to(page, used).locator(used).first
        for key, state in (("b", "isPaused"), ("Escape", "isOverview")):
            part.click()
            for expected in (True, False):
                page.keyboard.press(key)
                assert page.evaluate(f"Reveal.{state}()") == expected, (used, key)

    box = go_to(page, "[data-control=trace]").get_by_role("textbox").first
    box.press_sequentially("-1.5 / 2")
    expect(box).to_have_value("-1.5 / 2")
    assert "trace" not in page.evaluate("JSON.stringify(localStorage)")

    go_to(page, "[type=range]").get_by_role("slider").first.click()
    number = page.evaluate("Reveal.getIndices().h")
    for key, moved in (("ArrowRight", 0), ("Space", 1)):
        page.keyboard.press(key)
        assert page.evaluate("Reveal.getIndices().h") == number + moved

    page = visit("slides/learning-from-mistakes/", viewport=SCREEN)
    option = go_to(page, "[data-right]").locator("[data-right]").first
    for key in ("Space", "b"):
        option.press(key)
    assert option.is_checked() and page.evaluate("Reveal.isPaused()")


def test_the_speakers_window_moves_the_projected_controls(visit):
    page = visit("slides/fundamentals/", viewport=SCREEN)
    projected = go_to(page, "[data-control=weights]")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    preview = speaker.frame_locator("#current-slide iframe").locator("section.present")

    def assert_both_changed(before):
        expect(preview.locator(".readout")).not_to_have_text(before)
        now = preview.locator(".readout").text_content()
        expect(projected.locator(".readout")).to_have_text(now)
        return now

    start = preview.locator(".readout").text_content()
    preview.get_by_role("slider").first.press("ArrowRight")
    moved = assert_both_changed(start)
    box = preview.locator(".handle").bounding_box()
    speaker.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    speaker.mouse.down()
    speaker.mouse.move(box["x"] + 60, box["y"] + 30, steps=3)
    speaker.mouse.up()
    assert_both_changed(moved)
    press(projected, "Reset")
    expect(preview.locator(".readout")).to_have_text(start)

    projected = go_to(page, "[data-control=trace]")
    first = projected.locator(".stage").text_content()
    press(preview, "New numbers")
    expect(projected.locator(".stage")).not_to_have_text(first)
    preview.get_by_role("textbox").first.fill("99")
    preview.get_by_role("textbox").first.press("Enter")
    expect(projected.locator(".outcome")).not_to_be_empty()
    expect(projected.locator(".stage")).to_have_text(preview.locator(".stage").text_content())

    go_to(page, ".notes a")
    with page.context.expect_page() as tab:
        speaker.locator(".speaker-controls-notes a").first.click()
    expect(tab.value.locator("article h1")).to_be_visible()
    expect(speaker.locator("#current-slide")).to_be_visible()
