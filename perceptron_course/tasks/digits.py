"""The exercises of "Reading Digits"."""

from typing import Any

import numpy as np

from perceptron_core.tables import plain

from ..calling import Answer
from ..cases import Cases, floats, labels, numbers, one_of
from ..comparing import judge_results
from ..verdict import Verdict
from . import Task


def _updater(add: int = 1, subtract: int = 1, choose: Any = np.argmax) -> Any:
    """The multiclass step, or one with a part swapped for a mistake."""

    def update(W: Any, x: Any, label: int) -> Any:
        guess, rows = choose(W @ x), np.eye(len(W))
        return W + (guess != label) * np.outer(add * rows[label] - subtract * rows[guess], x)

    return update


def many_classes(answer: Answer) -> Verdict:
    def working(W: Any, x: Any, label: int) -> str:
        guess = np.argmax(W @ x)
        then = f"Add x to row {label}, and subtract it from row {guess}."
        return (
            f"The scores are {plain(W @ x)}, so the guess is {guess}. "
            f"{then if guess != label else 'That is right, so nothing moves.'}"
        )

    def against_all(W: Any, x: Any, label: int) -> Any:
        signs = 2 * np.eye(len(W))[label] - 1
        return W + (np.argmax(W @ x) != label) * np.outer(signs, x)

    return judge_results(
        answer,
        Cases(
            W=floats("classes", "inputs"),
            x=numbers("inputs"),
            label=labels(classes="classes"),
            sizes={"classes": (2, 12)},
        ),
        [_updater()],
        {
            "never-moves": (_updater(0, 0), "W never changes. On a wrong guess, two rows must."),
            "only-adds": (_updater(1, 0), "Also subtract x from the row that was guessed."),
            "only-subtracts": (_updater(0, 1), "Also add x to the true class's row."),
            "swapped": (
                _updater(-1, -1),
                "That rewards the wrong guess. Add x to the true class; take it from the guess.",
            ),
            "lowest-score": (_updater(choose=np.argmin), "The highest score wins: use argmax."),
            "tie-to-last": (
                _updater(choose=lambda scores: len(scores) - 1 - np.argmax(scores[::-1])),
                "A tie goes to the lowest class, as it does with argmax.",
            ),
            "against-all": (
                against_all,
                "That subtracts x from every other class. Only the guess is corrected.",
            ),
        },
        working,
    )


def _counts(y: Any, guesses: Any, classes: int) -> Any:
    return np.bincount(classes * y + guesses, minlength=classes**2).reshape(classes, classes)


def confusion(answer: Answer) -> Verdict:
    return judge_results(
        answer,
        Cases(
            y=labels("rows", classes=3),
            guesses=labels("rows", classes=3),
            classes=one_of(2, 3, 4),
            valid=lambda y, guesses, classes: max(*y, *guesses) < classes,
            also=[{"y": np.array([9, 4, 9]), "guesses": np.array([4, 7, 9]), "classes": 10}],
        ),
        [_counts],
        {
            "nothing-counted": (
                lambda **case: 0 * _counts(**case),
                "The table is still empty. Add 1 to one cell for each label and its guess.",
            ),
            "transposed": (
                lambda **case: _counts(**case).T,
                "Rows and columns are swapped. The true class picks the row.",
            ),
            "counted-once": (
                lambda **case: _counts(**case) > 0,
                "No cell gets past 1. Go through the pairs one at a time, adding 1 for each.",
            ),
            "mistakes-only": (
                lambda **case: _counts(**case) * (1 - np.eye(case["classes"])),
                "Right answers count too. They go on the diagonal.",
            ),
        },
        lambda y, guesses, classes: (
            f"The cells to count, as [row, column], are {plain(np.column_stack([y, guesses]))}."
        ),
    )


def choose(answer: Answer) -> Verdict:
    def reporter(by: str, of: str) -> Any:
        return lambda **case: (case[by].argmax(), case[of][case[by].argmax()])

    percentages = labels("models", classes=101)
    peeks = "The test rows made the choice, so they can no longer judge it. Choose by validation."
    return judge_results(
        answer,
        Cases(
            training=percentages,
            validation=percentages,
            test=percentages,
            sizes={"models": (2, 6)},
            # No ties, and nothing that could be taken for a share or a position.
            valid=lambda **case: all(len(set(a)) == len(a) and min(a) > 9 for a in case.values()),
        ),
        [reporter("validation", "test")],
        {
            "chooses-by-test": (reporter("test", "test"), peeks),
            "chooses-by-training": (
                reporter("training", "test"),
                "The best training accuracy may be mere memory. Choose by validation.",
            ),
            "reports-validation": (
                reporter("validation", "validation"),
                "Validation flatters the model that it chose. Report that model's test accuracy.",
            ),
            "reports-best-test": (
                lambda training, validation, test: (validation.argmax(), test.max()),
                "The best test accuracy may belong to another model. Report the chosen one's.",
            ),
        },
        lambda training, validation, test: (
            f"The best on validation, {validation.max()}, is at position {validation.argmax()}."
        ),
    )


TASKS = {
    "many-classes": Task("update", many_classes),
    "confusion": Task("confusion", confusion),
    "choose": Task("report", choose),
}
