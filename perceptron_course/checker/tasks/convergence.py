"""The exercises of "Why the Perceptron Converges"."""

from typing import Any

import numpy as np

from perceptron_core.tables import plain

from ..calling import Answer
from ..cases import Cases, floats, labels, numbers
from ..comparing import judge_results
from ..loops.judge_fit import TIE_IS_A_MISTAKE, judge_fit, training_cases
from ..loops.reference import scores
from ..verdict import Verdict
from . import Task


def signed_rule(fit: Answer) -> Verdict:
    return judge_fit(fit, training_cases(2, 2), TIE_IS_A_MISTAKE)


def margin(answer: Answer) -> Verdict:
    def length(w: Any, b: float) -> Any:
        return np.linalg.norm([*w, b])

    return judge_results(
        answer,
        Cases(
            X=numbers("rows", "inputs"),
            y=labels("rows"),
            w=floats("inputs"),
            b=floats(),
            sizes={"rows": (2, 30)},
            valid=lambda X, y, w, b: w.any() and y.min() < y.max(),
        ),
        [lambda X, y, w, b: min(scores(X, y, w, b)) / length(w, b)],
        {
            "not-scaled": (
                lambda X, y, w, b: min(scores(X, y, w, b)),
                "Divide by the length of (w, b). The margin must not grow with the weights.",
            ),
            "length-without-bias": (
                lambda X, y, w, b: min(scores(X, y, w, b)) / length(w, 0),
                "That is the geometric margin. For this margin, include the bias in the length.",
            ),
            "squared-length": (
                lambda X, y, w, b: min(scores(X, y, w, b)) / length(w, b) ** 2,
                "That divides by the squared length. Take its square root.",
            ),
            "unsigned": (
                lambda X, y, w, b: min(abs(X @ w + b)) / length(w, b),
                "An absolute value hides a misclassified example. Multiply by the sign instead.",
            ),
            "zero-one-labels": (
                lambda X, y, w, b: min(y * (X @ w + b)) / length(w, b),
                "The labels are still 0 and 1. Convert them to -1 and +1 with 2 * y - 1.",
            ),
            **{
                f"class-{label}-only": (
                    lambda X, y, w, b, k=label: min(scores(X, y, w, b)[y == k]) / length(w, b),
                    f"That is the lowest score in class {label}. Use the examples of both classes.",
                )
                for label in (0, 1)
            },
        },
        lambda X, y, w, b: (
            f"The scores are {plain(scores(X, y, w, b))}, and the length is "
            f"√{plain(w @ w + b * b)}: {plain(min(scores(X, y, w, b)))} / {plain(length(w, b))}."
        ),
    )


TASKS = {"signed-rule": Task("fit", signed_rule), "margin": Task("margin", margin)}
