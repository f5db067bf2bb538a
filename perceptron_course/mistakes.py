"""Name the mistake in a training function, when its results on every probe bear the name out."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from perceptron_core.inputs import Floats, Ints
from perceptron_core.tables import plain

from .learner import Learner
from .rule import FIRES, MISTAKE, SILENT, Tie

Probe = tuple[Floats, Ints, int]

MESSAGES = {
    "memorised": "The answer is the same whatever the data. Learn it from X and y.",
    "never-fires": "Nothing ever moves from zero. A strict test such as label * z < 0 is never "
    "true while z is 0: count a tie as a mistake with <=. If you do, check that the update is "
    "reached, and that its result is kept.",
    "shares-a-row": "Your weights are a row of X itself, so each update also changes the data. "
    "Start from np.zeros(X.shape[1]), or from a copy of the row.",
    "ignores-epochs": "The result is the same for any number of epochs, even 0. "
    "Pass over the rows once for each epoch: for epoch in range(epochs).",
    "integer-weights": "The weights are integers, which cannot hold a fractional step. "
    "Start from floats, such as np.zeros(X.shape[1]).",
    "no-bias": "The bias is missing from the update or from the net input, so the line cannot be "
    "placed. Add b to the net input, and update it whenever you update w.",
    "no-weights": "The bias moves, but the weights never do. Update w whenever you update b.",
    "wrong-sign": "The update of w or of b has the wrong sign, so it pushes towards the mistake. "
    "The error is the label minus the prediction, and the correction is added to both.",
    "bias-per-feature": "The bias takes one step for each feature. It should take one for each "
    "mistake: update it once, outside any loop over the features.",
    "bias-rate": "The weights move at rate {}, but the bias at rate {}. Use one rate for both.",
    "assigned": "The weights or the bias are replaced instead of added to, so each update forgets "
    "the earlier ones. Use += where you have =.",
    "zero-one-labels": "Rows labelled 0 are mishandled, just as when a rule for labels of -1 and "
    "+1 is given 0 and 1. Use a 0/1 prediction and (label - prediction), or 2 * label - 1.",
    "errors-cancel": "Training stops when the errors add up to zero, but a +1 and a -1 cancel. "
    "Count the mistakes instead, and stop when there are none.",
    "early-return": "Only the first epoch counts, or part of it. Look for a return or a break "
    "inside a loop, or for w and b being made afresh in each epoch.",
    "always-updates": "Every row moves the weights, even when it is predicted correctly. "
    "With labels of -1 and +1, update only on a mistake.",
    "batch": "An epoch's corrections are all worked out from the same weights, and applied "
    "together. The rule updates after each row, so that the next row meets the new weights.",
    "skips-a-row": "One end of the data is never seen. Check the range of your loop over the rows.",
    "last-row-only": "Only the last row of each epoch can move the weights. "
    "Indent the update so that it is inside the loop over the rows.",
    "extra-epoch": "Your function makes one pass more than it is asked for. Use range(epochs).",
    "missing-epoch": "Your function makes one pass fewer than it is asked for. Use range(epochs).",
}

# Mistakes that take several rows to show, each with the switches that make `imitate` commit it.
SLIPS = {
    "no-bias": [{"b unused"}],
    "assigned": [
        {*parts, *when}
        for parts in (["assign w"], ["assign b"], ["assign w", "assign b"])
        for when in ([], ["when right too"])
    ],
    "zero-one-labels": [{"label as error"}, {"signed prediction"}, {"np.sign"}],
    "errors-cancel": [{"zero sum"}, {"zero sum", "never reset"}, {"zero sum", "sum afterwards"}],
    "early-return": [{"one epoch"}, {"one row"}, {"one update"}, {"first right row"}],
    "always-updates": [{"every row"}],
    "batch": [{"batch"}, {"batch", "mean"}],
    "skips-a-row": [{"skip first"}, {"skip last"}],
    "last-row-only": [{"last only"}],
    "extra-epoch": [{"extra epoch"}],
    "missing-epoch": [{"missing epoch"}],
}

# Awkward decimals: no ties after the first row, and every slip ends somewhere else.
_ROWS = np.array(
    [[0.71, 1.93], [1.37, 2.29], [-0.53, 0.41], [2.11, 0.67], [0.23, 2.87], [1.79, -0.31]]
)
_LABELS = np.array([0, 1, 0, 1, 1, 0])
# Separable, but every way of adding up signed errors reaches zero too soon.
_CANCELLING = np.array([[1.16, 0.13], [1.34, 0.97], [0.3, 0.69], [-0.28, 0.67]])
PROBES: list[Probe] = [
    (_CANCELLING, np.array([0, 1, 0, 1]), 9),
    (_ROWS[:3], np.array([1, 1, 0]), 1),  # The second row agrees with the first in every term.
    (np.array([[1, 0], [-1, 0], _ROWS[0]]), np.array([1, 1, 0]), 1),  # It ties, at any rate.
    *(
        (_ROWS[:rows], y[:rows], epochs)
        for y in (_LABELS, 1 - _LABELS)
        for rows, epochs in ((1, 1), (2, 1), (3, 3), (5, 1), (6, 2), (6, 9))
    ),
]


def recognise(learner: Learner) -> tuple[str, str] | None:
    """The mistake's name and what to say of it."""
    # A function that needs both classes cannot answer for one row.
    probes = [probe for probe in PROBES if len(probe[0]) > 1 or learner.probe(*probe) is not None]
    ends = [end for probe in probes if (end := learner.probe(*probe)) is not None]
    if len(ends) < len(probes):
        return None
    name = next(_proven(learner, probes, np.array(ends)), "")
    rates = map(plain, _step(learner, [3.0, 5.0]) or ())
    return (name, MESSAGES[name].format(*rates)) if name else None


