"""The exercises of "The Perceptron: Learning from Mistakes"."""

from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from perceptron_core import gate
from perceptron_core.tables import plain

from ..calling import Answer, as_array
from ..cases import Cases, floats, labels, numbers
from ..comparing import judge_results
from ..loops.judge_fit import judge_fit, training_cases
from ..loops.judge_log import judge_log
from ..loops.reference import pair
from ..verdict import Rejected, Verdict, picture
from . import Task


def two_inputs(fit: Answer) -> Verdict:
    return judge_fit(fit, training_cases(2, 2))


def any_inputs(fit: Answer) -> Verdict:
    return judge_fit(fit, training_cases(1, 6), inputs=3)


def right_fit(X: Any, y: Any, epochs: int = 10, alpha: float = 1.0, **ignored: Any) -> Any:
    """It stands in for a student's `fit`, which may have options of its own."""
    w, b = np.zeros(np.shape(X)[1]), 0.0
    for _ in range(epochs):
        for x, label in zip(np.asarray(X), y, strict=True):
            error = int(label) - int(w @ x + b > 0)
            w, b = w + alpha * error * x, b + alpha * error
    return w, b


def right_accuracy(X: Any, y: Any, w: Any, b: float) -> Any:
    return np.mean((np.asarray(X) @ w + b > 0) == y)


def accuracy(answer: Answer) -> Verdict:
    def fraction(fires: Any, y: Any) -> Any:
        return np.mean(fires == y)

    return judge_results(
        answer,
        Cases(
            X=numbers("rows", "inputs"),
            y=labels("rows"),
            w=floats("inputs"),
            b=floats(),
            sizes={"inputs": (2, 2)},
        ),
        [right_accuracy],
        {
            "percent": (
                [
                    lambda X, y, w, b: 100 * fraction(X @ w + b > 0, y),
                    lambda X, y, w, b: 100 * fraction(X @ w + b >= 0, y),
                ],
                "That is a percentage. Return a fraction from 0 to 1.",
            ),
            "count": (
                lambda X, y, w, b: len(y) * fraction(X @ w + b > 0, y),
                "That is the number of correct examples. Divide it by the number of examples.",
            ),
            "four-rows": (
                lambda X, y, w, b: len(y) * fraction(X @ w + b > 0, y) / 4,
                "That divides by 4. Divide by the number of examples, len(y).",
            ),
            "error-rate": (
                lambda X, y, w, b: 1 - fraction(X @ w + b > 0, y),
                "That is the error rate. Return the fraction of examples that are correct.",
            ),
            "no-bias": (
                lambda X, y, w, b: fraction(X @ w > 0, y),
                "The bias is missing from the net input.",
            ),
            "fires-at-zero": (
                lambda X, y, w, b: fraction(X @ w + b >= 0, y),
                "Your neuron fires when z is exactly 0. Here it must fire only when z > 0.",
            ),
            "swapped": (
                lambda X, y, w, b: fraction(X @ w[::-1] + b > 0, y),
                "The weights are swapped: w[0] goes with the first column, w[1] with the second.",
            ),
        },
        lambda X, y, w, b: (
            f"z = {plain(X @ w + b)}, so the outputs are {plain(1 * (X @ w + b > 0))}: "
            f"{np.sum((X @ w + b > 0) == y)} correct out of {len(y)}."
        ),
    )


def boundary(answer: Answer, fit: Answer) -> Verdict:
    verdict = judge_results(
        answer,
        Cases(
            w=floats("inputs"),
            b=floats(),
            x1=numbers(),
            sizes={"inputs": (2, 2)},
            valid=lambda w, b, x1: w[1] != 0,
        ),
        [lambda w, b, x1: -(w[0] * x1 + b) / w[1]],
        {
            "wrong-sign": (
                lambda w, b, x1: (w[0] * x1 + b) / w[1],
                "The sign is wrong. A term changes sign when you move it across the equals sign.",
            ),
            "bias-sign": (
                lambda w, b, x1: (b - w[0] * x1) / w[1],
                "The bias has the wrong sign. Subtract b from both sides of the equation.",
            ),
            "slope-sign": (
                lambda w, b, x1: (w[0] * x1 - b) / w[1],
                "The term in x1 has the wrong sign. Subtract it from both sides of the equation.",
            ),
            "swapped": (
                lambda w, b, x1: -(w[1] * x1 + b) / w[0],
                "The weights are swapped: w[0] goes with x1, and w[1] with x2.",
            ),
            "bias-not-divided": (
                lambda w, b, x1: -w[0] * x1 / w[1] - b,
                "Only the term in x1 is divided by w[1]. The bias must be divided too.",
            ),
        },
        lambda w, b, x1: (
            f"{plain(w[0])} × {plain(x1)} + {plain(w[1])} × x2 + {plain(b)} = 0, "
            f"so x2 = {plain(0 - w[0] * x1 - b)} / {plain(w[1])}."
        ),
    )
    case = verdict.case
    with suppress(Rejected):  # Then there is no line to draw.
        if verdict.passed:
            X, y = gate("AND")
            w, b = fit(X=X, y=y)
            line = np.append(w, b).astype(float)
            caption = f"Your line for the weights learned on AND: {pair(line)}."
        elif case:
            line = np.append(case["w"], case["b"])
            X = np.array(list(product(range(-2, 3), repeat=2)))
            y = X @ line[:2] + line[2] > 0
            caption = f"Your line for {pair(line)}, over points that this neuron has classified."
        else:
            return verdict
        if (theirs := _straight_line(answer, line, case["x1"] if case else 0)) is not None:
            drawn = line if verdict.passed else theirs  # The same line, without the rounding.
            fires = X @ drawn[:2] + drawn[2] > 0
            return replace(verdict, picture=picture(caption, X, y, drawn, fires))
    return verdict


def _straight_line(answer: Answer, neuron: Any, x1: float) -> Any:
    """The `[w1, w2, b]` of the line that the answer draws for this neuron, if it draws one."""
    across = np.array([0, 1, -2.5, 0.3, x1])
    up = as_array([answer(w=neuron[:2], b=float(neuron[2]), x1=x) for x in across.tolist()])
    if up is None or up.size != across.size or not np.isfinite(up).all():
        return None
    intercept, slope = up.flat[0], up.flat[1] - up.flat[0]
    if not np.allclose(up.ravel(), intercept + slope * across, atol=1e-4):
        return None
    return neuron[1] * np.array([-slope, 1, -intercept]) + 0.0


TASKS = {
    "and": Task("fit", two_inputs, stand_in=right_fit),
    "or": Task("accuracy", accuracy, stand_in=right_accuracy),
    "xor": Task("accuracy_log", judge_log),
    "boundary": Task("boundary_x2", boundary, uses="and"),
    "three-inputs": Task("fit", any_inputs),
    "debug": Task("fit", two_inputs),
}
