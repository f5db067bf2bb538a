"""Judge a training function, `fit(X, y, epochs) -> (w, b)`, by where it leaves the rule."""

from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from perceptron_core import gate
from perceptron_core.geometry import is_separable
from perceptron_core.inputs import Floats
from perceptron_core.tables import plain

from .calling import Answer
from .cases import Case, Cases, labels, numbers, one_of
from .learner import Learner
from .mistakes import recognise
from .rule import FIRES, MISTAKE, SILENT, Rule, abridged, pair, scores
from .verdict import Departure, Rejected, Verdict, picture

BORROWED = Verdict(
    False,
    "Your function calls the course's train. Write the rule yourself.",
    mistake="borrowed",
)


def consistent(X: Any, y: Any, **others: Any) -> bool:
    """No row has both labels, which would make a confusing example."""
    rows = list(map(tuple, X.tolist()))
    return len(set(rows)) == len(set(zip(rows, y.tolist(), strict=True)))


def training_cases(least: int, most: int) -> Cases:
    """Cases with this many features."""
    rng = np.random.default_rng(0)
    clouds = [rng.integers(-128, 129, (rows, 2)) / 64 for rows in [4] * 12 + [6, 8, 12, 24]]
    special = [
        *(([[0, 0]], [label], 1) for label in (0, 1)),
        *((*gate(name), 3) for name in ("AND", "NOR", "XOR")),
        # Net inputs just beside zero, and rows that a start of ones puts exactly on the line.
        *(([[1, 0], [x, 0]], y, 1) for x in (-0.999, -1.001) for y in product((0, 1), repeat=2)),
        ([[1, -1], [-1, 1]], [0, 1], 2),
        # Some epochs move only the bias, or only the weights, and training must go on.
        *((*gate(name), 12) for name in ("AND", "NAND", "OR")),
        ([[1, 0], [0, 0]], [0, 1], 6),
        # Slow to separate, so that every epoch counts.
        ([[10, 0], [11, 0]], [0, 1], 25),
        ([[0, 30], [0, 31]], [1, 0], 130),
        # Many rows, of which only one can tell.
        *(([[1, 0]] * n + [[0, 2]] + [[1, 0]] * (40 - n), [0] * n + [1] + [0] * (40 - n), 1)
          for n in (0, 21, 40)),
        # Separable, so that training may not stop while a row is wrong.
        *((X, 1 * (np.median(X @ [1, -2]) < X @ [1, -2]), 12) for X in clouds),
    ]  # fmt: skip
    return Cases(
        X=numbers("rows", "inputs"),
        y=labels("rows"),
        epochs=one_of(0, 1, 2, 3),
        sizes={"rows": (1, 4), "inputs": (least, most)},
        # A row of zeros hides what happens to w, so it is the example only if no other will do.
        valid=lambda X, y, epochs: consistent(X, y) and X.any(axis=1).all(),
        also=[{"X": np.array(X, float), "y": np.array(y), "epochs": n} for X, y, n in special],
        count=80,
    )


def judge_fit(answer: Answer, cases: Cases, inputs: int = 2) -> Verdict:
    """Pass a function that follows the rule on every case, at any rate, start, tie rule and order.

    A pass shows what the function makes of AND with this many `inputs`.
    """
    learner = Learner(answer)
    failure = cases.smallest_failure(lambda case: _examine(learner, case))
    if answer.used_train:
        return BORROWED
    if failure is None:
        return _passed(learner, inputs, cases.count + len(cases.also))
    case, verdict = failure
    if verdict.departure is None:
        return verdict
    verdict = replace(verdict, message=_suggestion(learner, case, verdict.departure))
    if known := recognise(learner):
        return replace(verdict, mistake=known[0], message=known[1])
    return verdict


