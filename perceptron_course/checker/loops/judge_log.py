"""Judge `accuracy_log(X, y, epochs, every)`, which trains but shows only its accuracies.

Some laws hold from any start. From zeros the rate cannot matter, so the log must be the rule's.
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, permutations, product
from typing import Any, NamedTuple

import numpy as np

from perceptron_core import gate
from perceptron_core.inputs import Floats
from perceptron_core.tables import plain

from ..calling import Answer, as_array
from ..cases import UNREPEATABLE, Case, Cases, describe, labels, numbers, one_of
from ..verdict import Rejected, Verdict
from .judge_fit import ABOVE_ZERO, BORROWED, consistent
from .probes import HUGE
from .reference import FIRES, HALF, MISTAKE, SILENT, Order, Rule, Tie, Total, abridged


class Style(NamedTuple):
    """The tie rules for training and for scoring, and the first bias, counted in steps."""

    tie: Tie
    scoring: Tie = SILENT
    bias: int = 0


Logs = list[tuple[Case, Floats]]

XOR: Case = dict(zip("Xy", gate("XOR"), strict=True))
CORRECT_STYLES = [
    *map(Style, ABOVE_ZERO.accepted),
    *(Style(MISTAKE, bias=bias) for bias in (1, -1)),
]
# On whole numbers, z > 0 from a bias just above zero gives the same log as z >= 0 from zero.
STYLES_OF_A_POSITIVE_BIAS = [Style(FIRES, FIRES), Style(SILENT, bias=1)]
WRONG_TIE_STYLES = [Style(FIRES), *(Style(tie, FIRES) for tie in (FIRES, SILENT, MISTAKE, HALF))]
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
# These all have the same labels: see `_same_orders_explain`.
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


# For each list of labels, every table of three inputs from -1, 0 and 1. One epoch on these has
# many ties, and sums so short that the ties are exact at any learning rate.
EXACT_TIES = [
    [
        {"X": np.column_stack([x, np.zeros(3)]), "y": np.array(y), "epochs": 1, "every": 1}
        for x in product((-1, 0, 1), repeat=3)
    ]
    for y in product((0, 1), repeat=3)
    if 0 < sum(y) < 3
]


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
    message = "Your accuracies match the learning rule's on every generated input."
    if not from_zeros:
        message = "Your accuracies pass every test that is possible when the start is not zeros."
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
    """A log has one accuracy for each `every` epochs, picked from the full log."""
    X, y, epochs, every = case.values()
    got = _log(answer, **case)
    shown = f"Got {plain(got):.300}."
    if (got > len(X)).any() and _are_accuracies(got / 100, len(X)):
        message = "Those are percentages. Record fractions from 0 to 1."
        return Verdict(False, message, shown, "percent")
    if len(got) != epochs // every:
        message = "The list has the wrong length. Count the epochs from 1, and record an "
        message += "accuracy when the epoch's number is a multiple of every."
        evidence = f"Expected a list of length {epochs // every}. {shown}"
        return Verdict(False, message, evidence, "wrong-length")
    if not _are_accuracies(got, len(X)):
        message = f"An accuracy here is the number of correct examples divided by {len(X)}."
        return Verdict(False, message, shown, "wrong-accuracy")
    full = _log(answer, X, y, epochs)
    if len(full) == epochs and not np.allclose(got, picked := full[every - 1 :: every]):
        message = f"Record the accuracies after epochs {every}, {2 * every} and so on."
        evidence = f"With every = 1, your list is {plain(full):.300}.\n"
        evidence += f"Expected {plain(picked):.300}. {shown}"
        return Verdict(False, message, evidence, "wrong-epochs")
    return None


def _are_accuracies(log: Floats, rows: int) -> bool:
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
            why = "One update makes both examples correct, so every accuracy should be 1. "
            why += "Measure the accuracy on all the examples, after the epoch has ended."
            return verdict(why, far, y, 2, 1, log)
    if 1 in (log := _log(answer, **XOR, epochs=40)):
        why = "No line separates XOR, so no accuracy on it can be 1."
        return verdict(why, XOR["X"], XOR["y"], 40, 1, log)
    for X, y in ((CLOUD, [0, 1, 0, 1, 0]), (CLOUD, [1, 0, 1, 0, 1]), (ORIGIN, [0]), (ORIGIN, [1])):
        for epochs in (20, 300, 3000):  # A small rate from a random start is slow, not wrong.
            log = np.ones(1)
            with suppress(*([Rejected] if len(y) == 1 else [])):  # It may need both classes.
                log = _log(answer, X, y, epochs, epochs // 2)
            if 1 in log[-1:]:
                break
        else:
            why = "A line separates these examples, so the accuracy should reach 1."
            return verdict(why, X, y, epochs, epochs // 2, log)
    return None


def _weights_start_at_zero(answer: Answer) -> bool:
    """Only then do mirrored inputs always give the same log."""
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
    varied, alike, *tied = (
        [(case, _log(answer, **case)) for case in cases]
        for cases in (FULL.generate(), ALIKE.generate(), *EXACT_TIES)
    )

    def explains_all(style: Style) -> bool:
        return (
            all(_same_orders_explain(style, results, exact=True) for results in tied)
            and _same_orders_explain(style, alike)
            and all(_explains(style, *result) for result in varied)
        )

    if any(map(explains_all, CORRECT_STYLES)):
        return None
    if _bias_starts_above_zero(answer) and any(map(explains_all, STYLES_OF_A_POSITIVE_BIAS)):
        return None
    if wrong := next(filter(explains_all, WRONG_TIE_STYLES), None):
        intended = Style(MISTAKE if wrong.tie == MISTAKE else SILENT)
        verdict = _smallest_difference(answer, [intended], intended)
        return replace(verdict, mistake="tie-rule", message=ABOVE_ZERO.message)
    closest = max(
        CORRECT_STYLES[:2], key=lambda s: sum(_explains(s, *r, any_order=False) for r in alike)
    )
    return _smallest_difference(answer, CORRECT_STYLES, closest)


def _bias_starts_above_zero(answer: Answer) -> bool:
    """One update leaves the other example just below the line, unless the first bias lifts it."""
    X, y = np.array([[1, 0], [2**-12 - 1, 0]]), np.array([0, 1])
    return all(1 in _log(answer, X[order], y[order], 1) for order in ([0, 1], [1, 0]))


def _smallest_difference(answer: Answer, correct: list[Style], closest: Style) -> Verdict:
    def examine(styles: list[Style], any_order: bool, case: Case) -> Verdict | None:
        log = _log(answer, **case)
        if any(_explains(style, case, log, any_order, exact=len(styles) == 1) for style in styles):
            return None
        rule, size = _rule(styles[0], case, exact=True), len(case["X"])
        steps = list(rule.steps(case["epochs"]))
        expected = [rule.count_correct(total)[0] / size for total, _ in steps[size - 1 :: size]]
        evidence = [
            "The rule, from zeros at learning rate 1, with the examples in order:",
            abridged([line for _, line in steps]),
            f"Expected {plain(expected):.300}, got {plain(log):.300}.",
        ]
        message = (
            "Your accuracies differ from the learning rule's on this input. Follow the steps below "
            "through your code. After each epoch, measure the accuracy on all the examples."
        )
        return Verdict(False, message, "\n".join(evidence), "wrong-accuracy")

    # The best case to show is one that no correct style explains, in any order.
    failure = (
        FULL.smallest_failure(partial(examine, correct, True))
        or ALIKE.smallest_failure(partial(examine, correct, False))
        or ALIKE.smallest_failure(partial(examine, [closest], False))
    )
    return failure[1] if failure else UNREPEATABLE


def _rule(style: Style, case: Case, exact: bool = False) -> Rule:
    X, y, start = case["X"], case["y"], np.array([0.0, 0, style.bias])
    return Rule(X, y, start, 1, style.tie, style.scoring, exact)


def _advance(rule: Rule, totals: set[Total], order: Order, accuracy: float) -> set[Total]:
    """Where one more epoch can lead, if it is to end on this accuracy."""
    right = round(accuracy * len(rule.examples))
    return {total for total in rule.epoch(totals, order) if right in rule.count_correct(total)}


def _explains(
    style: Style, case: Case, log: Floats, any_order: bool = True, exact: bool = False
) -> bool:
    """Whether the rule in this style can give this log."""
    rule = _rule(style, case, exact)
    for order in (range(len(rule.examples)), None)[: 1 + any_order]:
        totals: set[Total] = {()}
        for accuracy in log.tolist():
            totals = _advance(rule, totals, order, accuracy)
        if totals:
            return True
    return False


def _same_orders_explain(style: Style, results: Logs, exact: bool = False) -> bool:
    """Whether one sequence of orders explains all of these logs.

    Almost any single log can come from some order. But with its random state fixed, a function
    visits examples with the same labels in the same orders, whatever their inputs are.
    """
    rules = [(_rule(style, case, exact), log) for case, log in results]

    def search(epoch: int, states: list[set[Total]]) -> bool:
        if epoch == min(len(log) for _, log in rules):
            return True
        for order in permutations(range(len(rules[0][0].examples))):
            after = [
                _advance(rule, totals, order, log[epoch])
                for (rule, log), totals in zip(rules, states, strict=True)
            ]
            if all(after) and search(epoch + 1, after):
                return True
        return False

    return search(0, [{()} for _ in rules])
