"""The exercises of "The Loss Behind the Rule"."""

from dataclasses import replace
from typing import Any

import numpy as np

from perceptron_core.tables import plain

from ..calling import Answer
from ..cases import Cases, floats, labels, numbers, one_of
from ..comparing import judge_results
from ..loops.reference import scores
from ..verdict import Verdict
from . import Task

SIGNS = "The labels are still 0 and 1. Convert them to -1 and +1 with 2 * label - 1."
NUDGE = 2**-10  # A power of two, so that nudging a generated weight rounds nothing.


def _logistic(m: Any) -> Any:
    return np.maximum(0, -m) + np.log1p(np.exp(-abs(m)))


def logistic_loss(answer: Answer) -> Verdict:
    inputs: Any = {"X": numbers("rows", "inputs"), "y": labels("rows")}
    inputs |= {"w": floats("inputs"), "b": floats()}
    # Above about 25, 1 - sigmoid(m) starts to round to zero.
    moderate = Cases(**inputs, valid=lambda **case: abs(scores(**case)).max() < 20, count=60)
    if not (verdict := _judge_loss(answer, moderate)):
        return verdict
    huge = [
        {"X": np.array([[x]]), "y": np.array([label]), "w": np.ones(1), "b": 0.0}
        for x in (2000.0, -2000.0)
        for label in (0, 1)
    ]
    if verdict := _judge_loss(answer, Cases(**inputs, also=huge)):
        return verdict
    message = "Your function is correct for small scores, but not for large ones. Use np.logaddexp."
    return replace(verdict, message=message, mistake="overflow")


def _judge_loss(answer: Answer, cases: Cases) -> Verdict:
    return judge_results(
        answer,
        cases,
        [lambda **case: _logistic(scores(**case)).mean()],
        {
            "sum": (
                lambda **case: _logistic(scores(**case)).sum(),
                "That is the sum of the losses. Take their mean.",
            ),
            "each-row": (
                lambda **case: _logistic(scores(**case)),
                "That is the loss of each example. Return one number, their mean.",
            ),
            "mean-first": (
                lambda **case: _logistic(scores(**case).mean()),
                "That is the loss of the mean score. Find each example's loss, then the mean.",
            ),
            "wrong-sign": (
                lambda **case: _logistic(-scores(**case)).mean(),
                "That gives correct examples the highest loss. The exponent is minus the score.",
            ),
            "zero-one-labels": (lambda X, y, w, b: _logistic(y * (X @ w + b)).mean(), SIGNS),
            "no-labels": (
                lambda X, y, w, b: _logistic(X @ w + b).mean(),
                "That treats every example as class 1. Multiply each net input by 2 * y - 1.",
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
                "Every sign is flipped. The gradient points in the direction that raises the loss.",
            ),
            "half": (
                lambda v, a: _by_nudging(v, a) / 2,
                "Every slope is half of the correct one. The derivative of u² is 2u.",
            ),
            "slope-only": (
                lambda v, a: -2 * (1 - v @ a),
                "That is the slope with respect to the score. By the chain rule, multiply it by a.",
            ),
            "times-weights": (
                lambda v, a: -2 * (1 - v @ a) * v,
                "The slope of the score with respect to v is a. Multiply by a, not by v.",
            ),
            "no-dot-product": (
                lambda v, a: -2 * (1 - v * a) * a,
                "v * a is a list of products. The score is their sum, v @ a.",
            ),
            "flat-above-one": (
                lambda v, a: _by_nudging(v, a) * (v @ a < 1),
                "Your slope is 0 above a score of 1, as for the hinge loss. This loss rises there.",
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
        return f"The score is {plain(m)}. It {then if m < 1 else 'is 1 or more: no update'}."

    barely_right = "A correct example with a small score needs an update too: compare with 1."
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
                "The weights never change. When the score is below 1, return new ones.",
            ),
            "always-moves": (
                _stepper(when=lambda m: True),
                "The weights change on every example. Keep them when the score is 1 or more.",
            ),
            "perceptron": (_stepper(when=lambda m: m <= 0), barely_right),
            "strict-perceptron": (_stepper(when=lambda m: m < 0), barely_right),
            "uphill": (
                _stepper(sign=lambda t: -t),
                "That step lowers the example's score. Add the signed example instead.",
            ),
            "unsigned-step": (
                _stepper(sign=lambda t: 1),
                "An example of class 0 must be subtracted. Multiply the step by 2 * label - 1.",
            ),
            "zero-one-labels": (
                lambda w, b, x, label, rate: _stepper()(w, b, x, label, rate * label),
                SIGNS,
            ),
            "frozen-bias": (_stepper(bias=lambda rate: 0), "Update the bias too."),
            "bias-without-rate": (_stepper(bias=lambda rate: 1), "Multiply b's step by the rate."),
            "no-rate": (
                lambda w, b, x, label, rate: _stepper()(w, b, x, label, 1),
                "Multiply the step by the learning rate.",
            ),
        },
        working,
    )


TASKS = {
    "logistic-loss": Task("mean_loss", logistic_loss),
    "gradient": Task("gradient", gradient),
    "hinge-step": Task("hinge_step", hinge_step),
}