def _examine(learner: Learner, case: Case) -> Verdict | None:
    X, y, epochs = case.values()
    try:
        got = learner.fit(X, y, epochs)
    except Rejected as rejected:
        # A valid function may need an epoch to report on, or both classes to tell them apart.
        mistake = rejected.verdict.mistake
        if mistake in ("error", "wrong-shape") and (not epochs or y.min() == y.max()):
            return None
        raise
    rules = learner.rules(X, y)
    if any(rule.can_return(got, epochs, range(len(X))) for rule in rules):
        return None
    few_orders = len(set(rules[0].rows)) <= 2 or (len(X) <= 4 and epochs <= 3)
    if few_orders and not any(rule.can_return(got, epochs, None) for rule in rules):
        why = "No other order or tie rule gives that either." if len(X) > 1 and epochs else ""
    elif _is_stuck(learner, case, got):
        why = "Your last two epochs changed nothing, although a row is still wrong."
    else:
        return None
    rule = _likeliest(learner, rules)
    steps = list(rule.steps(epochs))
    expected = rule.weights(steps[-1][0] if steps else ())
    evidence = [
        f"The rule, from {pair(rule.start)} at rate {plain(rule.rate)}:",
        abridged([line for _, line in steps]) or "  no epochs, so no steps",
        f"Expected {pair(expected)}",
        f"Got      {pair(got)}",
        why,
    ]
    return Verdict(
        False,
        "",
        "\n".join(evidence),
        picture=_draw("Your line on this case.", X, y, got),
        departure=Departure(X, y, epochs, _split(expected), _split(got)),
    )


def _is_stuck(learner: Learner, case: Case, got: Floats) -> bool:
    """On separable rows the rule never returns to the same weights, in any order."""
    X, y, epochs = case.values()
    if epochs < 2 or scores(X, y, *_split(got)).min() > -1e-3 * learner.rate:
        return False
    earlier = (learner.probe(X, y, epochs - back) for back in (1, 2))
    return all(e is not None and np.array_equal(e, got) for e in earlier) and is_separable(X, y)


def _likeliest(learner: Learner, rules: list[Rule]) -> Rule:
    """The rule that treats a tie as the function does, to tell the steps in its own terms."""
    row = np.ones((1, 2))
    moves = [learner.move(row, [label]) for label in (0, 1)]
    moved = tuple(move is not None and move.any() for move in moves)
    tie = moved if moved in (FIRES, MISTAKE) and not rules[0].start.any() else SILENT
    return next(rule for rule in rules if rule.tie == tie)


def _suggestion(learner: Learner, case: Case, departure: Departure) -> str:
    """What this one case shows, without a claim about the cause."""
    X, y, epochs = case.values()
    if not epochs:
        return "With epochs=0 nothing should be learned, but your result depends on the labels."
    expected, got = np.append(*departure.expected), np.append(*departure.got)
    start = learner.start(X, y)
    slack = 1e-4 * learner.rate
    right, still = np.abs(got - expected) <= slack, np.abs(got - start) <= slack
    before = learner.probe(X, y, epochs - 1) if epochs > 1 else start
    facts = {
        "the rule moves the weights, but yours end where they began": still.all(),
        "the last epoch moved the weights although every row was right": before is not None
        and scores(X, y, *_split(before)).min() > 0
        and not np.array_equal(before, got),
        "the bias did not move": still[-1] and not right[-1],
        "the bias moved, but the weights did not": still[:-1].all() and not right[:-1].all(),
        "the last epoch changed nothing": before is not None and np.array_equal(before, got),
        "the weights are right, but the bias is not": right[:-1].all(),
        "the bias is right, but the weights are not": right[-1],
    }
    fact = next((f": {text}" for text, holds in facts.items() if holds), "")
    return f"Your function leaves the rule on this case{fact}. Follow the steps through your code."


def _passed(learner: Learner, inputs: int, count: int) -> Verdict:
    X, y = gate("AND", inputs)
    for epochs in (10, 100, 1000):  # A small rate from a random start is slow, not wrong.
        line = learner.fit(X, y, epochs)
        accuracy = np.mean(predictions(X, y, line) == y)
        if accuracy == 1:
            break
    name = "AND" if inputs == 2 else f"{inputs}-input AND"
    return Verdict(
        True,
        f"Your function follows the rule on all {count} generated cases.",
        f"{name}, epochs={epochs}: {pair(line)}, accuracy {accuracy:.0%}",
        picture=_draw("Your line for AND.", X, y, line),
    )


def predictions(X: Any, y: Any, line: Floats) -> Any:
    """The student's tie rule and rounding are unknown, so their line gets its best reading."""
    z = X @ line[:-1] + line[-1]
    slack = 1e-6 * np.abs(line).max()
    readings = (z > slack, z >= -slack, z > 0, z >= 0)
    return max(readings, key=lambda reading: np.sum(reading == y))


def _draw(caption: str, X: Any, y: Any, line: Floats) -> dict[str, Any] | None:
    return picture(caption, X, y, line, predictions(X, y, line)) if X.shape[1] == 2 else None


def _split(line: Floats) -> tuple[list[float], float]:
    return line[:-1].tolist(), float(line[-1])
