"""The controls' numbers, on a bare page as in the slides; then their place in the lessons."""

import html
import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from perceptron_core import Perceptron, blobs, gate, train
from perceptron_core.geometry import mistake_bound, widest_margin
from perceptron_course.runtime.values import settings_as_json
from perceptron_course.work.reading import read_work
from support import ROOT, press

OURS = ("weights", "steps", "margin", "lift", "trace", "hidden-layer")
DECLARED = {
    path.stem: names
    for path in sorted(ROOT.glob("docs/lessons/*.md"))
    if (names := re.findall(rf"^Control: ({'|'.join(OURS)})\(", path.read_text("utf-8"), re.M))
}
ROOTS = ", ".join(f"[data-control={name}]" for name in OURS)
HEIGHTS = "(roots) => roots.map((root) => root.offsetHeight)"
# Move every slider from end to end, and report whatever leaves its box on the way.
SPILLS = """(roots) => roots.flatMap((root) => {
  const spills = new Set();
  const look = () => {
    const frame = root.getBoundingClientRect();
    for (const node of root.querySelectorAll(":is(.stage > *, .panel > *, button):not([hidden])")) {
      const box = node.getBoundingClientRect();
      const outside = box.top < frame.top - 1 || box.bottom > frame.bottom + 1
        || box.right > frame.right + 1;
      const clipped = node.matches(".readout") && node.scrollHeight > node.clientHeight + 1;
      if (outside || clipped) spills.add(`${root.dataset.control}: ${node.textContent}`);
    }
  };
  look();
  for (const input of root.querySelectorAll("[type=range]")) {
    for (let share = 0; share <= 1; share += 1 / 8) {
      input.value = +input.min + share * (input.max - input.min);
      input.dispatchEvent(new Event("input"));
      look();
    }
  }
  return [...spills];
})"""


def numbers(text):
    return [float(n) for n in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


@pytest.fixture
def mount(visit, host):
    def open_control(name, **settings):
        page = visit("assets/icon.svg")
        body = f"""<!doctype html><meta charset="utf-8"><link rel="icon" href="assets/icon.svg">
          <link rel="stylesheet" href="assets/shared/drawing/figures.css">
          <link rel="stylesheet" href="assets/lesson/lesson.css">
          <link rel="stylesheet" href="assets/course.css">
          <link rel="stylesheet" href="assets/controls/controls.css">
          <script type="module" src="assets/controls/mount.js"></script>
          <div class="reveal"><div class="control" data-control="{name}"
            data-settings="{html.escape(settings_as_json(settings))}"></div></div>"""
        page.route("**/bare", lambda route: route.fulfill(body=body, content_type="text/html"))
        page.goto(host.url + "bare")
        expect(page.locator(".stage")).to_be_visible()
        assert page.locator(".control").bounding_box()["height"] < 560
        return page

    return open_control


def lines(page):
    return page.locator(".readout > div").all_text_contents()


def marks(page, name):
    return page.locator(f"svg .{name}").evaluate_all(
        "(all) => all.flatMap((mark) => mark.getAttribute('d').match(/M/g) ?? []).length"
    )


def test_weights_reads_out_what_the_core_computes(mount):
    grid = [[i, j] for i in range(-2, 3) for j in range(-2, 3)]
    page = mount("weights", model=Perceptron([1, 2], -1.5, True), X=grid)
    sliders = page.get_by_role("slider").all()
    opening = [
        "z = x₁ + 2x₂ − 1.5",
        "Slope = −0.5, intercept = 0.75.",
        "It fires on 9 of 25 points.",
    ]
    assert lines(page) == opening

    def drag(selector, across, down):
        origin = "(mark) => { const m = mark.getScreenCTM(); return [m.e, m.f] }"
        x, y = page.locator(selector).evaluate(origin)
        if selector == ".handle":
            box = page.locator(selector).bounding_box()
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + across, y + down, steps=3)
        page.mouse.up()
        return [float(slider.input_value()) for slider in sliders]

    w1, w2, b = drag(".boundary", 0, 60)
    assert (w1, w2) == (1, 2) and b > -1
    w1, w2, after = drag(".handle", 60, 30)
    assert after == b and w1 > w2 and np.hypot(w1, w2) == pytest.approx(5**0.5, abs=0.1)
    press(page, "Reset")
    assert lines(page) == opening
    sliders[2].press("ArrowRight")
    assert lines(page)[0] == "z = x₁ + 2x₂ − 1.4"

    # The first has ties that floats break.
    for w1, w2, b in ([0.1, 0.2, -0.3], [-0.7, 0.3, 0.1], [3, 0, -1], [0, 0, 0], [0, -1, 5]):
        for slider, weight in zip(sliders, (w1, w2, b), strict=True):
            slider.fill(str(weight))
        _, line, count = lines(page)
        firing = Perceptron([w1, w2], b, True).predict(grid).sum()
        assert numbers(count) == [firing, 25] and marks(page, "point.class-1") == firing
        expected = [-w1 / w2, -b / w2] if w2 else [-b / w1] if w1 else []
        assert numbers(line) == pytest.approx(expected, abs=0.005)

    X, y = gate("AND")
    page = mount("weights", model=Perceptron([1, 1], -1), X=X, y=y)
    assert lines(page)[2] == "Wrong: 0 of 4."
    page.get_by_label("b", exact=True).press("ArrowRight")
    assert lines(page)[2] == "Wrong: 2 of 4." and marks(page, "ring") == 2


