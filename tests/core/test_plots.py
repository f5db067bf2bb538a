"""The marks of every plot against values worked out by hand, then Matplotlib against the marks."""

import json
import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest
from gallery import GALLERY, LINE, LONG, chart_of
from matplotlib.colors import to_hex
from matplotlib.path import Path
from numpy.testing import assert_allclose

from perceptron_core import Perceptron, gate, plots, train
from perceptron_core.plots.marks import Arrow, Boxes, Dots, Label, Line, Region
from perceptron_core.plots.scales import around, linear, logarithmic
from perceptron_core.plots.style import BLUE, INK, ORANGE, PAPER

X, y = gate("AND")
plt.switch_backend("agg")


def panel_of(plot, *args, **options):
    (panel,) = chart_of(plot, *args, **options).panels
    return panel


def marks(panel, kind, **traits):
    found = [mark for mark in panel.marks if isinstance(mark, kind)]
    return [mark for mark in found if all(getattr(mark, k) == v for k, v in traits.items())]


def points(panel, kind, **traits):
    return [(mark.points.round(9) + 0).tolist() for mark in marks(panel, kind, **traits)]


def labels(panel):
    return {mark.text: tuple(mark.points[0].round(9)) for mark in marks(panel, Label)}


def assert_line(ends, w, b):
    """Two different points on w·x + b = 0."""
    assert_allclose(np.dot(ends, w) + b, [0, 0], atol=1e-8)
    assert ends[0] != ends[1]


def test_boundary():
    panel = panel_of(
        plots.boundary, Perceptron([0, 2], -1), X, y, axes=("a", "b"), classes=("no", "yes")
    )
    # The rows' square with 0.4 to spare is 1.8 tall, and the view is 1.4 times as wide.
    assert_allclose([panel.x.limits, panel.y.limits], [(-0.76, 1.76), (-0.4, 1.4)])
    assert (panel.x.label, panel.y.label, panel.equal) == ("a", "b", True)
    assert points(panel, Dots, name="no", colour=BLUE) == [[[0, 0], [0, 1], [1, 0]]]
    assert points(panel, Dots, name="yes", colour=ORANGE, shape="triangle") == [[[1, 1]]]
    assert points(panel, Dots, name="wrong") == [[[0, 1]]]
    assert points(panel, Line) == [[[1.76, 0.5], [-0.76, 0.5]]]
    (above,) = points(panel, Region, colour=ORANGE)
    assert sorted(above) == [[-0.76, 0.5], [-0.76, 1.4], [1.76, 0.5], [1.76, 1.4]]


@pytest.mark.parametrize("bias", [-1, -0.99, -1.01, -0.5])
@pytest.mark.parametrize("plot", ["boundary", "lines", "panels"])
def test_equal_examples_each_get_a_mark_on_their_side_of_the_line(plot, bias):
    rows = np.repeat([[0, 0], [0, 0], [1, 0], [1, 0], [1, 1]], [49, 2, 9, 9, 1], axis=0)
    answers, model = np.repeat([0, 1, 0, 1, 1], [49, 2, 9, 9, 1]), Perceptron([1, 1], bias)
    arguments = {
        "boundary": (model, rows, answers),
        "lines": ({"line": model}, rows, answers),
        "panels": ({"panel": (model, rows, answers)},),
    }
    panel = panel_of(getattr(plots, plot), *arguments[plot])
    drawn = [marks(panel, Dots, name=f"class {label}")[0].points for label in (0, 1)]
    assert len(np.unique(np.vstack(drawn).round(3), axis=0)) == 70
    for label, places in enumerate(drawn):
        true = rows[answers == label]
        assert np.abs(places - true).max() < 0.25
        assert (places.sum(axis=1) + bias > 0).tolist() == (true.sum(axis=1) + bias > 0).tolist()
    if plot != "lines":
        assert len(marks(panel, Dots, name="wrong")[0].points) == 2 + 9
    assert points(panel, Dots, name="equal examples, spread out") == [[[0, 0], [1, 0]]]


