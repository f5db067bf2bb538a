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
    "bias ignored": ({"w.dot(x) + b": "w.dot(x)"}, {"bias_input": 0}),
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
@pytest.mark.parametrize(("size", "rate", "unit"), [(3000, "1", 1), (60, "1/10", Fraction(1, 10))])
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
    assert order.index("_history") < order.index("perceptron")
