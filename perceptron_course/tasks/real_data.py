"""The exercises of "Real Data"."""

from typing import Any

import numpy as np

from perceptron_core.tables import plain

from ..calling import Answer
from ..cases import Cases, labels, numbers
from ..comparing import judge_results
from ..verdict import Verdict
from . import Task


def _scaled(rows: Any, like: Any, axis: int | None = 0, ddof: int = 0) -> Any:
    return (rows - like.mean(axis)) / like.std(axis, ddof=ddof)


def scaling(answer: Answer) -> Verdict:
    return judge_results(
        answer,
        Cases(
            A=numbers("rows", "columns"),
            B=numbers("test rows", "columns"),
            sizes={"rows": (2, 30)},
            # With some spread in every column, a tiny term against division by zero is harmless.
            valid=lambda A, B: A.std(axis=0).min() > 0.1,
        ),
        [
            lambda A, B: (_scaled(A, A), _scaled(B, A)),
            lambda A, B: (_scaled(A, A, ddof=1), _scaled(B, A, ddof=1)),
        ],
        {
            "own-scale": (
                lambda A, B: (_scaled(A, A), _scaled(B, B)),
                "The test rows are scaled by their own mean and spread. Use the training rows'.",
            ),
            "leak": (
                lambda A, B: (_scaled(A, np.r_[A, B]), _scaled(B, np.r_[A, B])),
                "The test rows leaked into the mean and spread. Measure the training rows alone.",
            ),
            "no-axis": (
                lambda A, B: (_scaled(A, A, None), _scaled(B, A, None)),
                "One mean serves the whole table. Each column needs its own: use axis=0.",
            ),
            "variance": (
                lambda A, B: tuple((rows - A.mean(0)) / A.var(0) for rows in (A, B)),
                "That divides by the variance. Divide by its square root, the standard deviation.",
            ),
        },
        lambda A, B: (
            f"The columns of A have means {plain(A.mean(0))} and deviations {plain(A.std(0))}. "
            "Each value becomes (value - mean) / deviation."
        ),
    )


def baseline(answer: Answer) -> Verdict:
    def commonest(y: Any) -> int:
        return int(y.mean() > 0.5)

    return judge_results(
        answer,
        Cases(
            y_train=labels("rows"),
            y_test=labels("test rows"),
            sizes={"test rows": (1, 12)},
            valid=lambda y_train, y_test: y_train.mean() != 0.5,
            also=[  # The narrowest majorities.
                {"y_train": (np.arange(101) + first) % 2, "y_test": np.array([1, 0, 0])}
                for first in (0, 1)
            ],
        ),
        [lambda y_train, y_test: np.mean(y_test == commonest(y_train))],
        {
            "peeks": (
                lambda y_train, y_test: max(y_test.mean(), 1 - y_test.mean()),
                "That picks the majority of the test labels, which no model may see.",
            ),
            "always-one": (
                lambda y_train, y_test: y_test.mean(),
                "That always answers 1, but the majority may be 0.",
            ),
            "training-score": (
                lambda y_train, y_test: np.mean(y_train == commonest(y_train)),
                "That is the accuracy on the training labels. Score the test labels.",
            ),
        },
        lambda y_train, y_test: (
            f"The commonest training label is {commonest(y_train)}. It is right for "
            f"{np.sum(y_test == commonest(y_train))} of the {len(y_test)} test labels."
        ),
    )


def recall(answer: Answer) -> Verdict:
    return judge_results(
        answer,
        Cases(y=labels("rows"), predicted=labels("rows"), valid=lambda y, predicted: 0 in y),
        [lambda y, predicted: np.mean(predicted[y == 0] == 0)],
        {
            "precision": (
                lambda y, predicted: np.mean(y[predicted == 0] == 0),
                "That divides by the predicted rejections. Divide by the true ones.",
            ),
            "other-class": (
                lambda y, predicted: np.mean(predicted[y == 1] == 1),
                "That counts approvals. A rejection has label 0.",
            ),
            "accuracy": (
                lambda y, predicted: np.mean(predicted == y),
                "That is the accuracy on all rows. Look only at the rows labelled 0.",
            ),
            "missed": (
                lambda y, predicted: np.mean(predicted[y == 0]),
                "That is the share of rejections that the model misses. Return the rest.",
            ),
        },
        lambda y, predicted: (
            f"Rows labelled 0: {np.sum(y == 0)}. Of those, predicted 0: "
            f"{np.sum(predicted[y == 0] == 0)}."
        ),
    )


TASKS = {
    "scaling": Task("standardise", scaling),
    "baseline": Task("baseline", baseline),
    "recall": Task("share_caught", recall),
}