@pytest.mark.parametrize("values", [[0, 0, 1, 2], [0, 1, *range(20)]])
def test_a_few_equal_examples_of_one_class_stay_where_they_are(values):
    rows = [[n, n % 3] for n in values]
    panel = panel_of(plots.boundary, None, rows, [0] * (len(rows) - 1) + [1])
    assert points(panel, Dots) == [rows[:-1], rows[-1:]]


def test_a_vertical_boundary():
    panel = panel_of(plots.boundary, Perceptron([1, 0], 0), X, y)
    assert points(panel, Line) == [[[0, -0.4], [0, 1.4]]]


@pytest.mark.parametrize("bias", [-0.5, -2.7])
def test_the_weight_vector_points_from_the_line_along_w(bias):
    panel = panel_of(plots.boundary, Perceptron([2, -1], bias), X, y, weight_vector=True)
    ((tail, tip),) = points(panel, Arrow)
    dx, dy = np.subtract(tip, tail)
    assert 2 * tail[0] - tail[1] == pytest.approx(-bias)
    assert dx > 0 and dx == pytest.approx(-2 * dy)
    assert tip[0] < 1.76 and tip[1] > -0.4


@pytest.mark.parametrize(
    ("model", "note"),
    [
        (Perceptron([0, 0], 0), "w = 0, no line:\nall class 0"),
        (Perceptron([0, 0], 0, fire_at_zero=True), "w = 0, no line:\nall class 1"),
        (Perceptron([1, 1], 50), "line out of view:\nall class 1"),
    ],
)
def test_a_missing_line_is_explained(model, note):
    assert list(labels(panel_of(plots.boundary, model, X, y, weight_vector=True))) == [note]


def test_regions_are_coloured_by_the_sign_of_z():
    rng = np.random.default_rng(0)
    for _ in range(100):
        w, b = rng.integers(-2, 3, 2), rng.integers(-2, 3)
        regions = marks(panel_of(plots.boundary, Perceptron(w, b), X, y), Region)
        for point in rng.uniform(-0.3, 1.3, (10, 2)):
            (region,) = [r for r in regions if Path(r.points).contains_point(point)]
            assert region.colour == (ORANGE if w @ point + b > 0 else BLUE)


@pytest.mark.parametrize(("tie", "wrong"), [(False, []), (True, [[[1, 0]]])])
def test_a_point_on_the_line_follows_the_tie_rule(tie, wrong):
    panel = panel_of(plots.boundary, Perceptron([2, 1], -2, tie), X, y)
    assert points(panel, Dots, name="wrong") == wrong


def test_lines():
    models = {"a": Perceptron([2, 1], -2), "b": Perceptron([1, -1], 0), "c": Perceptron([1, 1], 9)}
    panel = panel_of(plots.lines, models, X, y)
    assert_line(*points(panel, Line, name="a"), [2, 1], -2)
    assert_line(*points(panel, Line, name="b"), [1, -1], 0)
    assert points(panel, Line, name="c (no line in view)") == [[]]
    assert len({line.dash for line in marks(panel, Line)}) == 3


def test_panels():
    scenes = {"b = -1": (Perceptron([1, 1], -1), X, y), "bare": (None, X, 1 - y)}
    first, second = chart_of(plots.panels, scenes).panels
    assert (first.title, second.title) == ("b = −1", "bare")
    assert_line(*points(first, Line), [1, 1], -1)
    assert points(second, Line) == []
    assert points(second, Dots, name="class 0") == [[[1, 1]]]


