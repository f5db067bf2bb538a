"""After an edit, a control shows the run that its still picture shows, or is hidden with a reason.

The runtime runs each edit in CPython, and its result goes to the control on the real page.
"""

import re
from contextlib import closing
from fractions import Fraction

import numpy as np
import pytest
from editing import write
from playwright.sync_api import expect
from sklearn.datasets import load_digits

from perceptron_course.runtime import ambient
from perceptron_course.runtime.page import Page
from perceptron_course.site.read.reader import read_page
from perceptron_course.site.run.in_browser import runnable
from support import REFERENCES, ROOT, press

SEND = """async (root, [site, result]) => {
  const { showInControl } = await import(`${site}assets/lesson/figure.js`);
  showInControl(root, result);
  await import(`${site}assets/controls/${root.dataset.control}.js`);
  await new Promise((done) => setTimeout(done));
}"""
# What a plane shows, in the units of its own axes: the marks, and two points of the line.
PLANE = """(svg) => {
  const starts = (selector) => [...svg.querySelectorAll(selector)].flatMap((path) =>
    [...path.getAttribute("d").matchAll(/M([-\\d.]+),([-\\d.]+)/g)].map((m) => [+m[1], +m[2]]));
  const ticks = [...svg.querySelectorAll(".tick")].slice(0, 4).map((tick) =>
    [+tick.textContent.replace("−", "-"), +tick.getAttribute("x"), +tick.getAttribute("y")]);
  const scale = (ticks[2][0] - ticks[0][0]) / (ticks[2][1] - ticks[0][1]);
  const inUnits = ([x, y]) =>
    [ticks[0][0] + (x - ticks[0][1]) * scale, ticks[1][0] - (y - ticks[1][2]) * scale];
  const turn = svg.querySelector(".boundary")?.parentNode.transform.baseVal.consolidate().matrix;
  const line = turn ? [0, 100].map((y) => [turn.c * y + turn.e, turn.d * y + turn.f]) : [];
  const marks = {"class 0": ".point.class-0", "class 1": ".point.class-1", wrong: ".ring"};
  const found = Object.entries(marks).map(([name, mark]) => [name, starts(mark).map(inUnits)]);
  return { ...Object.fromEntries(found), line: line.map(inUnits), pixel: scale };
}"""


class Lesson:
    """A page's code as far as one control, and that control in the browser."""

    def __init__(self, page, host, path, control, nth):
        self.root, self.site = page.locator(f"[data-control={control}]").nth(nth), host.url
        steps = read_page(path, (ROOT / "docs" / path).read_text("utf-8"), REFERENCES).steps
        self.code = [step.code for step in steps]
        self.step = int(self.root.get_attribute("data-settings-step"))
        program = zip(steps, runnable(steps), strict=True)
        self.runtime = Page([{"kind": s.kind, "code": s.code, "runnable": r} for s, r in program])
        self.order = [index for index in self.runtime.steps if index <= self.step]
        list(self.runtime.walk(self.order, {}))

    def edit(self, old="", new=""):
        """Run the page with this one change, and give the variables as they are at the control."""
        places = [index for index in self.order if old and old in self.code[index]]
        assert len(places) == bool(old), f"{old!r} should be typed once"
        edits = {index: self.code[index].replace(old, new) for index in places}
        results = dict(self.runtime.walk(self.order, edits))
        self.printed = "".join(result["output"] for result in results.values())
        self.root.evaluate(SEND, [self.site, results[self.step]])
        values = self.runtime.variables.values
        return {name: value for (visible, name), value in values.items() if visible}

    def assert_hidden(self, old, new, reason):
        self.edit(old, new)
        expect(self.root).to_be_hidden()
        expect(self.root.locator("+ .why-hidden")).to_contain_text(reason)
        self.root.evaluate(SEND, [self.site, None])
        expect(self.root).to_be_visible()
        expect(self.root.locator("+ .why-hidden")).to_have_count(0)

    def assert_draws(self, panel, nth=0):
        """The control's `nth` plane has the examples, the rings and the line of a still's panel."""
        shown = self.root.locator("svg.plane").nth(nth).evaluate(PLANE)
        near = shown["pixel"] / 2
        for name in ("class 0", "class 1", "wrong"):
            still = [point for mark in panel.marks if mark.name == name for point in mark.points]
            assert np.ravel(shown[name]) == pytest.approx(np.ravel(still), abs=near), name
        lines = [mark.points for mark in panel.marks if type(mark).__name__ == "Line"]
        if lines and shown["line"]:
            first, second = np.array(shown["line"])
            across = (second - first)[::-1] * [1, -1] / np.linalg.norm(second - first)
            assert (lines[0] - first) @ across == pytest.approx([0, 0], abs=4 * near)
        return bool(lines and shown["line"])  # The two views differ, so one may miss a far line.

    def readout(self):
        return self.root.locator(".readout > div").all_text_contents()

    def close(self):
        ambient.reset()


