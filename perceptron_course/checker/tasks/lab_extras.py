"""The lab's last exercises, whose answers are a training set and a class."""

from copy import deepcopy
from itertools import pairwise
from typing import Any

import numpy as np

from perceptron_core import Perceptron, train
from perceptron_core.inputs import as_examples
from perceptron_core.tables import plain

from ..calling import Answer
from ..cases import Case, Cases, describe, labels, numbers, one_of
from ..comparing import judge_results
from ..loops.reference import MISTAKE, Rule
from ..verdict import Rejected, Verdict
from . import Task

MOST_EXAMPLES = 3
SHARED_WEIGHTS = "Training a second model changed the first one. Store w and b in self."
NO_RESTART = (
    "A model that was first trained on another set does not behave like a new one. "
    "Every call of fit must start again, with both w and b at zero."
)
MODEL_CASES = Cases(
    X=numbers("rows", "inputs"),
    y=labels("rows"),
    epochs=one_of(1, 2, 3, 12),
    X_new=numbers("new", "inputs"),
    sizes={"rows": (1, 8), "new": (1, 30)},
)


def same_weights(answer: Answer) -> Verdict:
    """Any training set passes if its first epoch makes updates that cancel."""
    result = answer()
    if not isinstance(result, tuple | list) or len(result) != 2:
        message = "Return two things: the examples X, and their labels y."
        return Verdict(False, message, f"Your function returned {result!r:.300}.", "wrong-shape")
    try:
        X, y = as_examples(*result)
        if len(X) > MOST_EXAMPLES:
            message = f"Use at most {MOST_EXAMPLES} examples. Your training set has {len(X)}."
            return Verdict(False, message, mistake="too-many")
        run = train(X, y, max_epochs=1)
    except ValueError as error:
        return Verdict(False, "That is not a valid training set.", str(error), "wrong-shape")
    if not run.mistakes:
        message = "The first epoch makes no mistakes on these examples. It must make at least one."
        return Verdict(False, message, mistake="no-mistakes")
    updates = str(run.update_table())
    if run.model.weights.any() or run.model.bias:
        return Verdict(False, f"The first epoch ends with {_in_words(run.model)}.", updates)
    return Verdict(True, f"The first epoch makes {run.mistakes} updates, and they cancel.", updates)


class _Predictions(Answer):
    """A student's class, called as a function that trains a new model and then predicts.

    A case may end with another training set: an `earlier` one, or one for a `second_model`.
    """

    def __call__(self, **case: Any) -> Any:
        self.last_case = case
        X, y, epochs, X_new, *other = deepcopy(case).values()
        model = self.run(lambda model_class: model_class(epochs=epochs))
        if "earlier" in case:
            self.run(lambda _: model.fit(*other[0]))
        if self.run(lambda _: model.fit(X, y)) is not model:
            raise Rejected("no-self", "The method fit must end with return self.")
        if "second_model" in case:
            self.run(lambda model_class: model_class(epochs=epochs).fit(*other[0]))
        return self.run(lambda _: model.predict(X_new))


def model_class(predictions: Answer) -> Verdict:
    """Only predictions are compared, so the class may keep its weights in any form."""
    verdict = judge_results(
        predictions,
        MODEL_CASES,
        [
            lambda X, y, epochs, X_new: _trained(X, y, epochs).predict(X_new),
            lambda X, y, epochs, X_new: _with_ties_as_mistakes(X, y, epochs).predict(X_new),
        ],
        {
            "fires-at-zero": (
                [
                    lambda X, y, epochs, X_new: _trained(X, y, epochs).net_input(X_new) >= 0,
                    lambda X, y, epochs, X_new: _trained(X, y, epochs, True).net_input(X_new) > 0,
                    lambda X, y, epochs, X_new: _trained(X, y, epochs, True).predict(X_new),
                ],
                "Your neuron fires when z is exactly 0. In both methods, fire only when z > 0.",
            ),
            "no-step": (
                lambda X, y, epochs, X_new: _trained(X, y, epochs).net_input(X_new),
                "The method predict returns the net inputs. Turn them into 0 and 1.",
            ),
            "ten-epochs": (
                lambda X, y, epochs, X_new: _trained(X, y, 10).predict(X_new),
                "The method fit always trains for 10 epochs. Use self.epochs.",
            ),
        },
        lambda X, y, epochs, X_new: (
            f"fit(X, y) should end with {_in_words(_trained(X, y, epochs))}. "
            f"Then predict(X_new) has z = {plain(_trained(X, y, epochs).net_input(X_new))}."
        ),
    )
    if predictions.used_train:
        message = "Your class calls the course's train. Write the rule yourself."
        return Verdict(False, message, mistake="borrowed")
    if verdict.passed:
        for other, case in pairwise(MODEL_CASES.generate()):
            _check_separate_runs(predictions, other, case)
    return verdict


def _check_separate_runs(predictions: Answer, other: Case, case: Case) -> None:
    """Training on the `other` set must affect neither a later call of `fit` nor another model."""
    expected = predictions(**case)
    for when, mistake, message in (
        ("second_model", "shared-weights", SHARED_WEIGHTS),
        ("earlier", "no-restart", NO_RESTART),
    ):
        try:
            got = predictions(**case, **{when: (other["X"], other["y"])})
        except Rejected as rejected:
            outcome = rejected.verdict.evidence
        else:
            if np.array_equal(got, expected):
                continue
            outcome = f"Expected {plain(expected)}, got {plain(got)}."
        extra = describe({"X": other["X"], "y": other["y"]})
        evidence = f"{describe(case)}\nThe other training set:\n{extra}\n{outcome}"
        raise Rejected(mistake, message, evidence)


def _trained(X: Any, y: Any, epochs: int, fire_at_zero: bool = False) -> Perceptron:
    return train(X, y, max_epochs=epochs, fire_at_zero=fire_at_zero).model


def _with_ties_as_mistakes(X: Any, y: Any, epochs: int) -> Perceptron:
    *w, b = Rule(X, y, MISTAKE).path(epochs)[-1]
    return Perceptron(w, b)


def _in_words(model: Perceptron) -> str:
    return f"w = {plain(model.weights)} and b = {plain(model.bias)}"


TASKS = {
    "same-weights": Task("counter_example", same_weights),
    "class": Task("MyPerceptron", model_class, caller=_Predictions),
}