def test_updates_shows_the_line_after_each():
    # By hand, from zeros: add (1, 1), subtract (0, 0), subtract (0, 1), add (1, 1).
    panels = chart_of(plots.updates, train(X, y), X, y, first=4).panels
    assert [panel.title for panel in panels] == ["1: (1, 1)", "2: (0, 0)", "3: (0, 1)", "4: (1, 1)"]
    assert points(panels[0], Dots, name="wrong") == [[[0, 0], [0, 1], [1, 0]]]
    for panel, w, b in zip(panels[1:], ([1, 1], [1, 0], [2, 1]), (0, -1, 0), strict=True):
        assert_line(*points(panel, Line), w, b)


def test_one_update_that_adds():
    old, new = Perceptron([2, -1], -1), Perceptron([3, 1], 0)
    before, after = chart_of(plots.one_update, old, new, [1, 2]).panels
    assert (before.title, after.title) == ("before: z = −1", "after: z = 5")
    assert_line(*points(before, Line), [2, -1], -1)
    assert_line(*points(after, Line, name=""), [3, 1], 0)
    assert_line(*points(after, Line, name="line before"), [2, -1], -1)
    assert points(before, Arrow) == [[[0, 0], [1, 2]], [[0, 0], [2, -1]]]
    assert points(after, Arrow) == [[[0, 0], [2, -1]], [[2, -1], [3, 1]], [[0, 0], [3, 1]]]
    for panel, names in ((before, ["x", "w"]), (after, ["w", "x", "w + x"])):
        for name, (tail, tip) in zip(names, points(panel, Arrow), strict=True):
            along = np.subtract(labels(panel)[name], tail) / np.subtract(tip, tail)
            assert 0 < along[0] <= 1 and along[0] == pytest.approx(along[1])
    assert [dots.name for dots in marks(before, Dots)] == ["class 1", "wrong"]
    assert points(after, Dots) == [[[1, 2]]]


def test_one_update_that_subtracts_at_half_rate_and_is_still_wrong():
    old, new = Perceptron([4, 2], 1), Perceptron([3, 2], 0.5)
    _, after = chart_of(plots.one_update, old, new, [2, 0]).panels
    assert list(labels(after)) == ["w", "−0.5x", "w − 0.5x"]
    assert [dots.name for dots in marks(after, Dots)] == ["class 0", "wrong"]


def test_one_update_on_an_example_that_was_already_right():
    before, after = chart_of(plots.one_update, LINE, LINE, [2, 1]).panels
    assert (before.title, after.title) == ("before: z = 1.5", "correct: no update")
    assert points(after, Arrow) == [[[0, 0], [1, 1]]]
    assert [dots.name for panel in (before, after) for dots in marks(panel, Dots)] == [
        "class 1"
    ] * 2


@pytest.mark.parametrize(("first", "notes"), [(12, ["The first 12 of 397 updates"]), (400, [])])
def test_updates_says_when_it_leaves_some_out(first, notes):
    rows, labels = gate("XOR")
    run = train(rows, labels, max_epochs=100 if notes else 2)
    overlay = chart_of(plots.updates, run, rows, labels, first=first).overlay
    assert [m.text for m in overlay if "updates" in getattr(m, "text", "")] == notes


def test_w_is_drawn_at_right_angles_whatever_the_ranges():
    chart = chart_of(plots.boundary, Perceptron([1, 2], -5), X * [10, 1], y, weight_vector=True)
    (panel,), (box,) = chart.panels, chart.boxes
    assert box.width / np.ptp(panel.x.limits) == pytest.approx(box.height / np.ptp(panel.y.limits))


def test_every_update_of_a_run_can_be_drawn():
    for update in train(X, y, learning_rate=0.1).updates:
        chart = chart_of(plots.one_update, update.before, update.after, X[update.row])
        assert chart.key[0].name == f"class {y[update.row]}"


