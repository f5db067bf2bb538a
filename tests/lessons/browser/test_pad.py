"""The drawing pad, driven by a mouse, a finger and a keyboard."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_digits

from support import ROOT, press

SHAPES = [
    (digit, [np.array(stroke.split(), float).reshape(-1, 2) / 10 for stroke in strokes])
    for digit, strokes in json.loads((ROOT / "tests/lessons/handwriting.json").read_text())[
        "shapes"
    ]
]
SEVEN = [np.array([[0.2, 0], [0.8, 0], [0.4, 1]])]
SHOWN = """async (pad) => {
  await new Promise(requestAnimationFrame);
  const all = (selector, read) => [...pad.querySelectorAll(selector)].map(read);
  const pixels = all("rect", (rect) => 16 * rect.getAttribute("fill-opacity"));
  return [pixels, all(".score", (score) => score.textContent)];
}"""


class Pad:
    def __init__(self, visit, **options):
        self.page = visit("lessons/digits/#draw-a-digit", **options)
        self.root = self.page.locator("[data-control=pad]")
        self.paper = self.root.get_by_role("application")
        self.paper.scroll_into_view_if_needed()
        self.weights = np.array(json.loads(self.root.get_attribute("data-settings"))["weights"])

    def on_screen(self, stroke, corner=0.1, size=0.8):
        box = self.paper.bounding_box()
        return ([box["x"], box["y"]] + (corner + size * stroke) * box["width"]).tolist()

    def draw(self, strokes, **place):
        press(self.root, "Clear")
        for stroke in strokes:
            first, *rest = self.on_screen(stroke, **place)
            self.page.mouse.move(*first)
            self.page.mouse.down()
            for point in rest:
                self.page.mouse.move(*point)
            self.page.mouse.up()

    def read(self):
        """The pixels and the answer, once the ten scores have been checked against NumPy."""
        pixels, shown = self.root.evaluate(SHOWN)
        scores = self.weights @ [*pixels, 1]
        assert [int(text.replace("−", "-")) for text in shown] == pytest.approx(scores, abs=0.501)
        best, second = np.argsort(-scores)[:2]
        said = self.root.get_by_role("status").inner_text()
        assert f"It reads {best}. Its second choice is {second}." in said
        assert self.root.locator(".best b").inner_text() == str(best)
        return np.reshape(pixels, (8, 8)), best


def test_a_mouse_draws_digits_that_the_lessons_model_reads(visit):
    pad = Pad(visit)
    data, labels = load_digits(return_X_y=True)
    guesses = (data @ pad.weights[:, :-1].T + pad.weights[:, -1]).argmax(axis=1)
    reported = f"test accuracy {np.mean(guesses[1400:] == labels[1400:]):.1%}"
    assert reported in pad.page.locator("article").text_content()

    right = []
    for digit, strokes in SHAPES:
        pad.draw(strokes)
        pixels, answer = pad.read()
        right += [digit] * int(answer == digit)
        # Like the data: full height, centred, and with a usual amount of ink.
        columns = np.flatnonzero(pixels.any(axis=0))
        assert pixels[0].any() and pixels[-1].any() and columns[0] + columns[-1] == 7
        assert np.percentile(data.sum(1), 10) < pixels.sum() < np.percentile(data.sum(1), 90)
    assert set(right) == set(range(10)) and len(right) >= len(SHAPES) - 3

    pad.draw(SEVEN)
    large, _ = pad.read()
    pad.draw(SEVEN, corner=0.05, size=0.3)
    small, answer = pad.read()
    assert answer == 7 and abs(small - large).max() <= 2
    pad.root.get_by_label("Centre and scale").uncheck()
    raw, _ = pad.read()
    assert raw[:4, :4].sum() == raw.sum() > 0

    # A stroke that leaves the pad ends when the button is let go there.
    pad.draw([np.array([[0.5, 0], [0.5, 1.4]])])
    line, _ = pad.read()
    pad.page.mouse.move(*pad.on_screen(np.zeros(2)))
    assert (pad.read()[0] == line).all() and line[-1].any() and not line[:, :3].any()

    for digit in range(3):
        press(pad.root, "Show one from the data")
        first = 1000 + list(labels[1000:]).index(digit)
        assert (pad.read()[0].ravel() == data[first]).all()
        expect(pad.root.get_by_role("status")).to_contain_text(f"is labelled {digit}")
    press(pad.root, "Clear")
    assert pad.root.evaluate(SHOWN) == [[0] * 64, [""] * 10]


def test_a_finger_or_the_keys_draw_without_scrolling_the_page(visit):
    pad = Pad(visit, has_touch=True, is_mobile=True, viewport={"width": 360, "height": 740})
    pad.paper.focus()
    pad.root.evaluate(SHOWN)
    top, touch = pad.paper.bounding_box()["y"], pad.page.context.new_cdp_session(pad.page)
    for index, (x, y) in enumerate(pad.on_screen(SEVEN[0])):
        kind = "touchMove" if index else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert pad.read()[1] == 7

    left, right, up, down = (f"Arrow{way}" for way in ("Left", "Right", "Up", "Down"))
    side = [down] * 7
    ring = [right, right, "PageDown", *side, "End", left, left, "Home", *[up] * 7, "PageUp"]
    for key in ["Delete", *[up] * 16, down, "Space", *ring]:
        pad.page.keyboard.press(key)
    expect(pad.root.get_by_role("status")).to_contain_text("Pen down")
    drawn, answer = pad.read()
    for key in ["Space", "PageDown", "PageDown"]:
        pad.page.keyboard.press(key)
    assert answer == 0 and (pad.read()[0] == drawn).all()
    assert pad.paper.bounding_box()["y"] == top
    assert pad.page.evaluate("document.documentElement.scrollWidth") <= 360
