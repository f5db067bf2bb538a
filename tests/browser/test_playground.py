import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from perceptron_core import Perceptron, train
from support import ROOT, press

TRACE = """async (setups) => {
  const { train, visit } = await import("../assets/shared/perceptron/rule.js");
  const { asPython } = await import("../assets/shared/perceptron/words.js");
  return setups.map(train).map((run) => JSON.stringify({
    ...run,
    python: asPython(run),
    rows: run.updates.map(({ step }) => visit(run, step).row),
    updates: run.updates.map(({ step }) => [step, visit(run, step).z, ...visit(run, step).after]),
  }));
}"""
DECODE = "async (link) => (await import('../assets/playground/state.js')).decode(link)"
SCREEN = """() => {
  const form = document.getElementById("bench");
  const text = (name) => form.querySelector(`[data-part=${name}]`).textContent;
  return {
    position: text("position"), arithmetic: text("arithmetic"), ending: text("ending"),
    python: form.elements.python.value,
    marks: [...form.querySelectorAll(".point, .grid")].map((mark) => mark.getAttribute("d")),
  };
}"""
# Where each of `places` is drawn, by the axes' labels, and what the picture shows there.
PICTURE = """async ([scenes, view]) => {
  const { drawPlane } = await import("../assets/shared/drawing/plane.js");
  const svg = document.querySelector(".plane");
  const middle = (node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return new DOMPoint(x + width / 2, y + height / 2);
  };
  return scenes.map(([weights, place]) => {
    drawPlane(svg, { points: [[...place, 0]], view, weights, arrow: "handle" });
    const at = middle(svg.querySelector(".point.class-0"));
    const tick = (value, axis) => middle([...svg.querySelectorAll("text")]
      .filter((text) => text.textContent === String(value))[axis]);
    const under = (selector, point) => [...svg.querySelectorAll(selector)].filter((mark) =>
      mark.isPointInFill(point.matrixTransform(mark.getScreenCTM().inverse())));
    const label = (point) => under(".region", point).map((side) => +side.matches(".class-1"));
    const handle = svg.querySelector(".handle");
    return {
      place: ["x", "y"].map((c, axis) =>
        (at[c] - tick(0, axis)[c]) / (tick(1, axis)[c] - tick(0, axis)[c])),
      side: label(at),
      arrow: handle && label(middle(handle)),
    };
  });
}"""
BARE = "assets/icon.svg"  # The cheapest page from which to import a module.
REWORDED = {
    "is clean": "has no mistakes",
    "are as they were": "are the same as",
    "so nothing moves": "so there is no update",
    "# The rows": "# The examples",
}
AND = [[0, 0], [0, 1], [1, 0], [1, 1]]


def part(page, name):
    return page.locator(f"[data-part={name}]")


def field(page, name):
    return page.locator(f"#bench [name='{name}']")


def enter(page, name, text):
    field(page, name).fill(text)
    page.keyboard.press("Tab")


def shown(page):
    """The names that the page's own Python makes."""
    exec(field(page, "python").input_value(), scope := {})
    return scope


def middle(page, selector):
    box = page.locator(f".plane {selector}").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, x, y, across, down=0):
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + across, y + down, steps=4)
    page.mouse.up()


def assert_the_address_agrees(page):
    other = page.context.new_page()
    other.goto(page.url)
    assert other.evaluate(SCREEN) == page.evaluate(SCREEN)
    other.close()


def setups(count):
    rng = np.random.default_rng(0)
    for _ in range(count):
        X = rng.integers(-3, 4, (rng.integers(1, 8), 2)) / rng.choice([1, 10, 100])
        yield {
            "rows": np.c_[X, rng.integers(0, 2, len(X))].tolist(),
            "rate": rng.choice([1, 0.1, 0.3, 0.025]).item(),
            "start": (rng.integers(-5, 6, 3) * rng.integers(2) / 10).tolist(),
            "fires": bool(rng.integers(2)),
        }


def test_the_rule_matches_the_core_step_for_step(visit):
    page, ties = visit(BARE), 0
    runs = [json.loads(run) for run in page.evaluate(TRACE, list(setups(50)))]
    for setup, theirs in zip(setups(50), runs, strict=True):
        X, y = np.split(np.array(setup["rows"]), [2], axis=1)
        start = Perceptron(setup["start"][:2], setup["start"][2], setup["fires"])
        ours = train(
            X, y, learning_rate=setup["rate"], start=start, max_epochs=len(theirs["epochs"])
        )
        steps = [
            [(u.epoch - 1) * len(X) + u.row + 1, *u.after.weights, u.after.bias]
            for u in ours.updates
        ]
        assert [[step, *weights] for step, _, *weights in theirs["updates"]] == steps
        errors = [
            {"updates": e.updates, "errors": round((1 - e.accuracy) * len(X))} for e in ours.history
        ]
        assert theirs["epochs"] == errors
        assert (theirs["outcome"] == "converged") == ours.converged
        if theirs["outcome"] == "cycle":
            assert [start, *(e.model for e in ours.history)][theirs["repeats"]] == ours.model
        ties += sum(z == 0 for _, z, *_ in theirs["updates"][1:])
    assert ties > 20
    assert {run["outcome"] for run in runs} == {"converged", "cycle", "capped"}