@pytest.mark.parametrize(
    ("x", "foot", "name", "length"),
    [([6, 8], [3, 4], "5", 10), ([4, -3], [7, 1], "−5", 0), ([7, 1], [7, 1], "0", 5)],
)
def test_projection(x, foot, name, length):
    panel = panel_of(plots.projection, Perceptron([3, 4], -25), x)
    assert points(panel, Line, name=f"signed distance = {name}") == [[foot, x]]
    assert points(panel, Arrow) == [[[0, 0], [3, 4]]]
    end = [3 * length / 5, 4 * length / 5]
    assert points(panel, Line, name=f"projection = {length}") == [[[0, 0], end]]
    assert points(panel, Dots, colour=ORANGE if name == "5" else BLUE) == [[x]]
    assert_line(points(panel, Line)[0], [3, 4], -25)
    assert panel.equal


def test_margin():
    # z is -25, 10 and 25, and w has length 5.
    panel = panel_of(plots.margin, Perceptron([3, 4], -25), [[0, 0], [5, 5], [6, 8]], [0, 1, 1])
    assert points(panel, Line, name="distance 2") == [[[3.8, 3.4], [5, 5]]]
    for ends, b in zip(points(panel, Line, name=""), (-15, -35, -25), strict=True):
        assert_line(ends, [3, 4], b)
    z = np.dot(*points(panel, Region), [3, 4]) - 25
    assert (z.min(), z.max()) == pytest.approx((-10, 10))


def test_weights():
    panel = panel_of(plots.weights, {"found": [2, -1], "true": [-0.5, 1500]}, ["w", "b"])
    assert panel.y.ticks == [(0, "w"), (1, "b")] and panel.y.limits == (1.5, -0.5)
    for bars, spans, hollow in zip(
        marks(panel, Boxes), ([[0, 2], [-1, 0]], [[-0.5, 0], [0, 1500]]), (False, True), strict=True
    ):
        assert (bars.points[:, :1] + bars.size[:, :1] * [-0.5, 0.5]).tolist() == spans
        assert bars.points[:, 1].round().tolist() == [0, 1]
        assert (bars.name, bars.hollow) == ("true" if hollow else "found", hollow)
    assert labels(panel) == {
        "2": (2, -0.2),
        "−1": (-1, 0.8),
        "−0.5": (-0.5, 0.2),
        "1,500": (1500, 1.2),
    }


def test_curves():
    panel = panel_of(plots.curves, [1, 2, 3], {"a": [5, 7, 6], "b": [0, 0, 1]}, axes=("t", "v"))
    assert points(panel, Line, name="a") == [[[1, 5], [2, 7], [3, 6]]]
    assert points(panel, Line, name="b") == [[[1, 0], [2, 0], [3, 1]]]
    assert panel.x.ticks == [(1, "1"), (2, "2"), (3, "3")]
    assert (panel.x.label, panel.y.label) == ("t", "v")


@pytest.mark.parametrize(
    ("log", "kept"), [(False, [0, 1, 4]), (True, [4]), ("x", [1, 4]), ("y", [0, 4])]
)
def test_a_value_with_no_place_leaves_a_gap(log, kept):
    chart = chart_of(
        plots.curves, range(5), {"a": [1, 0, np.nan, np.inf, 9]}, axes=("x", "y"), log=log
    )
    line, dots = chart.as_json()["panels"][0]["marks"]
    assert [x for x, _ in line["points"]] == [x if x in kept else None for x in range(5)]
    assert [x for x, _ in dots["points"]] == kept


def test_history():
    # AND's six epochs, traced by hand.
    top, bottom = chart_of(plots.history, train(X, y)).panels
    assert points(top, Line) == [[[1, 1], [2, 3], [3, 3], [4, 2], [5, 1], [6, 0]]]
    assert points(bottom, Line) == [[[1, 0.25], [2, 0.5], [3, 0.75], [4, 0.5], [5, 1], [6, 1]]]
    assert bottom.y.ticks == [(0, "0%"), (0.5, "50%"), (1, "100%")]
    assert top.title == "Converged in epoch 6"
    capped = chart_of(plots.history, train(*gate("XOR"), max_epochs=3))
    assert capped.panels[0].title == "Not converged: stopped at epoch 3"


