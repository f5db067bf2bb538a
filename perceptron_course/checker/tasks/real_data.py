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
                "That scales the test set by its own mean and standard deviation. "
                "Use those of the training set.",
            ),
            "leak": (
                lambda A, B: (_scaled(A, np.r_[A, B]), _scaled(B, np.r_[A, B])),
                "The test set affects your mean and standard deviation, which is data leakage. "
                "Compute them from the training set alone.",
            ),
            "no-axis": (
                lambda A, B: (_scaled(A, A, None), _scaled(B, A, None)),
                "That uses one mean for the whole table. Each column needs its own: use axis=0.",
            ),
            "variance": (
                lambda A, B: tuple((rows - A.mean(0)) / A.var(0) for rows in (A, B)),
                "That divides by the variance. Divide by its square root, the standard deviation.",
            ),
        },
        lambda A, B: (
            f"The columns of A have means {plain(A.mean(0))} and standard deviations "
            f"{plain(A.std(0))}. Each value becomes (value - mean) / standard deviation."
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
                "That takes the majority class from the test labels. Use the training labels.",
            ),
            "always-one": (
                lambda y_train, y_test: y_test.mean(),
                "That always predicts 1, but the majority class may be 0.",
            ),
            "training-score": (
                lambda y_train, y_test: np.mean(y_train == commonest(y_train)),
                "That is the accuracy on the training set. Measure it on the test set.",
            ),
        },
        lambda y_train, y_test: (
            f"The most common training label is {commonest(y_train)}. It is correct for "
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
                "That is the precision. For the recall, divide by the number of true rejections.",
            ),
            "other-class": (
                lambda y, predicted: np.mean(predicted[y == 1] == 1),
                "That is the recall of the approvals. A rejection has label 0.",
            ),
            "accuracy": (
                lambda y, predicted: np.mean(predicted == y),
                "That is the accuracy on all examples. Use only those with label 0.",
            ),
            "missed": (
                lambda y, predicted: np.mean(predicted[y == 0]),
                "That is the fraction of rejections that the model misses. Return 1 minus that.",
            ),
        },
        lambda y, predicted: (
            f"Examples with label 0: {np.sum(y == 0)}. Of those, predicted 0: "
            f"{np.sum(predicted[y == 0] == 0)}."
        ),
    )


TASKS = {
    "scaling": Task("standardise", scaling),
    "baseline": Task("baseline", baseline),
    "recall": Task("share_caught", recall),
}