@pytest.fixture
def lesson(visit, host):
    def open_lesson(name, control, nth=0, **options):
        address = f"lessons/{name}/" if name else ""
        path = f"{address[:-1] or 'index'}.md"
        return closing(Lesson(visit(address, **options), host, path, control, nth))

    return open_lesson


def numbers(text):
    return [float(n) for n in re.findall(r"-?\d+(?:\.\d+)?(?:e-\d+)?", text.replace("−", "-"))]


def test_weights(lesson):
    model = "Perceptron([1, 2], -1.5, fire_at_zero=True)"
    with lesson("fundamentals", "weights") as page:
        for edit in [
            (),
            (model, "Perceptron([1, 1], 0, fire_at_zero=True)"),
            (model, "Perceptron([1, 1], 0)"),
            (model, "Perceptron([0.1, -0.25], 0.35)"),
            ("[[i, j] for", "[[4 * i, j / 2] for"),
        ]:
            assert page.assert_draws(page.edit(*edit)["fig"].panels[0])
        page.assert_hidden(model, "Perceptron([1 / 3, 2], 0)", "at most 5 decimal places")


def test_steps(lesson):
    call = "run = train(X_and, y_and)"
    with lesson("learning-from-mistakes", "steps") as page:
        for edit in [
            (),
            (call, "run = train(X_and, y_and, fire_at_zero=True)"),
            (call, "run = train(X_and, y_and, learning_rate=0.1, start=Perceptron([0.2, 0], 0))"),
            (call, "run = train(X_and, y_and, max_epochs=2)"),
            (call, "run = train(*gate('OR'))"),
            ('X_and, y_and = gate("AND")', "X_and, y_and = gate('XOR')"),
        ]:
            names = page.edit(*edit)
            run, lines = names["run"], 0
            for panel, update in zip(names["fig"].panels, run.updates, strict=False):
                lines += page.assert_draws(panel)
                row, z, _, w, b, *_ = map(numbers, page.readout())
                assert row[:3] == [update.epoch, *run.X[update.row]]
                assert z[-1] == pytest.approx(update.before.net_input(run.X[update.row]))
                assert [*w[-2:], b[-1]] == [*update.after.weights, update.after.bias]
                assert b[1] == pytest.approx(abs(b[2] - b[0]))
                page.root.get_by_role("button", name="Next mistake").dispatch_event("click")
            page.root.get_by_role("slider").press("End")
            ending = "Converged" if run.converged else "Not converged"
            assert lines and page.readout()[-1] == f"{ending} after {run.mistakes} updates."

        page.edit(call, "run = train(X_and, y_and, start=Perceptron([1, 1], -1))")
        assert page.readout()[0] == "Start: w = [1, 1], b = −1."
        page.assert_hidden(call, "run = train(X_and, y_and, seed=1)", "shuffles")
        page.assert_hidden(call, "run = train(*gate('AND', 3))", "two features")
        page.assert_hidden(call, "run = train(*gate('XOR'), max_epochs=4000)", "too long")
        page.assert_hidden(call, "run = 1 / 0", "This needs “run”")


def test_learning(lesson):
    rate = "learning_rate=rate"
    with lesson("", "learning", reduced_motion="reduce") as page:
        clock = page.root.page.clock
        clock.install(time=0)
        for edit in [
            (rate, "learning_rate=0.3, seed=4"),
            (rate, "learning_rate=0.02, max_epochs=1"),
            ("start=start", "start=Perceptron([1, 0], 2)"),
            ("seed=158", "seed=3"),
        ]:
            names = page.edit(*edit)
            run, status = names["run"], page.root.locator(".status")
            press(page.root, "Play")
            for _ in range(5 * run.mistakes + 2):  # An update takes four of these frames.
                clock.fast_forward(250)
            expect(page.root.get_by_role("button", name="Learn again")).to_be_visible()
            wrong = np.sum(run.model.predict(run.X) != run.y)
            score = f"{wrong} of 24 wrong" if wrong else "All correct"
            expect(status).to_contain_text(f"{score} after {run.mistakes} update")
            assert page.assert_draws(names["fig"].panels[0])
        page.assert_hidden("(1.3 * points).round(2)", "points", "at most 2 decimal places")


