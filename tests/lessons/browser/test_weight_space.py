"""The weight-space control: its steps against the core, and its cone against the half-planes."""

import html
import json
import re
from itertools import cycle

import numpy as np
import pytest
from playwright.sync_api import expect

from perceptron_core import Perceptron, train

FOUR = {"X": [[2.5, 1], [-2.5, 1.5], [-1.5, 2], [-1, -1.5]], "y": [1, 0, 1, 0]}
STYLES = ("shared/drawing/figures", "controls/controls", "controls/weight-space")
# Whether the cone covers each of these offsets from the origin, where the first arrow starts.
IN_CONE = """(svg, offsets) => {
  const { x, y } = svg.querySelector(".newest").getPointAtLength(0);
  const cone = svg.querySelector(".cone");
  return offsets.map(([right, up]) => Boolean(cone?.isPointInFill({ x: x + right, y: y - up })));
}"""
# Every readout of the run, by the button.
READ_ALL = """(root) => {
  const next = [...root.querySelectorAll("button")].find((b) => b.textContent === "Next update");
  const seen = [];
  for (let more = true; more; more = next.ariaDisabled === "false" && !next.click())
    seen.push([...root.querySelectorAll(".readout div")].map((line) => line.textContent));
  return seen;
}"""


@pytest.fixture
def mount(visit, host):
    def open_control(settings, **options):
        page = visit("assets/icon.svg", **options)
        settings = settings | {"path": path_of(**settings)}
        links = "".join(f'<link rel="stylesheet" href="assets/{name}.css">' for name in STYLES)
        body = f"""<!doctype html><meta charset="utf-8"><link rel="icon" href="assets/icon.svg">
          <meta name="viewport" content="width=device-width">{links}
          <script type="module" src="assets/controls/mount.js"></script>
          <div class="control" data-control="weight-space"
            data-settings="{html.escape(json.dumps(settings))}"></div>"""
        page.route("**/bare", lambda route: route.fulfill(body=body, content_type="text/html"))
        page.goto(host.url + "bare")
        expect(page.locator(".readout")).to_be_visible()
        return page

    return open_control


def remount(page, X, y, update):
    page.locator(".control").evaluate(
        """async (root, settings) => {
          const { mount } = await import(new URL("assets/controls/weight-space.js", location));
          mount(root, settings);
        }""",
        {"X": X.tolist(), "y": y.tolist(), "path": path_of(X, y), "update": update},
    )