def test_spread():
    panel = panel_of(plots.spread, {"a": [0.9, 0.6], "b": [0.7]}, chance=0.5)
    assert points(panel, Dots) == [[[0.9, -0.22], [0.6, 0.22]], [[0.7, 1]]]
    assert points(panel, Line, name="chance") == [[[0.5, 1.5], [0.5, -0.5]]]
    assert panel.y.ticks == [(0, "a"), (1, "b")] and (0.7, "70%") in panel.x.ticks


@pytest.mark.parametrize(("tie", "filled", "hollow"), [(False, 0, 1), (True, 1, 0)])
def test_step_function(tie, filled, hollow):
    panel = panel_of(plots.step_function, fire_at_zero=tie)
    assert points(panel, Line) == [[[-3, 0], [0, 0]], [[0, 1], [3, 1]]]
    assert points(panel, Dots, inside="") == [[[0, filled]]]
    assert points(panel, Dots, inside=PAPER) == [[[0, hollow]]]


def test_images_share_a_scale_and_start_at_the_top_left():
    first, second = chart_of(plots.images, [[0, 8, 4, 0], [16, 0, 0, 0]], [7, 7]).panels
    assert (first.title, second.title, first.y.limits) == ("7", "7", (1.5, -0.5))
    assert points(first, Boxes, colour=INK) == [[[1, 0], [0, 1]]]
    assert [panel.marks[0].opacity.tolist() for panel in (first, second)] == [[0.5, 0.25], [1]]


def test_signed_images():
    panel = panel_of(plots.images, [[[-4, 0, 1]]], signed=True)
    assert points(panel, Boxes, colour=BLUE, name="−4") == [[[0, 0]]]
    assert points(panel, Boxes, colour=ORANGE, name="+4") == [[[2, 0]]]
    assert [boxes.opacity.tolist() for boxes in panel.marks] == [[1], [], [0.25]]


def wiring(panel):
    """{(from, to): the text on the wire}, read off the picture as a person would."""
    centres = [line.points[:-1].mean(axis=0) for line in marks(panel, Line)]
    names = [m for m in marks(panel, Label) if any(np.allclose(m.points, c) for c in centres)]
    wires = {}
    for arrow in marks(panel, Arrow):
        ends = [min(names, key=lambda m: np.linalg.norm(m.points - p)).text for p in arrow.points]
        length = np.linalg.norm(np.diff(arrow.points, axis=0))
        wires[tuple(ends)] = "".join(
            label.text
            for label in marks(panel, Label)
            if np.isclose(np.linalg.norm(arrow.points - label.points, axis=1).sum(), length)
        )
    return wires


def test_neuron():
    inputs = {(f"x{digit}", "sum"): f"w{digit}" for digit in "₁₂₃"}
    rest = {("b", "sum"): "", ("sum", "step"): "z", ("step", "ŷ"): ""}
    assert wiring(panel_of(plots.neuron)) == inputs | rest


def test_network():
    hidden = {"P": Perceptron([1, 2], 7), "Q": Perceptron([-3, 4], -8)}
    panel = panel_of(plots.network, hidden, {"R": Perceptron([5, 0.5], 9)})
    into_hidden = {("x₁", "P"): "1", ("x₂", "P"): "2", ("x₁", "Q"): "−3", ("x₂", "Q"): "4"}
    assert wiring(panel) == into_hidden | {("P", "R"): "5", ("Q", "R"): "0.5"}
    places = labels(panel)
    for name, bias in (("P", "b = 7"), ("Q", "b = −8"), ("R", "b = 9")):
        assert np.linalg.norm(np.subtract(places[name], places[bias])) < 1