def test_weight_space(lesson):
    with lesson("convergence", "weight-space") as page:
        for edit in [
            (),
            ("[np.zeros(2)]", "[np.array([-3.0, 2])]"),
            ("[-1.5, 2]", "[0, 2]"),
            ("[1, 0, 1, 0]", "[1, 1, 1, 0]"),
            ("path[-1] @ a <= 0", "path[-1] @ a <= 3"),
            ("path[-1] + a", "path[-1] + a / 2"),
        ]:
            names = page.edit(*edit)
            press(page.root, "Reset")
            signed = names["X_four"] * (2 * names["y_four"] - 1)[:, None]
            for update, w in enumerate(names["path"]):
                *said, _ = page.readout()
                assert numbers(said[-1])[-2:] == w.tolist()
                if update and "a / 2" not in "".join(edit):
                    assert (signed["ABCD".index(said[0][0])] == w - names["path"][update - 1]).all()
                elif update:
                    assert said[0].startswith("This update moves w")
                page.root.get_by_role("button", name="Next update").dispatch_event("click")
            slider = page.root.get_by_role("slider")
            expect(slider).to_have_attribute("aria-valuetext", f"{update} of {update}")
            assert page.assert_draws(names["fig"].panels[0])
        page.assert_hidden("[np.zeros(2)]", "[np.ones(2) / 3]", "at most 5 decimal places")


def test_margin(lesson):
    clouds = "[blobs(200, gap=gap) for gap in (2, 1, 0.5, 0.2, 0.1, 0.05, 0.02)]"
    with lesson("convergence", "margin") as page:
        for edit in [
            (clouds, "[blobs(30, gap=gap, seed=5) for gap in (3, 0.3)]"),
            (clouds, "[(100 * X, y) for X, y in (blobs(9, gap=2), blobs(9, gap=1))]"),
            ("seeds = range(10)", "seeds = [7]"),
        ]:
            names = page.edit(*edit)
            curves = {mark.name: mark.points for mark in names["fig"].panels[0].marks}
            stages = zip(curves["bound"], curves["worst run"], names["clouds"], strict=True)
            for (margin, bound), (_, worst), (X, y) in stages:
                first, *counts = (numbers(line.replace(",", "")) for line in page.readout())
                assert [first[0], *counts] == [round(margin, 3), [round(bound)], [worst]]
                shown = page.root.locator("svg.plane").evaluate(PLANE)
                assert shown["class 1"] == pytest.approx(X[y == 1], abs=shown["pixel"])
                page.root.get_by_role("slider").press("ArrowLeft")
        loop = "for points, classes in clouds:"
        page.assert_hidden(loop, f"{loop}\n    points = points / 2", "run. The margins were not")
        wide = "[(np.c_[X, X], y) for X, y in (blobs(9, gap=2), blobs(9, gap=1))]"
        page.assert_hidden(clouds, wide, "two features")


def test_loss(lesson):
    with lesson("loss", "loss") as page:
        for edit in [
            ("0.5 / epochs,", "0.01 / epochs**2,"),
            ("np.arange(1, 41)", "np.arange(1, 102)"),
            ("clouds(80, seed=3)", "clouds(9, seed=1)"),
        ]:
            names = page.edit(*edit)
            assert page.assert_draws(names["fig"].panels[0])
            printed = float(re.findall(r"shrinking rate: final loss (\S+)", page.printed)[0])
            assert numbers(page.readout()[0])[0] == pytest.approx(printed, abs=0.0011)
            epoch = page.root.get_by_role("slider", name="Epoch")
            expect(epoch).to_have_value(str(len(names["epochs"])))


def test_lift(lesson):
    feature, call = "X_xor[:, 0] * X_xor[:, 1]]", "train(lifted, y_xor)"
    with lesson("beyond-xor", "lift") as page:
        for edit in [
            (),
            (feature, "(X_xor[:, 0] - X_xor[:, 1]) ** 2]"),
            (feature, "-7.5 * X_xor.max(axis=1)]"),
            (call, "train(lifted, y_xor, fire_at_zero=True)"),
            (call, "train(lifted, y_xor, max_epochs=3, learning_rate=0.1)"),
            ('X_xor, y_xor = gate("XOR")', "X_xor, y_xor = gate('XNOR')"),
        ]:
            names = page.edit(*edit)
            lifted, model = names["lifted"], names["solved"].model
            weights = [Fraction(str(w)) for w in (*model.weights, model.bias)]
            z = [
                sum(w * Fraction(x) for w, x in zip(weights, [*row, 1], strict=True))
                for row in lifted.tolist()
            ]
            table = np.c_[lifted, np.array(z, float), model.predict(lifted), names["y_xor"]]
            text = " ".join(page.root.locator("td").all_text_contents())
            assert numbers(text) == pytest.approx(table.ravel().tolist())
            rings = [m.points for m in names["fig"].panels[0].marks if m.name == "wrong"]
            assert text.count("wrong") == page.root.locator(".ring").count() == sum(map(len, rings))
            frame = page.root.locator("svg").bounding_box()
            for mark in page.root.locator(".point, .cut").all():
                box = mark.bounding_box()
                assert frame["y"] <= box["y"] <= frame["y"] + frame["height"] - box["height"]
        page.assert_hidden(feature, "0 * X_xor[:, 0]]", "a weight of 0")
        page.assert_hidden("[X_xor, X_xor[:, 0]", "[X_xor - 3, X_xor[:, 0]", "inputs of 0 or 1")
        page.assert_hidden(feature, "X_xor[:, 0] * X_xor[:, 1], X_xor]", "one new feature")


