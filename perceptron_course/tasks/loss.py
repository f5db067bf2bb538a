"""The exercises of "The Loss Behind the Rule"."""

from dataclasses import replace
from typing import Any

import numpy as np

from perceptron_core.tables import plain

from ..calling import Answer, as_array
from ..cases import Cases, floats, labels, numbers, one_of
from ..comparing import compare, judge_results
from ..rule import scores
from ..verdict import Verdict
from . import Task

SIGNS = "The labels are still 0 and 1. Turn them into signs: twice the label, minus 1."
NUDGE = 2**-10  # A power of two, so that nudging a generated weight rounds nothing.


def _logistic(m: Any) -> Any:
    return np.maximum(0, -m) + np.log1p(np.exp(-abs(m)))


def logistic_loss(answer: Answer) -> Verdict:
    verdict, case = compare(
        answer,
        Cases(
            X=numbers("rows", "inputs"),
            y=labels("rows"),
            w=floats("inputs"),
            b=floats(),
            also=[
                {"X": np.array([[x]]), "y": np.array([label]), "w": np.ones(1), "b": 0.0}
                for x in (2000.0, -2000.0)
                for label in (0, 1)
            ],
        ),
        [lambda **case: _logistic(scores(**case)).mean()],
        {
            "sum": (
                lambda **case: _logistic(scores(**case)).sum(),
                "That is the sum of the rows' losses. Take their mean.",
            ),
            "each-row": (
                lambda **case: _logistic(scores(**case)),
                "That is the loss of each row. Return one number, their mean.",
            ),
            "mean-first": (
                lambda **case: _logistic(scores(**case).mean()),
                "That is the loss of the mean score. Find each row's loss first, then the mean.",
            ),
            "wrong-sign": (
                lambda **case: _logistic(-scores(**case)).mean(),
                "That charges most for the rows that are right. The exponent is minus the score.",
            ),
            "zero-one-labels": (lambda X, y, w, b: _logistic(y * (X @ w + b)).mean(), SIGNS),
            "no-labels": (
                lambda X, y, w, b: _logistic(X @ w + b).mean(),
                "That treats every row as class 1. Multiply each net input by its row's sign.",
            ),
            "no-bias": (
                lambda X, y, w, b: _logistic(scores(X, y, w, 0)).mean(),
                "The bias is missing from the net input.",
            ),
        },
        lambda **case: (
            f"The scores are {plain(scores(**case))}, "
            f"and their losses are {plain(_logistic(scores(**case)))}."
        ),
    )
    if case is not None and not verdict.mistake:
        got, largest = as_array(answer(**case)), abs(scores(**case)).max()
        # From about here, 1 - sigmoid(m) starts to round to nothing.
        if got is not None and got.size == 1 and largest > 25:
            message = "A large score is too much for your formula. Use np.logaddexp."
            return replace(verdict, message=message, mistake="overflow")
    return verdict


def _squared(v: Any, a: Any) -> Any:
    return (1 - v @ a) ** 2


def _by_nudging(v: Any, a: Any) -> Any:
    """Finite differences: the judge knows the loss, and no formula for its gradient."""
    nudges = NUDGE * np.eye(len(v))
    return (_squared(v + nudges, a) - _squared(v - nudges, a)) / (2 * NUDGE)


def gradient(answer: Answer) -> Verdict:
    return judge_results(
        answer,
        Cases(v=floats("weights"), a=numbers("weights")),
        [_by_nudging],
        {
            "downhill": (
                lambda v, a: -_by_nudging(v, a),
                "Every sign is flipped. The gradient points uphill, and the step goes against it.",
            ),
            "half": (
                lambda v, a: _by_nudging(v, a) / 2,
                "Every slope is half of what a nudge finds. A square's slope has a factor of 2.",
            ),
            "slope-only": (
                lambda v, a: -2 * (1 - v @ a),
                "That is the slope along the score. Multiply by a for the slope along each weight.",
            ),
            "times-weights": (
                lambda v, a: -2 * (1 - v @ a) * v,
                "A nudge to a weight moves the score by that weight's input: multiply by a, not v.",
            ),
            "no-dot-product": (
                lambda v, a: -2 * (1 - v * a) * a,
                "v * a is a list of products. The score is their sum, v @ a.",
            ),
            "flat-above-one": (
                lambda v, a: _by_nudging(v, a) * (v @ a < 1),
                "Unlike the hinge, this loss still slopes above a score of 1.",
            ),
        },
        lambda v, a: (
            f"The score is {plain(v @ a)} and the loss is {plain(_squared(v, a))}. "
            "The expected slopes come from nudging each weight a little up and a little down."
        ),
    )


def _stepper(
    when: Any = lambda m: m < 1, sign: Any = lambda t: t, bias: Any = lambda rate: rate
) -> Any:
    """The margin perceptron's step, or one with a part swapped for a mistake."""

    def step(w: Any, b: float, x: Any, label: int, rate: float) -> tuple[Any, float]:
        m = scores(x, label, w, b)
        pull = sign(2 * label - 1) if when(m) else 0
        return w + rate * pull * x, b + bias(rate) * pull

    return step


def hinge_step(answer: Answer) -> Verdict:
    def working(w: Any, b: float, x: Any, label: int, rate: float) -> str:
        m, t = scores(x, label, w, b), 2 * label - 1
        then = f"is below 1, so add {plain(rate * t)} times x to w, and {plain(rate * t)} to b"
        return f"The score is {plain(m)}. It {then if m < 1 else 'has room, so nothing moves'}."

    barely_right = "A row that is only just right must move the weights too: compare with 1."
    return judge_results(
        answer,
        Cases(
            w=floats("inputs"),
            b=floats(),
            x=numbers("inputs"),
            label=labels(),
            rate=one_of(1, 0.5, 2),
        ),
        # At the corner, either slope will do.
        [_stepper(), _stepper(when=lambda m: m <= 1)],
        {
            "never-moves": (
                _stepper(when=lambda m: False),
                "The weights never move. When the score is below 1, return new ones.",
            ),
            "always-moves": (
                _stepper(when=lambda m: True),
                "The weights move on every row. Leave them when the score is 1 or more.",
            ),
            "perceptron": (_stepper(when=lambda m: m <= 0), barely_right),
            "strict-perceptron": (_stepper(when=lambda m: m < 0), barely_right),
            "uphill": (
                _stepper(sign=lambda t: -t),
                "That step lowers the row's score. Add the signed row instead.",
            ),
            "unsigned-step": (
                _stepper(sign=lambda t: 1),
                "A row of class 0 must be subtracted. Multiply the step by the row's sign.",
            ),
            "zero-one-labels": (
                lambda w, b, x, label, rate: _stepper()(w, b, x, label, rate * label),
                SIGNS,
            ),
            "frozen-bias": (_stepper(bias=lambda rate: 0), "The bias must move too."),
            "bias-without-rate": (_stepper(bias=lambda rate: 1), "The rate scales b's step too."),
            "no-rate": (
                lambda w, b, x, label, rate: _stepper()(w, b, x, label, 1),
                "Multiply the step by the rate.",
            ),
        },
        working,
    )


TASKS = {
    "logistic-loss": Task("mean_loss", logistic_loss),
    "gradient": Task("gradient", gradient),
    "hinge-step": Task("hinge_step", hinge_step),
}