def _proven(learner: Learner, probes: list[Probe], ends: Floats) -> Iterator[str]:
    """The mistakes that the results bear out, the most telling first."""
    weights, given = learner.raw_weights, learner.answer.arguments["X"]
    if (ends == ends[0]).all():
        yield "memorised" if ends.any() else "never-fires"
    if isinstance(weights, np.ndarray) and np.shares_memory(weights, given):
        yield "shares-a-row"
    if isinstance(weights, np.ndarray) and weights.dtype.kind in "iu":
        yield "integer-weights"
    untrained = [learner.probe(X, y, 0) for X, y, _ in probes]
    if all(a is not None and np.array_equal(a, b) for a, b in zip(untrained, ends, strict=True)):
        yield "ignores-epochs"

    starts = np.array([learner.start(X, y) for X, y, _ in probes])

    def imitates(slips: set[str], bias_share: float = 1) -> bool:
        """The rate was read from a step that the slip itself may have doubled or halved."""
        for tie, scale in product((SILENT, FIRES, MISTAKE), (1, 0.5, 2)):
            rates = learner.rate * scale * np.array([1, bias_share])
            if all(
                np.allclose(imitate(*probe, start, rates, tie, slips), end, 1e-4, 1e-4 * rates[0])
                for probe, start, end in zip(probes, starts, ends, strict=True)
            ):
                return True
        return False

    if imitates(set()):
        return
    yield from (name for name, variants in SLIPS.items() if any(map(imitates, variants)))
    moved = (ends != starts).any(axis=0)
    if moved.any() and not moved[-1]:
        yield "no-bias"
    if moved.any() and not moved[:-1].any():
        yield "no-weights"

    step, again = _step(learner, [3.0, 5.0]), _step(learner, [-2.0, 0.5])
    if step is None or again is None or not np.allclose(step, again, 1e-3, 0):
        return
    w, b = step
    if w < 0 or np.isclose(b, -w, 1e-3, 0):
        yield "wrong-sign"
    if b > 0 and imitates(set(), b / w):
        # On two features, a rate of 0.5 that misses the bias looks the same. A third tells.
        three = _step(learner, [3.0, 5.0, 2.0])
        with_three = np.isclose(three[1] / three[0], 3) if three else not np.isclose(b, 1)
        yield "bias-per-feature" if np.isclose(b / w, 2) and with_three else "bias-rate"


def _step(learner: Learner, x: list[float]) -> tuple[float, float] | None:
    """The rates of `w` and `b` in an update on this row, if `w` moves along the row."""
    for label in (1, 0):
        move = learner.move(np.array([x]), [label])
        if move is not None and move.any():
            *w, b = (2 * label - 1) * move / [*x, 1]
            return (w[0], b) if w[0] and np.allclose(w, w[0], 1e-3, 0) else None
    return None


def imitate(
    X: Floats, y: Ints, epochs: int, start: Floats, rates: Floats, tie: Tie, slips: set[str]
) -> Floats:
    """The `[*w, b]` that the rule ends with when it has these slips, and these two rates."""
    w, b, errors = start[:-1], start[-1], 0
    rows = list(zip(X, y, strict=True))
    rows = rows["skip first" in slips : len(rows) - ("skip last" in slips)]
    rows = rows[-1:] if "last only" in slips else rows
    epochs += ("extra epoch" in slips) - ("missing epoch" in slips)
    for _ in range(1 if "one epoch" in slips else epochs):
        errors = errors if "never reset" in slips else 0
        w_then, b_then = w, b
        for x, label in rows:
            z = w_then @ x + b_then if "batch" in slips else w @ x + b * ("b unused" not in slips)
            fires = int(z > 0 if z else tie[label] != label)
            guess = 2 * fires - 1 if "signed prediction" in slips else fires
            guess = int(np.sign(z)) if "np.sign" in slips else guess
            error = 2 * label - 1 if "every row" in slips else label - guess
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
