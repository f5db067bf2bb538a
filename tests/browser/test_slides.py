import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from support import ROOT

DECKS = sorted(path.stem for path in ROOT.glob("docs/slides/*.md") if path.stem != "index")
SPILLS = """(slide) => [...slide.querySelectorAll("h1, h2, p, li, table, figure, .formula, .stage")]
  .filter((part) => {
    const box = part.getBoundingClientRect();
    return box.bottom > 690 || box.right > 1280 || box.left < 0;
  }).map((part) => part.textContent.slice(0, 40))"""


@pytest.mark.parametrize("deck", DECKS)
def test_every_slide_fits_has_notes_and_prints_on_one_page(visit, deck):
    page = visit(f"slides/{deck}/", viewport={"width": 1280, "height": 720})
    slides = page.locator(".slides > section").all()
    assert len(slides) > 8
    for slide in slides:
        expect(slide).to_contain_class("present")
        for control in slide.locator(".control").all():
            expect(control.locator("button, input").first).to_be_visible()
        assert slide.evaluate(SPILLS) == []
        assert slide.locator("aside.notes").text_content().strip()
        page.keyboard.press("Space")

    page.keyboard.press("Control+p")
    expect(page.locator(".pdf-page")).to_have_count(len(slides))
    pdf = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True)))
    assert len(pdf.pages) == len(slides)