def test_ticks_say_where_they_are():
    rng = np.random.default_rng(0)
    for _ in range(300):
        values = (rng.normal(size=2) + rng.choice([0, 5, 1e6])) * 10.0 ** rng.integers(-20, 20)
        for axis in (linear(around(values)), logarithmic(abs(values), "")):
            assert 2 <= len(axis.ticks) <= 7
            for value, text in axis.ticks:
                assert float(text.replace("−", "-").replace(",", "")) == value
                assert axis.limits[0] <= value <= axis.limits[1]


ONE = Perceptron([1, 1], 0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plots.boundary(train(X, y), X, y), "pass run.model"),
        (lambda: plots.lines({"a": train(X, y)}, X, y), "pass run.model"),
        (lambda: plots.boundary(None, [[1, 2, 3]], [0]), "X has 3: pick two"),
        (lambda: plots.boundary(None, [[1e308, 0], [-1e308, 1]], [0, 1]), "scale the values"),
        (lambda: plots.weights({"a": [1, 2]}, ["w"]), "'a' has 2 values"),
        (lambda: plots.curves([1, 2], {"a": [1]}, axes=("x", "y")), "'a' has 1 values"),
        (lambda: plots.one_update(Perceptron([2, 1], 1), ONE, [0, 1]), "multiple of x"),
        (
            lambda: plots.one_update(ONE, Perceptron([2, 1], 1), [1, 0]),
            "leaves it alone or subtracts x. But `after` adds x",
        ),
        (lambda: plots.projection(Perceptron([0, 0], 1), [1, 0]), "no line"),
        (lambda: plots.margin(ONE, X, y), "gets 2 of the rows wrong"),
        (lambda: plots.images(np.ones(64)), r"use \[picture\]"),
        (lambda: plots.images(np.ones((41, 64))), "at most 40"),
        (lambda: plots.images([[-1]]), "signed=True"),
        (lambda: plots.images([[1]], "ab"), "1 pictures but 2 titles"),
        (lambda: plots.images([[1]], columns=99), "no room for 99 columns"),
        (lambda: plots.history(ONE), "Pass the run that train returns, not a Perceptron"),
        (lambda: plots.updates(ONE, X, y), "Pass the run"),
        (lambda: plots.updates(train(X, y), X[:2], y[:2]), "trained on 4"),
        (lambda: plots.weights(np.ones(2), ["a", "b"]), "needs names: give a dict"),
        (lambda: plots.weights({"a": ONE}, ["a", "b"]), "a is a Perceptron"),
        (lambda: plots.lines([ONE], X, y), "needs names"),
        (lambda: plots.panels({"a": ONE}), r"\(model, X, y\)"),
        (lambda: plots.boundary(ONE, X, y, axes=["a"]), "axes must be two names"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


RUN = train(X, y)
GOOD_CALLS = {
    plots.boundary: {"model": ONE, "X": X, "y": y, "axes": ("a", "b"), "classes": ("a", "b")},
    plots.lines: {"models": {"a": ONE}, "X": X, "y": y},
    plots.panels: {"scenes": {"a": (ONE, X, y)}, "columns": 2},
    plots.updates: {"run": RUN, "X": X, "y": y, "first": 1},
    plots.one_update: {"before": ONE, "after": ONE, "x": [1, 1]},
    plots.projection: {"model": ONE, "x": [1, 1]},
    plots.margin: {"model": LINE, "X": X, "y": y},
    plots.weights: {"series": {"a": [1, 2]}, "names": ["a", "b"]},
    plots.curves: {"x": [1, 2], "series": {"a": [1, 2]}, "axes": ("a", "b"), "log": False},
    plots.history: {"run": RUN},
    plots.spread: {"scores": {"a": [0.5]}, "chance": 0.5},
    plots.step_function: {"fire_at_zero": True},
    plots.images: {"pixels": [[1]], "titles": ["a"], "columns": 1},
    plots.network: {"hidden": {"a": ONE, "b": ONE}, "output": {"c": ONE}},
}


@pytest.mark.parametrize("plot", GOOD_CALLS, ids=lambda plot: plot.__name__)
def test_a_mixed_up_argument_is_drawn_or_raises_a_value_error(plot):
    good, refused = GOOD_CALLS[plot], 0
    chart_of(plot, **good)
    for name in good:
        for value in (None, 3, "text", [], {}, X, [1, 2], ONE, RUN, [ONE], {"a": RUN}, {"a": "b"}):
            try:
                chart_of(plot, **good | {name: value})
            except ValueError as error:
                assert str(error).endswith("."), (name, value)
                refused += 1
    assert refused > 6 * len(good)


def test_recording_needs_no_matplotlib():
    code = (
        "import sys; sys.modules['matplotlib'] = None\n"
        "from perceptron_core import plots\n"
        "with plots.recording() as charts: fig = plots.neuron()\n"
        "assert charts == [fig]"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_gallery_has_every_plot():
    plotted = {name.split(",")[0] for name in GALLERY}
    assert plotted == set(plots.__all__) - {"Chart", "recording"}


@pytest.mark.parametrize("name", GALLERY)
def test_matplotlib_paints_the_marks(name):
    chart, fig = chart_of(GALLERY[name]), GALLERY[name]()
    plt.close(fig)
    json.dumps(chart.as_json(), allow_nan=False)
    for mark, artist in zip(chart.overlay, fig.artists[:-1], strict=True):
        assert_painted(mark, artist)
    assert {mark.name for mark in chart.key} <= {getattr(m, "text", "") for m in chart.overlay}
    for panel, ax in zip(chart.panels, fig.axes, strict=True):
        assert (ax.get_xlim(), ax.get_ylim()) == (panel.x.limits, panel.y.limits)
        assert ax.get_title() == panel.title
        for axis, scale in ((ax.xaxis, panel.x), (ax.yaxis, panel.y)):
            texts = [text.get_text() for text in axis.get_ticklabels()]
            assert list(zip(axis.get_ticklocs(), texts, strict=True)) == list(scale.ticks)
            assert axis.get_label_text().strip("↑→ ") == scale.label
            assert (axis.get_scale() == "log") == scale.log
        artists = sorted(
            [*ax.lines, *ax.patches, *ax.collections, *ax.texts], key=lambda a: a.zorder
        )
        for mark, artist in zip(panel.marks, artists, strict=True):
            assert_painted(mark, artist)
            for values, scale in zip(mark.points.T, (panel.x, panel.y), strict=True):
                low, high = sorted(scale.limits)
                assert not ((values < low - 1e-9) | (values > high + 1e-9)).any()


def assert_painted(mark, artist):
    match mark:
        case Dots() | Line():
            assert_allclose(artist.get_xydata(), mark.points)
            assert artist.get_color() == mark.colour
            assert (artist.get_linestyle() == "None") == isinstance(mark, Dots)
        case Region():
            assert_allclose(artist.get_xy()[: len(mark.points)], mark.points)
            assert to_hex(artist.get_facecolor()) == mark.colour
        case Boxes():
            corners = np.reshape([path.vertices[:4] for path in artist.get_paths()], (-1, 4, 2))
            assert_allclose(corners.mean(axis=1), mark.points, atol=1e-12)
            assert_allclose(np.ptp(corners, axis=1), mark.size)
            if not mark.hollow:
                assert_allclose(artist.get_facecolor()[:, 3], mark.opacity)
                assert to_hex(artist.get_facecolor()[0]) == mark.colour
        case Arrow():
            assert_allclose(artist.get_xydata(), mark.points)
        case Label():
            assert (artist.get_text(), artist.xy) == (mark.text, tuple(mark.points[0]))


def test_dollar_signs_are_not_read_as_a_formula():
    fig = plots.weights({"$_$": [1], LONG: [2]}, ["$^$"])
    fig.canvas.draw()  # As a formula, either name would raise here.
    plt.close(fig)
    assert fig.axes[0].get_yticklabels()[0].get_text() == "$^$"
