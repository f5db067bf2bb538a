"""Judge a training function, `fit(X, y, epochs) -> (w, b)`, by where it differs from the rule."""

from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from perceptron_core import gate
from perceptron_core.geometry import is_separable
from perceptron_core.inputs import Floats
from perceptron_core.tables import plain

from ..calling import SOMETIMES_RETURNS, Answer
from ..cases import Case, Cases, describe, labels, numbers, one_of
from ..verdict import Departure, Rejected, Verdict, picture
from .diagnosis import diagnose
from .reference import FIRES, HALF, MISTAKE, SILENT, Rule, Tie, abridged, pair, scores
from .student_fit import StudentFit


class Convention(NamedTuple):
    """How an exercise treats z = 0.

    Attributes:
        stated: The tie rule in its statement. Weights are scored by this one alone.
        accepted: The tie rules that a function may train with.
        message: What to say to a function that is correct in all else.
    """

    stated: Tie
    accepted: tuple[Tie, ...]
    message: str


# Training that updates on every tie ends with no example on the line, so it suits z > 0 too.
ABOVE_ZERO = Convention(
    SILENT,
    (SILENT, MISTAKE, HALF),
    "Your function uses the wrong tie rule. Here the neuron fires only when z > 0, so its output "
    "at z = 0 is 0. Do not use z >= 0.",
)
TIE_IS_A_MISTAKE = Convention(
    MISTAKE,
    (MISTAKE,),
    "Your function uses the wrong tie rule. Here a score of exactly 0 is a mistake for both "
    "classes, and causes a full update. Test v @ a <= 0.",
)
EVERY_STYLE = list(product((SILENT, FIRES, MISTAKE, HALF), (SILENT, FIRES)))
BORROWED = Verdict(
    False,
    "Your function calls the course's train. Write the learning rule yourself.",
    mistake="borrowed",
)
DIFFERS = (
    "Your function gives different weights from the learning rule on this input. "
    "Follow the steps below through your code, and find the first one that differs."
)


def consistent(X: Any, y: Any, **others: Any) -> bool:
    """No input has both labels, which would confuse the student who is shown the case."""
    rows = list(map(tuple, X.tolist()))
    return len(set(rows)) == len(set(zip(rows, y.tolist(), strict=True)))


def training_cases(least: int, most: int) -> Cases:
    """Cases with this many features."""
    rng = np.random.default_rng(0)
    clouds = [rng.integers(-128, 129, (rows, 2)) / 64 for rows in [4] * 12 + [6, 8, 12, 24]]
    special = [
        *(([[0, 0]], [label], 1) for label in (0, 1)),
        *((*gate(name), 3) for name in ("AND", "NOR", "XOR")),
        # Net inputs just beside zero.
        *(([[1, 0], [x, 0]], y, 1) for x in (-0.999, -1.001) for y in product((0, 1), repeat=2)),
        # Some epochs move only the bias, or only the weights, and training must go on.
        *((*gate(name), 12) for name in ("AND", "NAND", "OR")),
        ([[1, 0], [0, 0]], [0, 1], 6),
        # Slow to separate, so that every epoch counts.
        ([[10, 0], [11, 0]], [0, 1], 25),
        ([[0, 30], [0, 31]], [1, 0], 130),
        # Many examples, of which only one differs.
        *(([[1, 0]] * n + [[0, 2]] + [[1, 0]] * (40 - n), [0] * n + [1] + [0] * (40 - n), 1)
          for n in (0, 21, 40)),
        # Separable, so that training may not stop while an example is wrong.
        *((X, 1 * (np.median(X @ [1, -2]) < X @ [1, -2]), 12) for X in clouds),
    ]  # fmt: skip
    return Cases(
        X=numbers("rows", "inputs"),
        y=labels("rows"),
        epochs=one_of(0, 1, 2, 3),
        sizes={"rows": (1, 4), "inputs": (least, most)},
        valid=consistent,
        also=[{"X": np.array(X, float), "y": np.array(y), "epochs": n} for X, y, n in special],
        count=80,
    )


def judge_fit(
    answer: Answer, cases: Cases, convention: Convention = ABOVE_ZERO, inputs: int = 2
) -> Verdict:
    """Pass a function that follows the rule on every case, from zeros, at any rate and order.

    A pass shows what the function makes of AND with this many `inputs`.
    """
    fit = StudentFit(answer)
    if (refusal := _another_start(fit)) is not None:
        return refusal
    confirmed: set[str] = set()
    accepted = [(tie, convention.stated) for tie in convention.accepted]
    failure = cases.smallest_failure(partial(_examine, fit, convention, accepted, confirmed))
    if answer.used_train:
        return BORROWED
    if failure is None:
        return _passed(fit, inputs, len(confirmed))
    case, verdict = failure
    if verdict.departure is not None:
        # Show another mistake on a case that no tie rule explains, so that it is the cause there.
        failure = cases.smallest_failure(partial(_examine, fit, convention, EVERY_STYLE, set()))
        if failure is None:
            return replace(verdict, mistake="tie-rule", message=convention.message)
        case, verdict = failure
    if verdict.mistake == "no-return" and _ever_returns(fit):
        return replace(verdict, mistake="sometimes-returns", message=SOMETIMES_RETURNS)
    if verdict.departure is not None and (known := diagnose(fit, *case.values())):
        return replace(verdict, mistake=known[0], message=known[1])
    return verdict


