"""Judge `accuracy_log(X, y, epochs, every)`, which trains but shows only its accuracies.

Some laws hold from any start. From zeros the rate cannot matter, so the log must be the rule's.
"""

from contextlib import suppress
from functools import partial
from itertools import islice, permutations
from typing import Any

import numpy as np

from perceptron_core import gate
from perceptron_core.inputs import Floats
from perceptron_core.tables import plain

from .calling import Answer, as_array
from .cases import UNREPEATABLE, Case, Cases, describe, labels, numbers, one_of
from .fitting import BORROWED, consistent
from .learner import HUGE
from .rule import FIRES, HALF, MISTAKE, SILENT, Order, Rule, Tie, Total, abridged
from .verdict import Rejected, Verdict

XOR: Case = dict(zip("Xy", gate("XOR"), strict=True))
# A tie rule and a first bias, in steps. With the other tie rules, any first bias within a step of
# zero gives the log of one of these, because the cases hold whole numbers.
Style = tuple[Tie, int]
STYLES = [(SILENT, 0), (FIRES, 0), (MISTAKE, 0), (HALF, 0), (MISTAKE, 1), (MISTAKE, -1)]
ORIGIN = np.zeros((1, 2))
# Separable without ties, but not through the origin.
CLOUD = np.array([[0.31, 0.17], [0.93, 0.97], [0.11, 0.59], [0.83, 0.89], [0.47, 0.07]])


def _cases(count: int, *every: int) -> Cases:
    return Cases(
        X=numbers("rows", "inputs"),
        y=labels("rows"),
        epochs=one_of(1, 2, 3, 4),
        every=one_of(*every),
        sizes={"rows": (2, 4), "inputs": (2, 2)},
        valid=lambda X, y, **rest: consistent(X, y) and y.min() < y.max() and not (X % 1).any(),
        also=[
            XOR | {"epochs": 100, "every": 20 if len(every) > 1 else 1},
            {"X": np.array([[6, 0], [7, 0]]), "y": np.array([0, 1]), "epochs": 60, "every": 1},
        ],
        count=count,
    )


THINNED, FULL = _cases(30, 1, 2, 3), _cases(40, 1)
ALIKE = Cases(
    X=numbers("rows", "inputs"),
    y=one_of(np.array([1, 0, 1])),
    epochs=one_of(4),
    every=one_of(1),
    sizes={"rows": (3, 3), "inputs": (2, 2)},
    valid=lambda X, y, **rest: consistent(X, y) and not (X % 1).any(),
    # The accuracy falls on these, with no tie to excuse a log that does not.
    also=[
        {"X": np.array(X), "y": np.array([1, 0, 1]), "epochs": 4, "every": 1}
        for X in (
            [[2, 5], [6, -3], [1, -5]],
            [[-5, 0], [4, 4], [4, 0]],
            [[4, -3], [2, -6], [-3, -6]],
        )
    ],
    count=60,
)


def judge_log(answer: Answer) -> Verdict:
    failure = THINNED.smallest_failure(partial(_thinning, answer))
    if answer.used_train:
        return BORROWED
    if failure:
        return failure[1]
    broken = _broken_law(answer)
    from_zeros = _weights_start_at_zero(answer) and (broken is not None or _bias_is_small(answer))
    if from_zeros and (departure := _against_the_rule(answer)) is not None:
        return departure
    if broken is not None:
        return broken
    message = "Your log is the rule's on every generated case."
    if not from_zeros:
        message = "Your log passes every test that is possible when the start is not zeros."
    shown = plain(_log(answer, **XOR, epochs=100, every=20))
    return Verdict(True, message, f"XOR, epochs=100, every=20: got {shown}.")


def _log(answer: Answer, X: Any, y: Any, epochs: int, every: int = 1) -> Floats:
    result = answer(X=X, y=np.asarray(y), epochs=epochs, every=every)
    log = as_array(result)
    if log is None or log.ndim == 0 or log.size != len(log) or not np.isfinite(log).all():
        shown = f"Your function returned {result!r:.200}."
        raise Rejected("wrong-shape", "Return a list of accuracies.", shown)
    return log.ravel()


def _thinning(answer: Answer, case: Case) -> Verdict | None:
    """A log has one share of the rows for each `every` epochs, picked from the full log."""
    X, y, epochs, every = case.values()
    got = _log(answer, **case)
    shown = f"Got {plain(got):.300}."
    if (got > len(X)).any() and _are_shares(got / 100, len(X)):
        return Verdict(False, "Those are percentages. Record shares of 1.", shown, "percent")
    if len(got) != epochs // every:
        message = "The log needs one entry after each epoch whose number, from 1, divides by every."
        evidence = f"Expected a list of length {epochs // every}. {shown}"
        return Verdict(False, message, evidence, "wrong-length")
    if not _are_shares(got, len(X)):
        message = f"An accuracy here is the number of right rows divided by {len(X)}."
        return Verdict(False, message, shown, "wrong-accuracy")
    full = _log(answer, X, y, epochs)
    if len(full) == epochs and not np.allclose(got, picked := full[every - 1 :: every]):
        message = f"The entries should follow epochs {every}, {2 * every} and so on, but do not."
        evidence = f"With every = 1, your log is {plain(full):.300}.\n"
        evidence += f"Expected {plain(picked):.300}. {shown}"
        return Verdict(False, message, evidence, "wrong-epochs")
    return None


def _are_shares(log: Floats, rows: int) -> bool:
    """To two decimal places, as a log may well be rounded."""
    nearest = np.clip((log * rows).round(), 0, rows) / rows
    return bool(np.allclose(log, nearest, rtol=0, atol=0.0051))