@pytest.mark.parametrize("fires", [False, True])
def test_steps_follows_the_core(mount, fires):
    X, y = gate("AND")
    run = train(X, y, fire_at_zero=fires)
    page = mount("steps", run=run)
    for count, update in enumerate(run.updates, start=1):
        row, z, _, w, b, wrong, made = map(numbers, lines(page))
        errors = (update.after.predict(X) != y).sum()
        assert row == [update.epoch, *X[update.row], y[update.row]]
        assert z[-1] == update.before.net_input(X[update.row])
        assert [*w[-2:], b[-1]] == [*update.after.weights, update.after.bias]
        assert (wrong, marks(page, "ring"), made) == ([errors, 4], errors, [count])
        page.get_by_role("button", name="Next mistake").press("Enter")
    assert lines(page)[-1] == f"Converged after {run.mistakes} updates."
    press(page, "Restart")
    assert lines(page)[0] == "Start: w = [0, 0], b = 0."
    for name in ("Step", "Step", "Back"):
        press(page, name)
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "1 of 24")


def test_margin_shows_each_stage_as_given(mount):
    stages = []
    for gap in (2, 0.5, 0.05):
        X, y = blobs(20, gap=gap)
        counts = {"bound": mistake_bound(X, y), "mistakes": train(X, y).mistakes}
        stages.append({"X": X, "y": y} | widest_margin(X, y)._asdict() | counts)
    page, dots = mount("margin", stages=stages), []
    for stage in stages:
        assert numbers(" ".join(lines(page)).replace(",", "")) == [
            round(stage["margin"], 3),
            round(stage["radius"], 2),
            round(stage["bound"]),
            stage["mistakes"],
        ]
        # The strip reaches the nearest row, by the grid's own scale.
        first, _, second = page.locator(".plane .grid").evaluate_all(
            "(all) => all.map((line) => +line.getAttribute('d').match(/[\\d.]+/))"
        )[:3]
        width = page.locator(".strip").evaluate("(strip) => strip.getBBox().width")
        gap = abs(stage["model"].net_input(stage["X"])).min() / np.hypot(*stage["model"].weights)
        assert width / (second - first) == pytest.approx(gap, rel=0.01)
        for name in ("bound", "mistakes"):
            at = numbers(page.locator(f".{name} .now").get_attribute("d"))[:2]
            dots.append([np.log10(stage["margin"]), np.log10(stage[name]), *at])
        page.get_by_role("slider").press("ArrowLeft")
    # Each dot sits where the axes' labels say.
    ticks = page.locator(".curves > text").evaluate_all(
        "(all) => all.slice(0, -1).map((t) => [+t.textContent.replace(',', ''),"
        "+t.getAttribute('x'), +t.getAttribute('y'), t.matches('.end')])"
    )
    dots, ticks = np.array(dots), np.array(ticks)
    for axis in (0, 1):
        own = ticks[ticks[:, 3] == axis]
        scale = np.polyfit(np.log10(own[:, 0]), own[:, 1 + axis], 1)
        assert np.polyval(scale, dots[:, axis]) == pytest.approx(dots[:, 2 + axis], abs=0.1)


