"""Judge `accuracy_log(X, y, epochs, every)`, which trains from zeros and in the given order.

The learning rate then only scales the weights, so each tie rule has one right log. But at a rate
such as 0.1, rounding can break a tie. So the only ties in these cases are exact at every rate.
"""

from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from perceptron_core import gate
from perceptron_core.tables import plain

from ..calling import Answer
from ..cases import Case, Cases, labels, numbers, one_of
from ..comparing import judge_results
from ..verdict import Verdict
from .judge_fit import ABOVE_ZERO, BORROWED, consistent
from .reference import FIRES, SILENT, Rule, Tie, abridged

XOR: Case = dict(zip("Xy", gate("XOR"), strict=True)) | {"epochs": 100, "every": 20}
# After one update or two, the second example is on the line, or just to one side of it.
TIES = [
    {"X": np.array([[1.0, 0], [x, 0]]), "y": np.array(y), "epochs": 1, "every": 1}
    for x, y in product((-1, -0.9999, -1.0001, 0), product((0, 1), repeat=2))
]


def _log(X: Any, y: Any, epochs: int, every: int, tie: Tie = SILENT, scoring: Tie = SILENT) -> Any:
    rule = Rule(X, y, tie, scoring)
    logged = rule.totals(epochs)[:: every * len(y)][1:]
    return np.array([rule.count_correct(total)[0] for total in logged]) / len(y)


def _has_one_answer(X: Any, y: Any, epochs: int, every: int) -> bool:
    """Whether neither rounding a tie nor rounding the log to two places can change the log."""
    if every > epochs or len(y) == 3 or y.min() == y.max() or not consistent(X, y):
        return False
    inputs = np.column_stack([X, np.ones(len(X))])
    totals = {t for tie in ABOVE_ZERO.accepted for t in Rule(X, y, tie).totals(epochs) if t}
    return all((inputs @ total).all() for total in totals)


CASES = Cases(
    X=numbers("rows", "inputs"),
    y=labels("rows"),
    epochs=one_of(1, 2, 3, 4, 7),
    every=one_of(1, 2, 3),
    sizes={"rows": (2, 5), "inputs": (2, 2)},
    valid=_has_one_answer,
    also=[*TIES, XOR],
    count=80,
)


def _working(X: Any, y: Any, epochs: int, every: int) -> str:
    steps = abridged(Rule(X, y, SILENT).trace(epochs))
    return f"The rule, from zeros at learning rate 1, with the examples in order:\n{steps}"


def judge_log(answer: Answer) -> Verdict:
    right = [partial(_log, tie=tie) for tie in ABOVE_ZERO.accepted]
    wrong_ties = [(FIRES, SILENT), *((tie, FIRES) for tie in (FIRES, *ABOVE_ZERO.accepted))]
    mistakes: Any = {
        "tie-rule": (
            [partial(_log, tie=tie, scoring=scoring) for tie, scoring in wrong_ties],
            ABOVE_ZERO.message,
        ),
        "percent": (
            lambda **case: 100 * _log(**case),
            "Those are percentages. Record fractions from 0 to 1.",
        ),
        "wrong-epochs": (
            [
                lambda X, y, epochs, every: _log(X, y, epochs, 1),
                lambda X, y, epochs, every: _log(X, y, epochs, 1)[::every],
                lambda X, y, epochs, every: _log(X, y, epochs, 1)[every::every],
                lambda X, y, epochs, every: _log(X, y, epochs, 20),
            ],
            "Your accuracies are right, but they come from the wrong epochs. Count the epochs from "
            "1, and record an accuracy when the epoch's number is a multiple of every.",
        ),
    }
    verdict = judge_results(answer, CASES, right, mistakes, _working)
    if answer.used_train:
        return BORROWED
    if verdict.passed:
        return replace(verdict, evidence=f"XOR, epochs=100, every=20: got {plain(answer(**XOR))}.")
    if verdict.mistake:
        return verdict
    message = (
        "Your accuracies differ from the learning rule's on this input. In this task, start from "
        "zeros, keep the examples in the given order, and measure the accuracy after the epoch."
    )
    return replace(verdict, message=message)