def test_a_reshuffled_run_matches_its_own_python(visit):
    given = [setup | {"reshuffle": seed * 99_999} for seed, setup in enumerate(setups(11))]
    runs = [json.loads(run) for run in visit(BARE).evaluate(TRACE, given)]
    for theirs in runs:
        exec(theirs["python"], scope := {})
        rows, updates = theirs["setup"]["rows"], scope["run"].updates
        assert [[step, *weights] for step, _, *weights in theirs["updates"]] == [
            [u.row + 1, *u.after.weights, u.after.bias] for u in updates
        ]
        assert theirs["rows"] == [rows[scope["visits"][u.row]] for u in updates]
        orders = np.reshape(scope["visits"], (-1, len(rows)))
        assert (np.sort(orders) == np.arange(len(rows))).all()
        assert len(orders) < 10 or len(np.unique(orders, axis=0)) > 1
    # Weights that come round again prove no cycle, since the next order differs.
    assert {run["outcome"] for run in runs} == {"converged", "capped"}


def test_the_picture_shades_each_place_as_the_core_predicts(visit):
    rng, page = np.random.default_rng(1), visit("playground/")
    for low, high in ([-0.6, 1.6], [-3.2, 3.2]):
        lines = [[0, 0, 1], [0, 0, -1], [1e-5, 0, 1000], *rng.integers(-4, 5, (40, 3)).tolist()]
        scenes = [(line, rng.uniform(low, high, 2).tolist()) for line in lines]
        found = page.evaluate(PICTURE, [scenes, [low, high]])
        for (line, place), drawn in zip(scenes, found, strict=True):
            model = Perceptron(line[:2], line[2])
            assert drawn["place"] == pytest.approx(place, abs=0.04)
            assert abs(model.net_input(place)) < 0.01 or drawn["side"] == [model.predict(place)]
            assert drawn["arrow"] in (None, [1])