def numbers(text):
    return [float(n) for n in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def by_the_core(X, y, w=(0, 0), most=100):
    """Each update's example and new weights. The bias is dropped, and a tie is a mistake."""
    made, right_in_a_row = [], 0
    for row in cycle(range(len(y))):
        if len(made) == most or right_in_a_row == len(y):
            return made
        step = train([X[row]], [y[row]], start=Perceptron(w, 0, not y[row]), max_epochs=1)
        right_in_a_row = 0 if step.mistakes else right_in_a_row + 1
        if step.mistakes:
            w = step.model.weights.round(2)
            made.append(("ABCDEFGH"[row], *w))


def path_of(X, y):
    return [[0, 0], *(w for _, *w in by_the_core(X, y))]


def updates_shown(page):
    readouts = page.locator(".control").evaluate(READ_ALL)
    return [(first[0], *numbers(second)[-2:]) for first, second, _ in readouts[1:]], readouts


def data_sets():
    rng = np.random.default_rng(0)
    yield np.array(FOUR["X"]), np.array(FOUR["y"])
    yield np.array([[0.1, 0.2], [-0.2, 0.1], [0.3, -0.1]]), np.array([1, 1, 0])  # Exact ties.
    yield np.array([[1, 2], [2, 4]]), np.array([1, 0])  # Half-planes that only touch.
    yield np.array([[1, 2], [0, 0]]), np.array([1, 0])  # No weights give the origin a score.
    for size in (1, 2, 3, 3, 4, 4, 5, 8):
        yield rng.integers(-30, 31, (size, 2)) / 10, rng.integers(0, 2, size)


def test_each_update_is_the_cores_and_the_cone_holds_the_solutions(mount):
    page, endings = mount(FOUR), set()
    angles = np.radians(np.arange(0.25, 360))
    around = 100 * np.column_stack([np.cos(angles), np.sin(angles)])
    for X, y in data_sets():
        remount(page, X, y, update=0)
        shown, readouts = updates_shown(page)
        assert shown == by_the_core(X, y)

        solves = (around @ X.T * (2 * y - 1) > 0).all(axis=1)
        assert ("No example is wrong" in readouts[-1][-1]) == solves.any()
        assert ("no solution" in readouts[-1][-1]) != solves.any()
        endings.add(solves.any())
        # After a move there and back, the control's own rule gives the same run.
        remount(page, X, y, update=0)
        for key in ("ArrowUp", "ArrowDown"):
            page.get_by_role("button", name="Starting weights").press(key)
        assert updates_shown(page)[0] == shown
        remount(page, X, y, update=1)
        assert page.locator(".weight-view svg").evaluate(IN_CONE, around.tolist()) == list(solves)
    assert endings == {True, False}


def centre(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def test_dragging_an_example_or_the_weights_gives_a_new_run(mount):
    page = mount(FOUR)  # It opens on the update for C, which has the box.
    place = centre(page.locator(".data-view .current"))
    page.mouse.move(*place)
    page.mouse.down()
    page.mouse.move(*np.add(place, (-20, 15)), steps=4)
    page.mouse.up()
    assert centre(page.locator(".data-view .current")) == pytest.approx(
        np.add(place, (-20, 15)), abs=4
    )
    X = np.array(FOUR["X"])
    X[2] = numbers(page.locator(".readout div").first.inner_text())[:2]
    assert X[2, 0] < -1.5 and X[2, 1] < 2

    place = centre(page.locator(".weights"))
    page.mouse.move(*place)
    page.mouse.down()
    page.mouse.move(*np.add(place, (-60, 120)), steps=4)
    page.mouse.up()
    assert centre(page.locator(".weights")) == pytest.approx(np.add(place, (-60, 120)), abs=4)
    shown, readouts = updates_shown(page)
    assert shown == by_the_core(X, FOUR["y"], numbers(readouts[0][0]))

    page.get_by_role("button", name="Reset").click()
    assert updates_shown(page)[0] == by_the_core(**FOUR)


def test_the_keyboard_moves_an_example_and_the_weights(mount):
    page = mount(FOUR)
    for key in ("ArrowLeft", "ArrowLeft", "ArrowDown"):
        page.get_by_role("button", name="Example C").press(key)
    expect(page.locator(".readout")).to_contain_text("C = [−1.7, 1.9]")
    page.get_by_role("slider").press("Home")
    page.get_by_role("button", name="Starting weights").press("ArrowUp")
    X = [*FOUR["X"][:2], [-1.7, 1.9], FOUR["X"][3]]
    assert updates_shown(page)[0] == by_the_core(X, FOUR["y"], (0, 0.1))


def test_a_finger_drags_on_a_phone_and_nothing_spills(mount):
    page = mount(FOUR, viewport={"width": 344, "height": 740}, has_touch=True, is_mobile=True)
    height = page.locator(".control").bounding_box()["height"]
    place, touch = centre(page.locator(".data-view .current")), page.context.new_cdp_session(page)
    for kind, left in [("touchStart", 0), ("touchMove", 25), ("touchMove", 60), ("touchEnd", None)]:
        fingers = [] if left is None else [{"x": place[0] - left, "y": place[1] + left / 2}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(page.locator(".readout")).to_contain_text("no solution")
    assert page.locator(".readout").evaluate("(box) => box.scrollHeight <= box.clientHeight")
    assert page.locator(".control").bounding_box()["height"] == height
    assert page.evaluate("document.documentElement.scrollWidth") <= 344
