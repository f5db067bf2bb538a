"""The exercise of "Why the Perceptron Converges" whose answer is a data set."""

from perceptron_core import train
from perceptron_core.geometry import is_separable, mistake_bound
from perceptron_core.tables import plain

from ..calling import Answer, as_array
from ..verdict import Verdict
from . import Task

TO_BEAT = 50
LARGEST = 1e9  # So that no sum overflows.


def many_mistakes(answer: Answer) -> Verdict:
    result = answer()
    if not isinstance(result, tuple | list) or len(result) != 2:
        return Verdict(False, "Return two things, the points and their labels: return X, y.")
    X, y = map(as_array, result)
    if X is None or X.shape != (4, 2):
        return Verdict(False, "X must hold four points of two numbers each, such as [0, 1].")
    if y is None or y.shape != (4,) or not set(y) <= {0, 1}:
        return Verdict(False, "y must hold four labels, and each must be 0 or 1.")
    if not (abs(X) <= LARGEST).all():
        return Verdict(False, f"Every coordinate must be between -{LARGEST:g} and {LARGEST:g}.")

    points = f"X = {plain(X)}, y = {plain(y)}"
    if len({tuple(point) for point in X}) < 4:
        return Verdict(False, "The four points must all be different.", points, "repeated")
    if not is_separable(X, y):
        message = "No line separates these points. Find separable points that are slow to learn."
        return Verdict(False, message, points, "not-separable")

    # Every epoch but the last has a mistake, so this many epochs settle the question.
    run = train(X, y, max_epochs=TO_BEAT + 1)
    try:
        bound = f"Their mistake bound is {mistake_bound(X, y):,.0f}."
    except ValueError:
        bound = "Their mistake bound is too large to compute."
    if run.mistakes <= TO_BEAT:
        made = f"{run.mistakes} mistake{'' if run.mistakes == 1 else 's'}"
        message = f"The rule makes {made} on these points, and you need more than {TO_BEAT}."
        return Verdict(False, message, f"{points}\n{bound}", "too-few")
    count = run.mistakes if run.converged else f"more than {TO_BEAT}"
    return Verdict(True, f"The points are separable, and the rule makes {count} mistakes. {bound}")


TASKS = {"many-mistakes": Task("four_points", many_mistakes)}