def test_stepping_playing_and_the_address(visit):
    page = visit("playground/")
    expect(part(page, "ending")).to_contain_text("epoch 6 has no mistakes, after 10 updates")
    press(page, "Next mistake")
    expect(part(page, "arithmetic")).to_contain_text("w = [0, 0] + 1 × [1, 1] = [1, 1]")
    press(page, "Step")
    press(page, "Back")
    assert "step=4" in page.url
    press(page, "Copy link")
    expect(page.locator("#bench [role=status]")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    page.get_by_label("Examples per second").select_option("60")
    press(page, "Play")
    expect(part(page, "position")).to_have_text("Step 24 of 24")
    expect(page.locator("#bench [role=status]")).to_be_empty()
    assert "step=24" in page.url

    # The sliders hold the learned line, and move on from it.
    sliders = [field(page, f"{name}-slider") for name in ("w1", "w2", "b")]
    assert [slider.input_value() for slider in sliders] == ["2", "1", "-2"]
    for _ in range(3):
        sliders[2].press("ArrowLeft")
    expect(part(page, "arithmetic")).to_contain_text("Start: w = [2, 1], b = −2.3.")
    enter(page, "w2", "12,25")
    assert [slider.input_value() for slider in sliders] == ["2", "12.25", "-2.3"]
    page.go_back()
    page.go_back()
    expect(part(page, "position")).to_have_text("Step 24 of 24")

    field(page, "data").select_option("ring")
    field(page, "order").select_option("each")
    press(page, "Play")
    expect(page).to_have_url(re.compile(r"order=each-1.*step=\d\d\d"))  # While it plays.
    press(page, "Pause")
    assert_the_address_agrees(page)
    press(page, "Play")
    page.go_back()
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    assert "order=listed" in page.url
    assert_the_address_agrees(page)


def test_copy_as_python_reproduces_the_run(visit):
    page = visit("playground/#v=1&data=blobs&n=500&order=3&rate=0.1&tie=fire&start=1,-2,0.5")
    press(page, "Copy as Python")
    exec(page.evaluate("navigator.clipboard.readText()"), scope := {})
    run = scope["run"]
    assert run.converged
    expect(part(page, "ending")).to_contain_text(
        f"{run.epochs} has no mistakes, after {run.mistakes} "
    )


def test_no_point_is_lost(visit):
    page = visit("playground/", viewport={"width": 1280, "height": 1400})
    x, y = middle(page, ".point.class-1")
    drag(page, x + 5, y, 40)
    dragged = shown(page)["X"]
    assert dragged[:3] == AND[:3] and dragged[3][0] > 1.1 and dragged[3][1] == 1
    for tool, labels in (("relabel", [0, 0, 0, 0]), ("delete", [0, 0, 0]), ("add1", [0, 0, 0, 1])):
        field(page, "tool").select_option(tool)
        page.mouse.click(x + 40, y)
        assert shown(page)["y"] == labels
    before = shown(page)["X"]
    enter(page, "x1", "3")
    enter(page, "x2", "-7.25")
    assert shown(page)["X"] == before
    press(page, "Add a point")
    assert shown(page)["X"] == [*before, [3, -7.25]]
    enter(page, "point", "5")
    enter(page, "x2", "1")
    press(page, "Change it to these")
    drawn = [*before, [3, 1]]
    assert shown(page)["X"] == drawn
    page.locator("#things-to-try a").dispatch_event("click")
    expect(page).to_have_url(re.compile("view=-7.45,7.45"))
    assert_the_address_agrees(page)
    press(page, "Zoom to fit")
    assert "view" not in page.url

    field(page, "data").select_option("XOR")
    press(page, "Undo")
    expect(field(page, "data")).to_have_value("own")
    assert shown(page)["X"] == drawn
    press(page, "Redo")
    expect(field(page, "data")).to_have_value("XOR")
    assert shown(page)["y"] == [0, 1, 1, 0]
    page.get_by_role("link", name="Load the blobs").click()
    expect(field(page, "data")).to_have_value("blobs")
    page.keyboard.press("Control+z")
    expect(field(page, "data")).to_have_value("XOR")
    page.reload()
    field(page, "data").select_option("own")
    assert shown(page)["X"] == drawn


def test_undo_and_the_browsers_back_go_the_same_way(visit):
    page = visit("playground/")
    data, undo = field(page, "data"), page.get_by_role("button", name="Undo")
    for gate in ("OR", "NAND", "NOR", "XOR"):
        data.select_option(gate)
    for move, gate in [
        (undo.click, "NOR"),
        (page.go_back, "NAND"),
        (undo.click, "OR"),
        (page.go_forward, "NAND"),
        (lambda: press(page, "Redo"), "NOR"),
        (page.reload, "NOR"),
        (undo.click, "NAND"),
    ]:
        move()
        expect(data).to_have_value(gate)
    undo.evaluate("(button) => { for (let n = 0; n < 9; n++) button.click() }")
    expect(data).to_have_value("AND")  # It stops at the first state, and stays on the page.
    expect(undo).to_be_disabled()
    data.select_option("XNOR")
    expect(page.get_by_role("button", name="Redo")).to_be_disabled()


def test_enter_adds_the_typed_point(visit):
    page = visit("playground/")
    field(page, "x1").fill("2")
    field(page, "x1").press("Enter")
    field(page, "x2").fill("-1")
    field(page, "x2").press("Enter")
    assert shown(page)["X"] == [*AND, [2, 0.5], [2, -1]]
    field(page, "x2").fill("abc")
    field(page, "x2").press("Enter")
    expect(part(page, "problem")).to_contain_text("Type a number")


def test_an_empty_canvas_and_the_way_back(visit):
    page = visit("playground/")
    x, y = middle(page, ".point.class-1")
    drag(page, x, y, -60, 30)
    page.go_back()  # A whole drag is one change.
    expect(field(page, "data")).to_have_value("AND")
    assert "#" not in page.url
    field(page, "data").select_option("empty")
    expect(part(page, "ending")).to_contain_text("No points yet")
    assert_the_address_agrees(page)
    page.mouse.click(x, y)
    assert shown(page)["y"] == [0]
    field(page, "tool").select_option("delete")
    page.mouse.click(x, y)
    expect(field(page, "data")).to_have_value("empty")
    page.goto(page.url.split("#")[0] + "#v=1&data=own&points=0,0,0;1,1,1")
    expect(field(page, "data")).to_have_value("own")
    assert (shown(page)["X"], shown(page)["y"]) == ([[0, 0], [1, 1]], [0, 1])


def test_a_finger_moves_a_point_only_on_purpose(visit):
    size = {"width": 375, "height": 667}
    page = visit("playground/", viewport=size, has_touch=True, is_mobile=True)
    screen = page.context.new_cdp_session(page)

    def touch(across, down, rest=0):
        x, y = middle(page, ".point.class-1")
        now = page.evaluate("Date.now() / 1000")
        events = [("touchStart", 0), *(("touchMove", n / 4) for n in range(1, 5)), ("touchEnd", 1)]
        for kind, share in events:
            points = [{"x": x + across * share, "y": y + down * share}] * (kind != "touchEnd")
            when = now + (rest + share / 10) * (share > 0)
            screen.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": when}
            )
        return shown(page)["X"][3]

    assert touch(3, 2) == [1, 1]
    expect(field(page, "point")).to_have_value("4")
    assert touch(0, 80, rest=0.5)[1] < 0.5
    assert page.evaluate("scrollY") == 0
    x1, x2 = touch(-80, 0)
    assert x1 < 0.5
    assert touch(4, -120) == [x1, x2]
    page.wait_for_function("scrollY > 0")

    sizes = "(all) => all.map((e) => Math.min(e.offsetWidth, e.offsetHeight))"
    assert min(page.locator("#bench :is(button, input, select)").evaluate_all(sizes)) >= 44
    page.get_by_label("Slide b").click()
    expect(part(page, "plane")).to_be_in_viewport(ratio=1)


