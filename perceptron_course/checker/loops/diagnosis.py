"""Name the mistake in a training function, but only if its results on every probe confirm it.

Different code can give the same results. So a message says what the function does, which is proved,
and what the rule does instead. It does not say what the code looks like.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from perceptron_core.inputs import Floats, Ints
from perceptron_core.tables import plain

from .reference import FIRES, MISTAKE, SILENT, Tie
from .student_fit import StudentFit

Probe = tuple[Floats, Ints, int]

MESSAGES = {
    "memorised": "Your function returns the same weights for any data. Learn them from X and y.",
    "never-fires": "The weights and the bias stayed at zero on every input. Follow the steps below "
    "through your code. At the first update z is exactly 0: does your code reach its update there, "
    "and does that update change w and b?",
    "ignores-epochs": "The result is the same for any number of epochs, even 0. "
    "Pass over the examples once in each epoch: for epoch in range(epochs).",
    "integer-weights": "The weights are integers, so they cannot hold a fraction. "
    "Start from floats, such as np.zeros(X.shape[1]).",
    "no-bias": "The bias is missing from the update or from the net input. It must be part of the "
    "net input, and it must change whenever w does.",
    "no-weights": "The bias changes, but the weights never do. They must change whenever b does.",
    "wrong-sign": "The update of w or of b has the wrong sign, so it makes the mistake worse. "
    "The error is the label minus the prediction, and the update is added to both w and b.",
    "bias-rate": "In one update, the weights move at a learning rate of {}, but the bias moves at "
    "{}. Both must use the same rate, and the bias must change once for each mistake.",
    "assigned": "At each update, the weights or the bias lose their earlier value. Set them to "
    "zero only once, before the loops, and after that only add to them.",
    "only-class-1": "Your function never learns from an example with label 0. If the neuron fires "
    "on such an example, the error is -1, and the update must subtract.",
    "zero-one-labels": "Your error compares a label of 0 or 1 with a prediction that can be -1. "
    "Use 0 and 1 for both, or convert the label with 2 * label - 1.",
    "no-step": "Your prediction is not 0 or 1, because the step function is missing. "
    "Compare the net input with zero: int(z > 0).",
    "threshold": "Your neuron compares the net input with a number above zero. Compare it with "
    "zero: the bias already plays the part of a threshold.",
    "margin": "Your function also updates on correct examples whose score is small. "
    "Update only on a mistake: compare the score with 0, not with 1.",
    "errors-cancel": "Training stops when the errors add up to zero, but +1 and -1 cancel. "
    "Count the mistakes instead, and stop when there are none.",
    "early-return": "Only one epoch, or a part of it, affects the result. Every epoch must run to "
    "its end, and continue from the weights that the last one left.",
    "always-updates": "Every example changes the weights, even when it is predicted correctly. "
    "Only a mistake may change them.",
    "batch": "Your function computes all of an epoch's updates from the same weights. "
    "The perceptron updates after each example, so that the next one meets the new weights.",
    "skips-a-row": "The first or the last example is never used. "
    "Check the range of your loop over the examples.",
    "last-row-only": "Only the last example affects the result. Each example must have its own "
    "update, and start from the weights that the previous example left.",
    "extra-epoch": "Your function trains for one epoch too many. Use range(epochs).",
    "missing-epoch": "Your function trains for one epoch too few. Use range(epochs).",
}

# Mistakes that are recognised by imitation. Each set of switches makes `imitate` commit one.
SLIPS = {
    "no-bias": [{"b unused"}],
    "assigned": [
        {*parts, *when}
        for parts in (["assign w"], ["assign b"], ["assign w", "assign b"])
        for when in ([], ["when right too"])
    ],
    "only-class-1": [{"label as error"}],
    "zero-one-labels": [{"signed prediction"}, {"np.sign"}],
    "no-step": [{"linear"}, {"sigmoid"}],
    "threshold": [{"above a half"}, {"above one"}],
    "margin": [{"margin"}, {"margin", "inclusive"}],
    "errors-cancel": [{"zero sum"}, {"zero sum", "never reset"}, {"zero sum", "sum afterwards"}],
    "early-return": [{"one epoch"}, {"one row"}, {"one update"}, {"first right row"}],
    "always-updates": [{"every row"}],
    "batch": [{"batch"}, {"batch", "mean"}],
    "skips-a-row": [{"skip first"}, {"skip last"}],
    "last-row-only": [{"last only"}],
    "extra-epoch": [{"extra epoch"}],
    "missing-epoch": [{"missing epoch"}],
}

# With these decimals there is no tie after the first example, and each slip has its own result.
_ROWS = np.array(
    [[0.71, 1.93], [1.37, 2.29], [-0.53, 0.41], [2.11, 0.67], [0.23, 2.87], [1.79, -0.31]]
)
_LABELS = np.array([0, 1, 0, 1, 1, 0])
# Separable, but every way of adding up signed errors reaches zero too soon.
_CANCELLING = np.array([[1.16, 0.13], [1.34, 0.97], [0.3, 0.69], [-0.28, 0.67]])
PROBES: list[Probe] = [
    (_CANCELLING, np.array([0, 1, 0, 1]), 9),
    (_ROWS[:3], np.array([1, 1, 0]), 1),  # After one update, the second example is correct.
    # Here the second example has z = 0.
    (np.array([[1, 0], [-1, 0], _ROWS[0]]), np.array([1, 1, 0]), 1),
    (4096 * _ROWS, _LABELS, 1),  # Far past any threshold or margin, even with a tiny rate.
    *(
        (_ROWS[:rows], y[:rows], epochs)
        for y in (_LABELS, 1 - _LABELS)
        for rows, epochs in ((1, 1), (2, 1), (3, 3), (5, 1), (6, 2), (6, 9))
    ),
]


def diagnose(fit: StudentFit, X: Floats, y: Ints, epochs: int) -> tuple[str, str] | None:
    """The mistake's name and message, for a function that fails on this case."""
    # A function that needs both classes cannot answer for one example.
    probes = [probe for probe in PROBES if len(probe[0]) > 1 or fit.probe(*probe) is not None]
    ends = [end for probe in probes if (end := fit.probe(*probe)) is not None]
    if len(ends) < len(probes):
        return None
    rates = _rates(fit)
    name = next(_confirmed(fit, probes, np.array(ends), (X, y, epochs), rates), "")
    return (name, MESSAGES[name].format(*map(plain, rates))) if name else None


