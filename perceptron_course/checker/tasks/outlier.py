"""The counter-example of "The Loss Behind the Rule": fewer mistakes, but a higher loss."""

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_core.tables import plain

from ..calling import Answer, as_array
from ..verdict import Rejected, Verdict
from . import Task

MOST_EXAMPLES = 20


def _inputs_and_labels(result: Any) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    def refusal(message: str) -> Rejected:
        return Rejected("wrong-shape", message, f"Your function returned {result!r:.300}.")

    is_pair = isinstance(result, tuple | list) and len(result) == 2
    x, y = map(as_array, result) if is_pair else (None, None)
    if x is None or y is None or y.ndim != 1 or x.shape not in (y.shape, (*y.shape, 1)):
        raise refusal("Return two lists of numbers of the same length: the inputs and the labels.")
    if not 0 < len(y) <= MOST_EXAMPLES:
        raise refusal(f"Use from 1 to {MOST_EXAMPLES} examples.")
    if not np.isin(y, (0, 1)).all():
        raise refusal("Every label must be 0 or 1.")
    if not (np.isfinite(x).all() and x.all()):
        raise refusal("Every input must be a finite number other than 0.")
    return x.ravel(), y


def outlier(answer: Answer) -> Verdict:
    x, y = _inputs_and_labels(answer())
    mistakes, losses, lines = [], [], []
    for w in (1, -1):
        scores = (2 * y - 1) * w * x
        mistakes.append(int(np.sum(scores < 0)))
        # In exact decimals, so that rounding cannot make one of two equal losses the higher.
        losses.append(sum(1 - Fraction(str(m)) for m in scores if m < 1) / Fraction(len(scores)))
        lines.append(
            f"With w = {w}, the scores are {plain(scores)}. "
            f"Mistakes: {mistakes[-1]}. Mean hinge loss: {plain(float(losses[-1]))}."
        )
    evidence = "\n".join(lines)
    if mistakes[0] >= mistakes[1]:
        message = "The first neuron must make fewer mistakes than the second."
        return Verdict(False, message, evidence, "not-fewer-mistakes")
    if losses[0] <= losses[1]:
        message = "The first neuron makes fewer mistakes, but its loss is not the higher one."
        return Verdict(False, message, evidence, "not-higher-loss")
    return Verdict(True, "The first neuron makes fewer mistakes and has a higher loss.", evidence)


TASKS = {"outlier": Task("examples", outlier)}
