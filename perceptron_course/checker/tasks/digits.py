"""The exercises of "Reading Digits"."""

from itertools import permutations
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
            f"{then if guess != label else 'That is correct, so nothing changes.'}"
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
            "never-moves": (_updater(0, 0), "W never changes. A wrong guess changes two rows."),
            "only-adds": (_updater(1, 0), "Also subtract x from the row that was guessed."),
            "only-subtracts": (_updater(0, 1), "Also add x to the true class's row."),
            "swapped": (
                _updater(-1, -1),
                "The signs are swapped. Add x to the true class, and subtract it from the guess.",
            ),
            "lowest-score": (_updater(choose=np.argmin), "The highest score wins: use argmax."),
            "tie-to-last": (
                _updater(choose=lambda scores: len(scores) - 1 - np.argmax(scores[::-1])),
                "When scores tie, the guess is the first of those classes, as with argmax.",
            ),
            "against-all": (
                against_all,
                "That subtracts x from every other class. Subtract it only from the guess.",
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
                "The matrix is still all zeros. Add 1 to one cell for each label and its guess.",
            ),
            "transposed": (
                lambda **case: _counts(**case).T,
                "Rows and columns are swapped. The row is the true class.",
            ),
            "counted-once": (
                lambda **case: _counts(**case) > 0,
                "No count goes above 1. Go through the pairs one at a time, adding 1 for each.",
            ),
            "mistakes-only": (
                lambda **case: _counts(**case) * (1 - np.eye(case["classes"])),
                "Count the correct guesses too. They go on the diagonal.",
            ),
        },
        lambda y, guesses, classes: (
            f"The cells to count, as [row, column], are {plain(np.column_stack([y, guesses]))}."
        ),
    )


def choose(answer: Answer) -> Verdict:
    def reporter(by: str, of: str) -> Any:
        return lambda **case: (case[by].argmax(), case[of][case[by].argmax()])

    def tie_breaker(by: str, sign: int) -> Any:
        """Among the best on validation: the best `by` this, and then the first or the last."""

        def report(**case: Any) -> tuple[int, int]:
            order = sign * np.arange(len(case["test"]))
            best = np.lexsort([order, case.get(by, order), case["validation"]])[-1]
            return best, case["test"][best]

        return report

    ties = [
        {"training": np.array(training), "validation": np.array(tied), "test": np.array(test)}
        for tied in ([80, 80, 70], [70, 80, 80], [80, 80, 80])
        for test in permutations([75, 77, 79])
        for training in ([90, 95, 99], [99, 95, 90])
    ]
    percentages = labels("models", classes=101)
    peeks = "The test set must not affect the choice. Choose by the validation set."
    return judge_results(
        answer,
        Cases(
            training=percentages,
            validation=percentages,
            test=percentages,
            sizes={"models": (2, 6)},
            # Nothing that could be taken for a fraction or a position.
            valid=lambda **case: all(min(accuracies) > 9 for accuracies in case.values()),
            also=ties,
        ),
        [reporter("validation", "test")],
        {
            "chooses-by-test": (reporter("test", "test"), peeks),
            "tie-by-test": (
                [tie_breaker("test", sign) for sign in (1, -1)],
                "When validation accuracies tie, your function chooses by the test set. "
                "The test set must not affect the choice: take the first of the tied models.",
            ),
            "tie-not-first": (
                [
                    tie_breaker(by, sign)
                    for by, sign in (("", 1), ("training", 1), ("training", -1))
                ],
                "When validation accuracies tie, choose the first of the tied models.",
            ),
            "chooses-by-training": (
                reporter("training", "test"),
                "The best training accuracy may come from overfitting. Choose by validation.",
            ),
            "reports-validation": (
                reporter("validation", "validation"),
                "The chosen model's validation accuracy is optimistic. Report its test accuracy.",
            ),
            "reports-best-test": (
                lambda training, validation, test: (validation.argmax(), test.max()),
                "The best test accuracy may belong to another model. Report the chosen one's.",
            ),
        },
        lambda training, validation, test: (
            f"The best validation accuracy is {validation.max()}, "
            f"and it is first reached at position {validation.argmax()}."
        ),
    )


TASKS = {
    "many-classes": Task("update", many_classes),
    "confusion": Task("confusion", confusion),
    "choose": Task("report", choose),
}