def test_lift_agrees_with_the_core_as_the_corner_crosses_the_plane(mount):
    X, y = gate("XOR")
    model = train(np.c_[X, X.prod(axis=1)], y).model
    raised = np.c_[X, X.prod(axis=1)]
    page, seen = mount("lift", X=raised, y=y, model=model, z=model.net_input(raised)), set()
    for twentieths in range(20, 9, -1):
        lifted = np.c_[X, X.prod(axis=1) * twentieths / 20]
        table = np.c_[lifted, model.net_input(lifted), model.predict(lifted), y]
        text = " ".join(page.locator("td").all_text_contents())
        assert numbers(text) == pytest.approx(table.ravel().tolist())
        seen.add(wrong := int((model.predict(lifted) != y).sum()))
        assert text.count("wrong") == marks(page, "ring") == wrong
        page.get_by_role("slider", name="Lift").press("ArrowLeft")
    assert seen == {0, 1}


def test_a_hand_trace_checks_each_step(mount):
    page = mount("trace", fire_at_zero=True)
    expect(page.locator(".asked")).to_contain_text("z ≥ 0")
    inputs, outcome = page.get_by_role("textbox").all(), page.get_by_role("status")

    def answers():
        w1, w2, b, rate, _ = numbers(page.locator(".asked").text_content())
        model, steps = Perceptron([w1, w2], b, True), []
        for title in page.locator(".cells:not(.head) > span").all_text_contents():
            _, *x, label = numbers(title)
            steps += [model.net_input(x), model.predict(x)]
            model = train([x], [label], learning_rate=rate, start=model, max_epochs=1).model
            steps += [*model.weights, model.bias]
        return steps

    def check():
        page.keyboard.press("Enter")
        return outcome.text_content()

    opening = answers()
    assert 0 in opening[::5]  # A tie, on which the rules differ.
    for field, answer in zip(inputs, opening, strict=True):
        field.fill(f"{answer + 1:g}")
        assert check().startswith(f"{field.get_attribute('aria-label')}. Not yet.")
        field.fill(f"{answer:g}")
        assert check().startswith("Right: every" if field is inputs[-1] else "Right so far")
    inputs[0].fill("two")
    expect(outcome).to_be_empty()
    assert "Type a number" in check()

    press(page, "Worked answer")
    press(page, "New numbers")
    expect(page.locator(".readout")).to_be_hidden()
    assert {field.input_value() for field in inputs} == {""} and answers() != opening
    press(page, "Worked answer")
    worked = [map(numbers, row.split("\n")[1:]) for row in lines(page)]
    assert [n for z, out, w, b in worked for n in (z[-1], out[0], *w[-2:], b[-1])] == answers()


def download(page):
    page.locator("#saved-work [name=name]").fill("Ada")
    with page.expect_download() as saving:
        press(page, "Download my work")
    return saving.value.path()