def _another_start(fit: StudentFit) -> Verdict | None:
    """A result of no epochs is the start, if the labels do not affect it and training does."""
    X, y = np.array([[1.0, 2], [-2, 1]]), np.array([1, 0])
    start = fit.probe(X, y, 0)
    if start is None or not start.any():
        return None
    untrained, *trained = (
        np.array_equal(start, np.asarray(fit.probe(*call)))
        for call in ((X, 1 - y, 0), (X, y, 2), (X, 1 - y, 2))
    )
    if not untrained or all(trained):
        return None
    message = (
        "Please start with w and b at zero, as the starter code does. Other starts can learn too, "
        "but the check needs zeros to follow your function step by step."
    )
    case = {"X": X, "y": y, "epochs": 0}
    evidence = f"{describe(case)}\nWith no training, got {pair(start)}."
    return Verdict(False, message, evidence, "another-start", case=case)


def _examine(
    fit: StudentFit,
    convention: Convention,
    styles: list[tuple[Tie, Tie]],
    confirmed: set[str],
    case: Case,
) -> Verdict | None:
    """None unless the rule, in all of these styles, cannot give what the function gives.

    The case is added to `confirmed` if the rule does give it. Some have too many orders to try.
    """
    X, y, epochs = case.values()
    try:
        got = fit.run(X, y, epochs)
    except Rejected as rejected:
        # A correct function may need an epoch to report on, or both classes to tell them apart.
        excusable = rejected.verdict.mistake in ("error", "wrong-shape", "no-return")
        if excusable and (not epochs or y.min() == y.max()):
            return None
        raise
    rules = [
        Rule(X, y, tie, scoring, steps * fit.rate)
        for tie, scoring in styles
        # The update that gave the rate may have been half a step, taken on a tie.
        for steps in ((1, 2) if tie == HALF else (1,))
    ]
    if any(rule.can_return(got, epochs, range(len(X))) for rule in rules):
        confirmed.add(describe(case))
        return None
    few_orders = len(set(rules[0].examples)) <= 2 or (len(X) <= 4 and epochs <= 3)
    if few_orders and not any(rule.can_return(got, epochs, None) for rule in rules):
        why = "No other order of the examples gives that either." if len(X) > 1 and epochs else ""
    elif _is_stuck(fit, case, got):
        why = "Your last two epochs changed nothing, although an example is still misclassified."
    else:
        if few_orders:
            confirmed.add(describe(case))
        return None
    rule = _rule_to_show(fit, convention, X, y)
    expected = rule.weights(rule.totals(epochs)[-1])
    evidence = [
        f"The rule, from zeros at learning rate {plain(rule.rate)}:",
        abridged(rule.trace(epochs)) or "  no epochs, so no steps",
        f"Expected {pair(expected)}",
        f"Got      {pair(got)}",
        why,
    ]
    return Verdict(
        False,
        DIFFERS,
        "\n".join(evidence),
        picture=_draw("What your weights predict.", X, y, got),
        departure=Departure(X, y, epochs, _split(expected), _split(got), rule.path(epochs)),
    )


def _is_stuck(fit: StudentFit, case: Case, got: Floats) -> bool:
    """On separable data the rule never returns to the same weights, in any order."""
    X, y, epochs = case.values()
    if epochs < 2 or scores(X, y, *_split(got)).min() > -1e-3 * fit.rate:
        return False
    earlier = (fit.probe(X, y, epochs - back) for back in (1, 2))
    return all(e is not None and np.array_equal(e, got) for e in earlier) and is_separable(X, y)


def _rule_to_show(fit: StudentFit, convention: Convention, X: Any, y: Any) -> Rule:
    """With the exercise's tie rule, or with the textbook's if the function updates on every tie."""
    ends = (fit.probe(np.ones((1, 2)), [label], 1) for label in (0, 1))
    textbook = all(end is not None and end.any() for end in ends)
    return Rule(X, y, MISTAKE if textbook else convention.stated, rate=fit.rate)


def _ever_returns(fit: StudentFit) -> bool:
    inputs = product(("AND", "NOR", "XOR"), (1, 10))
    return any(fit.probe(*gate(name), epochs) is not None for name, epochs in inputs)


def _passed(fit: StudentFit, inputs: int, count: int) -> Verdict:
    X, y = gate("AND", inputs)
    name, evidence = "AND" if inputs == 2 else f"{inputs}-input AND", []
    for epochs in (10, 100):  # In another order, ten epochs may not be enough.
        line = fit.run(X, y, epochs)
        accuracy = np.mean(_predictions(X, line) == y)
        evidence.append(f"{name}, epochs={epochs}: {pair(line)}, accuracy {accuracy:.0%}")
        if accuracy == 1:
            break
    return Verdict(
        True,
        f"Your function follows the learning rule on {count} generated inputs.",
        "\n".join(evidence),
        picture=_draw("Your line for AND.", X, y, line),
    )


def _predictions(X: Any, line: Floats) -> Any:
    """By the same arithmetic as the starter's last line, so that the two accuracies agree."""
    return X @ line[:-1] + line[-1] > 0


def _draw(caption: str, X: Any, y: Any, line: Floats) -> dict[str, Any] | None:
    return picture(caption, X, y, line, _predictions(X, line)) if X.shape[1] == 2 else None


def _split(line: Floats) -> tuple[list[float], float]:
    return line[:-1].tolist(), float(line[-1])