# The tint of the shading, and the distance to each hidden neuron's line, at points of the plane.
NETWORK = """(svg, points) => {
  const ticks = [...svg.querySelectorAll(".tick")].slice(0, 4).map((tick) =>
    [+tick.textContent.replace("−", "-"), +tick.getAttribute("x"), +tick.getAttribute("y")]);
  const scale = (ticks[2][1] - ticks[0][1]) / (ticks[2][0] - ticks[0][0]);
  const cells = [...svg.querySelectorAll(".shading path")];
  const lines = [...svg.querySelectorAll("[class^=neuron]")];
  return points.map(([x1, x2]) => {
    const at = new DOMPoint(ticks[0][1] + (x1 - ticks[0][0]) * scale,
      ticks[1][2] - (x2 - ticks[1][0]) * scale).matrixTransform(svg.getScreenCTM());
    const within = (mark) => at.matrixTransform(mark.getScreenCTM().inverse());
    const cell = cells.find((each) => each.isPointInFill(within(cells[0])));
    const tint = cell.getAttribute("fill-opacity") * (cell.matches(".class-1") ? 1 : -1);
    const distances = lines.map((line) => [line.textContent, within(line).x / scale]);
    const { x, y } = cell.getBBox();
    const size = cell.getScreenCTM().a / svg.getScreenCTM().a / scale;
    const middle = [x1 + (x + 0.5 - within(cell).x) * size, x2 - (y + 0.5 - within(cell).y) * size];
    return { tint, middle, distances: Object.fromEntries(distances) };
  });
}"""


def assert_shows_the_network(page, names, network, X):
    """The control agrees with the still, and with the edited forward pass between the examples."""
    inputs, hidden = names["fig"].panels
    page.assert_draws(inputs)
    assert page.assert_draws(hidden, nth=1)
    points = np.random.default_rng(0).uniform(X.min(), X.max(), (30, 2))
    shown = page.root.locator("svg.plane").first.evaluate(NETWORK, points.tolist())
    # The ticks give a place only to 0.01, and the tints are 0.05 apart.
    around = 0.01 * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    for at in shown:
        p = names["forward_pass"](at["middle"] + around, *network)[1]
        assert p.min() - 0.026 < 0.5 + 1.6 * at["tint"] < p.max() + 0.026
    lines = [mark for mark in inputs.marks if type(mark).__name__ == "Line"]
    assert shown[0]["distances"]
    for name in shown[0]["distances"]:
        w, b = (part[int(name[1:]) - 1] for part in network[:2])
        distances = [at["distances"][name] for at in shown]
        assert distances == pytest.approx((points @ w + b) / np.hypot(*w), abs=0.01)
        assert lines[int(name[1:]) - 1].points @ w + b == pytest.approx(0, abs=1e-6)


def test_hidden_layer(lesson):
    layer, seeds = "H = sigmoid(X @ W.T + b)", "seeds = [0, 1, 2, 3, 4]"
    with lesson("beyond-xor", "hidden-layer") as page:
        for edit in [
            (seeds, "seeds = [1, 7]"),
            (layer, "H = np.tanh(X @ W.T + b)"),
            ("hidden=2, seed=seed)\n", "hidden=5, seed=seed, steps=150)\n"),
            ("W = W - rate", "W -= rate"),
        ]:
            names = page.edit(*edit)
            X, (networks, losses) = names["X_xor"], names["train_on_xor"](names["seeds"][0])
            expect(page.root.locator(".switch button")).to_have_count(len(names["seeds"]))
            assert_shows_the_network(page, names, networks[-1], X)
            slider = page.root.get_by_role("slider")
            for frame in ("0", "9", "20"):
                slider.fill(frame)
                step = int(slider.get_attribute("aria-valuetext"))
                H, p = names["forward_pass"](X, *networks[step])
                (loss, mistakes), *outputs = map(numbers, page.readout())
                assert loss == pytest.approx(losses[step], rel=0.006)
                assert mistakes == np.sum((p > 0.5) != names["y_xor"])
                assert [output for _, output in outputs] == pytest.approx(p, abs=0.0051)
                shown = page.root.locator("svg.plane").last.evaluate(PLANE)
                assert np.array(shown["class 1"])[:, 0] == pytest.approx(H[1:3, 0], abs=0.005)
        page.assert_hidden(layer, "H = sigmoid(X @ W.T)", "X @ W.T + b and H @ v + c")
        page.assert_hidden("sigmoid(H @ v + c)", "sigmoid(H @ v - c)", "H @ v + c")
        page.assert_hidden("rate=2.0, seed=0", "rate=1e4, seed=0", "try a smaller rate")