def _broken_law(answer: Answer) -> Verdict | None:
    """What must hold from any start and at any rate."""

    def verdict(why: str, X: Any, y: Any, epochs: int, every: int, log: Floats) -> Verdict:
        case = describe({"X": X, "y": y, "epochs": epochs, "every": every})
        return Verdict(False, why, f"{case}\nGot {plain(log):.300}.", "wrong-accuracy")

    far = np.array([[HUGE, HUGE], [-HUGE, -HUGE]])
    for y in ([1, 0], [0, 1]):
        if (log := _log(answer, far, y, 2)).tolist() != [1, 1]:
            why = "One update puts these rows right, so every entry should be 1."
            return verdict(f"{why} Score all the rows once the epoch is over.", far, y, 2, 1, log)
    if 1 in (log := _log(answer, **XOR, epochs=40)):
        return verdict("No line gets all of XOR right.", XOR["X"], XOR["y"], 40, 1, log)
    for X, y in ((CLOUD, [0, 1, 0, 1, 0]), (CLOUD, [1, 0, 1, 0, 1]), (ORIGIN, [0]), (ORIGIN, [1])):
        for epochs in (20, 300, 3000):  # A small rate from a random start is slow, not wrong.
            log = np.ones(1)
            with suppress(*([Rejected] if len(y) == 1 else [])):  # It may need both classes.
                log = _log(answer, X, y, epochs, epochs // 2)
            if 1 in log[-1:]:
                break
        else:
            why = "A line separates these rows, so the log should reach 1."
            return verdict(why, X, y, epochs, epochs // 2, log)
    return None


def _weights_start_at_zero(answer: Answer) -> bool:
    """Only then do mirrored rows always give the same log."""
    return all(
        np.array_equal(_log(answer, HUGE * X, y, 3), _log(answer, -HUGE * X, y, 3))
        for X, y, *_ in map(dict.values, islice(FULL.generate(), 30))
    )


def _bias_is_small(answer: Answer) -> bool:
    """Whether one update can undo the first bias."""
    with suppress(Rejected):
        return all(1 in _log(answer, ORIGIN, [label], 1) for label in (0, 1))
    return True


def _against_the_rule(answer: Answer) -> Verdict | None:
    varied, alike = ([(c, _log(answer, **c)) for c in cases.generate()] for cases in (FULL, ALIKE))
    if any(
        _same_orders_explain(style, alike) and all(_explains(style, *result) for result in varied)
        for style in STYLES
    ):
        return None
    closest = max(STYLES[:3], key=lambda s: sum(_explains(s, *r, any_order=False) for r in alike))

    def examine(styles: list[Style], any_order: bool, case: Case) -> Verdict | None:
        log = _log(answer, **case)
        if any(_explains(style, case, log, any_order) for style in styles):
            return None
        rule, rows = _rule(styles[0], case, exact=True), len(case["X"])
        steps = list(rule.steps(case["epochs"]))
        expected = [rule.rows_right(total)[-1] / rows for total, _ in steps[rows - 1 :: rows]]
        evidence = [
            "The rule, from zeros at rate 1, with the rows in order:",
            abridged([line for _, line in steps]),
            f"Expected {plain(expected):.300}, got {plain(log):.300}.",
        ]
        message = (
            "These are not the rule's accuracies. Follow its steps through your code, and score "
            "all the rows once each epoch is over, with the test that you train with."
        )
        return Verdict(False, message, "\n".join(evidence), "wrong-accuracy")

    # The best example is one that no style or order explains. It is told by the lesson's tie rule.
    failure = (
        FULL.smallest_failure(partial(examine, STYLES, True))
        or ALIKE.smallest_failure(partial(examine, STYLES, False))
        or ALIKE.smallest_failure(partial(examine, [closest], False))
    )
    return failure[1] if failure else UNREPEATABLE


def _rule(style: Style, case: Case, exact: bool = False) -> Rule:
    return Rule(case["X"], case["y"], np.array([0.0, 0, style[1]]), 1, style[0], exact)


def _advance(rule: Rule, totals: set[Total], order: Order, accuracy: float) -> set[Total]:
    """Where one more epoch can lead, if it is to end on this accuracy."""
    right = round(accuracy * len(rule.rows))
    return {total for total in rule.epoch(totals, order) if right in rule.rows_right(total)}


def _explains(style: Style, case: Case, log: Floats, any_order: bool = True) -> bool:
    """Whether the rule in this style can give this log."""
    rule = _rule(style, case)
    for order in (range(len(rule.rows)), None)[: 1 + any_order]:
        totals: set[Total] = {()}
        for accuracy in log.tolist():
            totals = _advance(rule, totals, order, accuracy)
        if totals:
            return True
    return False


def _same_orders_explain(style: Style, results: list[tuple[Case, Floats]]) -> bool:
    """Accuracies say little, so some order excuses almost any one log. But with its randomness
    fixed, a function takes rows with the same labels in the same orders, whatever their values."""
    rules = [(_rule(style, case), log) for case, log in results]

    def search(epoch: int, states: list[set[Total]]) -> bool:
        if epoch == min(len(log) for _, log in rules):
            return True
        for order in permutations(range(len(rules[0][0].rows))):
            after = [
                _advance(rule, totals, order, log[epoch])
                for (rule, log), totals in zip(rules, states, strict=True)
            ]
            if all(after) and search(epoch + 1, after):
                return True
        return False

    return search(0, [{()} for _ in rules])