def _confirmed(
    fit: StudentFit, probes: list[Probe], ends: Floats, shown: Probe, rates: Floats
) -> Iterator[str]:
    """The mistakes that the results confirm, the most basic first."""
    if (ends == ends[0]).all():
        yield "memorised" if ends.any() else "never-fires"
    if isinstance(fit.raw_weights, np.ndarray) and fit.raw_weights.dtype.kind in "iu":
        yield "integer-weights"
    untrained = [fit.probe(X, y, 0) for X, y, _ in probes]
    if all(a is not None and np.array_equal(a, b) for a, b in zip(untrained, ends, strict=True)):
        yield "ignores-epochs"
    results = [*zip(probes, ends, strict=True), (shown, fit.run(*shown))]

    def imitates(slips: set[str], rates: Floats) -> bool:
        """Whether the rule with these slips gives every result, the one that is shown included."""
        # The rate was read from a step that the slip itself may have doubled or halved.
        return any(
            all(
                np.allclose(imitate(*probe, scale * rates, tie, slips), end, 1e-4, 1e-4 * fit.rate)
                for probe, end in results
            )
            for tie, scale in product((SILENT, FIRES, MISTAKE), (1, 0.5, 2))
        )

    equal = np.full(2, fit.rate)
    if imitates(set(), equal):
        return
    for name, variants in SLIPS.items():
        if any(imitates(slips, equal) for slips in variants):
            yield name
    if not ends[:, -1].any():
        yield "no-bias"
    if not ends[:, :-1].any():
        yield "no-weights"
    if imitates(set(), rates):
        yield "wrong-sign" if rates.min() < 0 else "bias-rate"


def _rates(fit: StudentFit) -> Floats:
    """The learning rates of `w` and of `b` in one update, with their signs."""
    for label in (1, 0):
        if (end := fit.probe([[1.0, 1.0]], [label], 1)) is not None and end.any():
            return (2 * label - 1) * end[1:]
    return np.zeros(2)


def imitate(X: Floats, y: Ints, epochs: int, rates: Floats, tie: Tie, slips: set[str]) -> Floats:
    """The `[*w, b]` that the rule ends with when it has these slips, and these two rates."""
    w, b, errors = np.zeros(X.shape[1]), 0.0, 0.0
    rows = list(zip(X, y, strict=True))
    rows = rows["skip first" in slips : len(rows) - ("skip last" in slips)]
    rows = rows[-1:] if "last only" in slips else rows
    epochs += ("extra epoch" in slips) - ("missing epoch" in slips)
    for _ in range(1 if "one epoch" in slips else epochs):
        errors = errors if "never reset" in slips else 0
        w_then, b_then = w, b
        for x, label in rows:
            z = w_then @ x + b_then if "batch" in slips else w @ x + b * ("b unused" not in slips)
            error = _error(z, label, tie, slips)
            errors += error
            step = rates * (label if error and "label as error" in slips else error)
            step /= len(rows) if "mean" in slips else 1
            if error or "when right too" in slips:
                w = step[0] * x + (0 if "assign w" in slips else w)
                b = step[1] + (0 if "assign b" in slips else b)
            if "one row" in slips or ("one update" if error else "first right row") in slips:
                return np.append(w, b)
        if "sum afterwards" in slips:
            errors = int(np.sum(y - (X @ w + b > 0)))
        if "zero sum" in slips and errors == 0:
            break
    return np.append(w, b)


def _error(z: float, label: int, tie: Tie, slips: set[str]) -> float:
    """What a function with these slips takes for the error on one example."""
    sign = 2 * label - 1
    if "every row" in slips:
        return sign
    if "margin" in slips:
        return sign * (sign * z <= 1 if "inclusive" in slips else sign * z < 1)
    if "linear" in slips:
        return label - z
    if "sigmoid" in slips:
        return label - 1 / (1 + np.exp(-z))
    if "np.sign" in slips:
        return label - np.sign(z)
    z -= 0.5 * ("above a half" in slips) + ("above one" in slips)
    fires = int(z > 0 if z else tie[label] != label)
    return label - (2 * fires - 1 if "signed prediction" in slips else fires)