def test_hidden_layer_on_the_ring(lesson):
    with lesson("beyond-xor", "hidden-layer", nth=1) as page:
        for edit in [(), ("sizes = [2, 3]", "sizes = [6, 2]"), ("sizes = [2, 3]", "sizes = [1]")]:
            names = page.edit(*edit)
            networks, _ = names["train_on_ring"](names["sizes"][-1])
            assert_shows_the_network(page, names, networks[-1], names["X_ring"])


def test_pad(lesson):
    loading = 'digits["pixels"], digits["digit"]'
    scanned = load_digits().data
    with lesson("digits", "pad") as page:
        for new, prepare in [
            ('digits["pixels"] / 16, digits["digit"]', lambda dots: dots / 16),
            ('digits["pixels"][::-1] - 8.0, digits["digit"][::-1]', lambda dots: dots - 8),
        ]:
            names = page.edit(loading, new)
            press(page.root, "Show one from the data")
            expect(page.root.get_by_role("status")).to_contain_text("labelled 0")
            shades = "(all) => all.map((rect) => 16 * rect.getAttribute('fill-opacity'))"
            image = names["X_val"][list(names["y_val"]).index(0)]
            assert (
                prepare(np.array(page.root.locator("rect").evaluate_all(shades))) == image[:-1]
            ).all()

            page.root.get_by_role("application").click()
            expect(page.root.get_by_role("status")).not_to_contain_text("labelled")
            dots = np.array(page.root.locator("rect").evaluate_all(shades))
            assert scanned.sum(axis=1).min() < dots.sum() < scanned.sum(axis=1).max()
            scores = names["chosen"] @ [*prepare(dots), 1]
            shown = numbers(" ".join(page.root.locator(".score").all_text_contents()))
            assert shown == pytest.approx(scores, abs=abs(scores).max() / 199)
        flipped = 'digits["pixels"][:, ::-1], digits["digit"]'
        page.assert_hidden(loading, flipped, "cannot prepare a drawing")


def test_a_figure_shows_one_picture_through_a_readers_runs(visit):
    page = visit("lessons/learning-from-mistakes/")
    figure, own = page.locator("#figure-and-updates"), page.locator("#figure-and-updates + details")
    training = page.locator(".block", has_text='run.mistakes, "mistakes in"')
    training = page.locator(f".block[data-step='{training.get_attribute('data-step')}']")
    pictures = figure.locator("svg.plot, svg.plane").locator("visible=true")

    def run(block, code, picture):
        write(block, code)
        press(block, "Run")
        expect(block.get_by_role("status")).to_contain_text(
            re.compile("Finished|error"), timeout=120_000
        )
        expect(pictures).to_have_count(1)
        expect(figure.locator(picture)).to_be_visible()

    run(training, "run = train(X_and, y_and, fire_at_zero=True)", "svg.plane")
    figure.get_by_role("slider").press("End")
    expect(figure.locator(".readout")).to_contain_text("Converged after 11 updates")
    expect(figure.locator(".own.caption")).to_contain_text("makes 11 updates")

    own.locator("summary").click()
    drawing = "from perceptron_core import plots\nplots.history(run)"
    run(own.locator(".block"), drawing, "svg[data-painted]")
    press(figure, "Show the interactive picture")
    expect(pictures).to_have_class(re.compile("plane"))

    run(training, "run = train(X_and, y_and, seed=1)", "svg[data-painted]")
    expect(figure.locator(".why-hidden")).to_contain_text("shuffles")
    expect(figure.locator(".swap")).to_be_hidden()

    run(training, "run = train(X_and, y_and)", "svg[data-painted]")
    run(own.locator(".block"), "1 / 0", "> svg.plot")
    press(figure, "Reset the page's code")
    expect(pictures).to_have_class(re.compile("plane"))