def test_the_line_the_sliders_and_each_error_are_in_view(visit):
    page = visit("playground/")
    for width, height in ((1280, 720), (665, 720), (740, 720), (820, 720), (667, 375)):
        page.set_viewport_size({"width": width, "height": height})
        if height < 720:
            page.get_by_label("Slide b").focus()
            page.mouse.wheel(0, 150)
        for node in (part(page, "plane"), field(page, "w1-slider"), field(page, "b-slider")):
            expect(node).to_be_in_viewport(ratio=1)
    for name, text, message in [
        ("rate", "0", "The rate must be"),
        ("w1", "abc", "Type a number"),
        ("point", "9", "There is no point 9"),
    ]:
        enter(page, name, text)
        expect(field(page, name)).to_have_accessible_description(re.compile(message))
        expect(part(page, "problem")).to_be_in_viewport()
        gap = part(page, "problem").bounding_box()["y"] - field(page, name).bounding_box()["y"]
        assert 0 < gap < 160
    assert "#" not in page.url


def test_version_1_links_keep_their_meaning(visit):
    """The samples are links, and what the first release showed for each."""
    page = visit("playground/")
    samples = (ROOT / "tests/samples/playground-links-1.json").read_text("utf-8")
    for then, now in REWORDED.items():
        samples = samples.replace(then, now)
    for sample in json.loads(samples):
        link, view = sample.pop("link"), sample.pop("view")
        page.evaluate("(link) => { location.hash = link }", link)
        assert page.evaluate(DECODE, link)["view"] == pytest.approx(view)
        screen = page.evaluate(SCREEN)
        assert {name: screen[name] for name in sample} == sample


def test_every_prepared_link_opens(visit):
    page = visit(BARE)
    text = "".join(path.read_text("utf-8") for path in ROOT.glob("docs/**/*.md"))
    links = re.findall(r"#(v=[^)`]*)\)", text)
    assert len(links) > 8
    for link in links:
        assert page.evaluate(DECODE, link)["data"] == re.search(r"data=(\w+)", link)[1]


def test_a_damaged_link_gets_a_message(visit):
    page = visit("playground/#v=2")
    for link, message in {
        "v=2": "newer than this playground",
        "v=1&data=<img src=x>": "“data” must be one of",
        "v=1&rate=NaN": "The rate must be",
        "v=1&rat=1": "unknown setting",
        "v=1&order=each-": "“order” must be",
        "v=1&view=0,0.5": "Its view must",
        "v=1&data=ring&view=-1,1": "hold every point",
        "v=1&data=own&rate=1": "points are missing",
        "v=1&data=own&n=3&points=0,0,1;1,1,0": "points are missing",
        "v=1&data=own&points=0,0,1;1,1": "A point needs 3 numbers",
        "v=1&data=own&points=" + "0,0,1;" * 1000 + "0,0,1": "from 1 to 1000",
        "v=1&data=ring&n=99999999": "from 1 to 1000",
        "v=1&data=own&points=" + "0,0,1;" * 9000: "characters long",
    }.items():
        page.evaluate("(link) => { location.hash = link }", link)
        expect(part(page, "problem")).to_have_text(re.compile(f"cannot be opened.*{message}"))
    press(page, "Step")
    expect(part(page, "position")).to_have_text("Step 1 of 24")
    expect(part(page, "problem")).to_be_empty()