def test_a_hand_trace_is_saved_work_in_every_tab_and_in_the_file(visit):
    page = visit("lessons/fundamentals/")
    other = page.context.new_page()
    other.goto(page.url)
    first, second = (tab.locator("[data-control=trace]") for tab in (page, other))
    expect(second.locator(".asked")).to_be_visible()
    press(first, "New numbers")
    first.get_by_label("Example 1: z").fill("1/2 ")
    expect(second.get_by_label("Example 1: z")).to_have_value("1/2 ")
    second.get_by_label("Example 3: b").fill("-4")
    expect(first.get_by_label("Example 3: b")).to_have_value("-4")
    asked, file = first.locator(".stage").text_content(), download(page)
    work = read_work(file.read_text("utf-8"))
    assert (work.name, work.code, work.given) == ("Ada", {}, {})  # There is nothing to mark.

    elsewhere = visit("lessons/fundamentals/")
    trace = elsewhere.locator("[data-control=trace]")
    expect(trace.locator(".asked")).to_be_visible()
    assert trace.locator(".stage").text_content() != asked
    elsewhere.locator("#saved-work [type=file]").set_input_files(file)
    expect(trace.get_by_label("Example 3: b")).to_have_value("-4")
    expect(trace.get_by_label("Example 1: z")).to_have_value("1/2 ")
    assert trace.locator(".stage").text_content() == asked


def test_a_trace_that_was_kept_as_page_state_opens_and_downloads(visit):
    key, state = (
        "perceptron-course-state@/fork/#trace-8-true",
        {"seed": 9, "typed": ["", "1"] + [""] * 13},
    )
    page = visit(
        "lessons/learning-from-mistakes/", before=f"localStorage['{key}'] = '{json.dumps(state)}'"
    )
    assert "# Problem number: 9\n# Example 1, ŷ: 1\n" in download(page).read_text("utf-8")
    page.goto(page.url.replace("learning-from-mistakes", "fundamentals"))
    expect(page.get_by_label("Example 1: ŷ")).to_have_value("1")
    page.get_by_label("Example 1: z").fill("3")
    page.reload()
    for label, typed in (("z", "3"), ("ŷ", "1")):
        expect(page.get_by_label(f"Example 1: {label}")).to_have_value(typed)
    assert "# Problem number: 9\n" in download(page).read_text("utf-8")


def test_the_lessons_use_every_control():
    assert {name for names in DECLARED.values() for name in names} == set(OURS)


@pytest.mark.parametrize("lesson", DECLARED)
def test_a_control_keeps_to_the_room_held_for_it(visit, host, lesson):
    page, held, widths = visit("assets/icon.svg", has_touch=True), [], (320, 600, 640, 1280)
    page.route("**/controls/mount.js", lambda route: held.append(route))
    host.sent.clear()
    # With an anchor, the whole page is laid out at once.
    page.goto(f"{host.url}lessons/{lesson}/#top", wait_until="commit")
    page.wait_for_function("document.readyState !== 'loading'")
    roots, stills = page.locator(ROOTS), page.locator(f"figure:has({ROOTS}) > svg.plot")

    def at_each_width(script):
        for width in widths:
            page.set_viewport_size({"width": width, "height": 800})
            yield roots.evaluate_all(script)

    before = list(at_each_width(HEIGHTS))
    held[0].continue_()
    expect(roots.locator(".stage")).to_have_count(len(DECLARED[lesson]))
    assert list(at_each_width(SPILLS)) == [[]] * len(widths)
    assert list(at_each_width(HEIGHTS)) == before
    sizes = "(all) => all.map((e) => Math.min(e.offsetWidth, e.offsetHeight))"
    page.set_viewport_size({"width": widths[0], "height": 800})
    assert min(roots.locator("button, input").evaluate_all(sizes)) >= 44
    assert not any("pyodide" in path for path in host.sent)

    expect(stills.first).to_be_hidden()
    page.emulate_media(media="print")
    expect(stills.first).to_be_visible()
    expect(roots.locator("visible=true")).to_have_count(0)


def test_the_still_figure_shows_when_a_control_cannot(visit, host):
    lesson = next(lesson for lesson, names in DECLARED.items() if "steps" in names)
    still = "figure:has([data-control=steps]) > svg.plot"
    page = visit(f"lessons/{lesson}/", java_script_enabled=False)
    expect(page.locator(still)).to_be_visible()
    figure = page.locator(still).locator("..").get_attribute("id")

    page = visit(f"lessons/{lesson}/")
    expect(page.locator(still)).to_be_hidden()

    host.refused.append("controls/steps.js")
    page.reload()
    expect(page.locator(f"#{figure} > svg.plot")).to_be_visible()
