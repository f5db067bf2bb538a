"""The course's PyTorch listing. The build does not run it, because PyTorch is a large download."""

import re

import numpy as np
import pytest

from support import ROOT

LESSON = (ROOT / "docs/lessons/digits.md").read_text("utf-8")
(LISTING,) = re.findall(r'^```python exec="no"\n(import torch\n.*?)^```', LESSON, re.S | re.M)
(PROMISED,) = re.findall(r"validation\s+accuracy\s+above\s+(\d+)%", LESSON)


def test_the_listing_reaches_the_accuracy_that_the_lesson_states(capsys):
    pytest.importorskip("torch")
    exec(LISTING, names := {})

    # The comments say what each layer does. Do that in NumPy, with the weights that it learned.
    W, b, V, c = (weights.detach().numpy() for weights in names["model"].parameters())
    X, y = names["digits"]["pixels"][1000:1400] / 16, names["digits"]["digit"][1000:1400]
    accuracy = np.mean((np.maximum(0, X @ W.T + b) @ V.T + c).argmax(axis=1) == y)

    printed = re.fullmatch(r"validation accuracy ([\d.]+)%\n", capsys.readouterr().out)
    assert float(printed[1]) == pytest.approx(100 * accuracy, abs=0.051)
    assert 100 * accuracy > int(PROMISED)
