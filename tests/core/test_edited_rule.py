"""Students edit `train`. All that a run reports must then follow the edit.

Each edit is made to a copy of the source, and again to a plain loop in exact fractions.
"""

import ast
import graphlib
import importlib
import shutil
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import perceptron_core

CORE = Path(perceptron_core.__file__).parent
EPOCHS = 3
BIAS, WEIGHTS = "b = b + rate * error", "w = w + rate * error * x"
# For each edit: the lines that it replaces, and the same change as options of `by_hand`.
EDITS = {
    "none": ({}, {}),
    "double bias step": ({BIAS: "b = b + 2 * rate * error"}, {"bias_step": 2}),
    "half weight step": ({WEIGHTS: "w = w + rate * error * x / 2"}, {"weight_step": "1/2"}),
    "in place": ({WEIGHTS: "w += rate * error * x"}, {}),
    "bias ignored": ({"float(w.dot(x)) + b": "float(w.dot(x))"}, {"bias_input": 0}),
    "margin": (
        {"error = label - prediction": "error = (2 * label - 1) * ((2 * label - 1) * z < 2.7501)"},
        {"margin": Fraction("2.7501")},
    ),
}


@pytest.fixture
def edited(tmp_path, monkeypatch):
    def load(changes):
        source = shutil.copytree(CORE, tmp_path / "edited_core") / "perceptron.py"
        text = source.read_text("utf-8")
        for old, new in changes.items():
            assert text.count(old) == 1
            text = text.replace(old, new)
        source.write_text(text, "utf-8")
        monkeypatch.syspath_prepend(tmp_path)
        return importlib.import_module("edited_core")

    yield load
    for name in [name for name in sys.modules if name.startswith("edited_core")]:
        del sys.modules[name]


def by_hand(X, y, rate, bias_step=1, weight_step=1, bias_input=1, margin=None):
    """The weights and bias after every visit, and the numbers of the visits that updated them."""
    w1 = w2 = b = 0
    held, updates = [], []
    for visit, ((x1, x2), label) in enumerate(list(zip(X, y, strict=True)) * EPOCHS):
        z, sign = w1 * x1 + w2 * x2 + b * bias_input, 2 * label - 1
        if (z > 0) != label if margin is None else sign * z < margin:
            move = sign * rate * Fraction(weight_step)
            w1, w2, b = w1 + move * x1, w2 + move * x2, b + sign * rate * bias_step
            updates.append(visit)
        held.append([w1, w2, b])
    return np.array(held, dtype=float), updates


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize(
    ("size", "rate", "unit"), [(10_500, "1", 1), (60, "1/10", Fraction(1, 10))]
)
def test_a_run_reports_what_the_edited_rule_did(edited, edit, size, rate, unit):
    changes, options = EDITS[edit]
    core, rng = edited(changes), np.random.default_rng(0)
    whole = rng.integers(-9, 10, (size, 2))
    X, y = whole.astype(object) * unit, (whole @ [3, -2] > 1).astype(int)
    y[::50] ^= 1  # Mistakes are rare, but never end.
    held, updates = by_hand(X.tolist(), y.tolist(), Fraction(rate), **options)
    run = core.train(X, y, learning_rate=float(Fraction(rate)), max_epochs=EPOCHS)

    def assert_same(models, expected):
        found = [[*model.weights, model.bias] for model in models]
        np.testing.assert_allclose(found, expected, atol=1e-9)

    assert [(update.epoch - 1) * size + update.row for update in run.updates] == updates
    assert_same([update.after for update in run.updates], held[updates])
    assert_same([run.model, core.averaged(run)], [held[-1], held.mean(axis=0)])
    for table, visits in (
        (run.epoch_table(), slice(size - 1, None, size)),
        (run.update_table(), updates),
    ):
        w = table.headers.index("w after")
        assert_same([core.Perceptron(*row[w : w + 2]) for row in table.rows], held[visits])
    neurons = np.vstack([[0, 0, 0], held[updates]])
    z = (neurons[:, :2] @ X.T.astype(float) + neurons[:, 2:]).round(9)
    assert_same([core.pocket(run)], [neurons[((z > 0) == y).sum(axis=1).argmax()]])


def test_an_edited_net_input_keeps_its_ties(edited):
    changes, options = EDITS["bias ignored"]
    core, tenth = edited(changes), Fraction(1, 10)
    for seed in range(30):
        rng = np.random.default_rng(seed)
        X, y = rng.integers(-9, 10, (60, 2)).astype(object) * tenth, rng.integers(0, 2, 60)
        _, updates = by_hand(X.tolist(), y.tolist(), tenth, **options)
        run = core.train(X, y, learning_rate=0.1, max_epochs=EPOCHS)
        assert [(update.epoch - 1) * len(y) + update.row for update in run.updates] == updates


@pytest.mark.parametrize("shrink", ["w = 0.5 * w", "w *= 0.5"])
@pytest.mark.parametrize("when", ["after each epoch", "before each example"])
def test_a_run_reports_changes_that_are_not_updates(edited, shrink, when):
    each_epoch = when == "after each epoch"
    line = "if mistakes == 0:" if each_epoch else "x, label = X[row], labels[row]"
    core = edited({line: f"{shrink}\n{' ' * (8 if each_epoch else 12)}{line}"})
    X, y = core.gate("XOR")
    w, b, held, ends, updates = np.zeros(2), 0, [], [], []
    for epoch in range(1, EPOCHS + 1):  # Halving is exact in floats.
        for x, label in zip(X, y, strict=True):
            w = w if each_epoch else w / 2
            if error := label - int(w @ x + b > 0):
                before, w, b = core.Perceptron(w, b), w + error * x, b + error
                updates.append((epoch, before, core.Perceptron(w, b)))
            held.append([*w, b])
        w = w / 2 if each_epoch else w
        ends.append(core.Perceptron(w, b))
    run = core.train(X, y, max_epochs=EPOCHS)
    assert [epoch.model for epoch in run.history] == ends and run.model == ends[-1]
    assert [(one.epoch, one.before, one.after) for one in run.updates] == updates
    counts = [sum(epoch == number + 1 for epoch, _, _ in updates) for number in range(EPOCHS)]
    assert [epoch.updates for epoch in run.history] == counts
    mean = core.averaged(run)
    assert [*mean.weights, mean.bias] == pytest.approx(np.mean(held, axis=0))


def test_the_neuron_and_its_rule_stay_short():
    assert len((CORE / "perceptron.py").read_text("utf-8").splitlines()) <= 150


def test_the_core_has_no_import_cycle():
    imports = {
        path.stem: {
            node.module
            for node in ast.walk(ast.parse(path.read_text("utf-8")))
            if isinstance(node, ast.ImportFrom) and node.level
        }
        for path in CORE.glob("*.py")
    }
    order = list(graphlib.TopologicalSorter(imports).static_order())  # Raises on a cycle.
    assert order.index("_history") < order.index("run") < order.index("perceptron")
