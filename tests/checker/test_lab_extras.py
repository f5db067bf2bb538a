"""The judges of a training set and of a class, on answers that students would write."""

import numpy as np
import pytest

from perceptron_course import check, check_source

MODEL = """
import numpy as np

class MyPerceptron:
    def __init__(self, epochs=10):
        self.epochs = epochs

    def fit(self, X, y):
        self.w, self.b = np.zeros(X.shape[1]), 0.0
        for epoch in range(self.epochs):
            for x, label in zip(X, y):
                error = label - int(self.w @ x + self.b > 0)
                self.w += error * x
                self.b += error
        return self

    def predict(self, X):
        return (X @ self.w + self.b > 0).astype(int)
"""
START = "self.w, self.b = np.zeros(X.shape[1]), 0.0"
ERROR = "label - int(self.w @ x + self.b > 0)"
OUTPUT = "(X @ self.w + self.b > 0).astype(int)"


def edited(old, new):
    assert old in MODEL
    return check_source("class", MODEL.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("self.w", "self.coef_"),
        (OUTPUT, "[int(x @ self.w + self.b > 0) for x in X]"),
        (ERROR, "(2 * label - 1) * ((2 * label - 1) * (self.w @ x + self.b) <= 0)"),
    ],
)
def test_a_class_may_be_written_in_other_ways(old, new):
    assert edited(old, new).passed


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("        return self\n", "", "no-self"),
        ("> 0", ">= 0", "fires-at-zero"),
        ("> 0).astype", ">= 0).astype", "fires-at-zero"),
        (ERROR, ERROR.replace(">", ">="), "fires-at-zero"),
        (OUTPUT, "X @ self.w + self.b", "no-step"),
        ("range(self.epochs)", "range(10)", "ten-epochs"),
        (START, f"if not hasattr(self, 'w'): {START}", "no-restart"),
        (START, "self.w, self.b = np.zeros(X.shape[1]), getattr(self, 'b', 0)", "no-restart"),
        (START, "self.w, self.b = getattr(self, 'w', np.zeros(X.shape[1])), 0", "no-restart"),
        ("self.w", "MyPerceptron.w", "shared-weights"),
        ("self.b", "MyPerceptron.b", "shared-weights"),
        (START, f"{START}; __import__('perceptron_core').train(X, y)", "borrowed"),
        ("for epoch in range(self.epochs)", "while True", "endless"),
        ("self.b += error", "pass", ""),
        ("self.b += error", "self.b -= error", ""),
        ("range(self.epochs)", "range(self.epochs + 1)", ""),
        ("np.zeros", "np.ones", ""),
        (OUTPUT, "(X @ self.w > 0).astype(int)", ""),
    ],
)
def test_a_wrong_class_is_refused_for_its_own_mistake(old, new, mistake):
    verdict = edited(old, new)
    assert (verdict.passed, verdict.mistake) == (False, mistake)


@pytest.mark.parametrize(
    ("returned", "passed", "words"),
    [
        ("[[1], [1]], [1, 0]", True, "2 updates"),
        ("[[5, 5], [0.1, -2], [0.1, -2]], [0, 1, 0]", True, "2 updates"),
        ("[[0], [0]], [True, False]", True, "2 updates"),
        # The first example is already right, so only the second makes an update.
        ("[[1], [1]], [0, 1]", False, "w = [1] and b = 1"),
        ("[[1], [2]], [1, 0]", False, "w = [-1] and b = 0"),
        ("[[0]], [1]", False, "w = [0] and b = 1"),
        ("[[1], [2]], [0, 0]", False, "no mistakes"),
        ("[[1]] * 4, [1, 0, 1, 0]", False, "at most 3"),
        ("[[1], [1]], [1, -1]", False, "not a valid training set"),
        ("[[1], [1]], [1]", False, "not a valid training set"),
        ("None", False, "Return two things"),
    ],
)
def test_a_counter_example_must_make_updates_that_cancel(returned, passed, words):
    verdict = check_source("same-weights", f"def counter_example():\n    return {returned}")
    assert verdict.passed == passed and words in verdict.message


@pytest.mark.parametrize("tiny", [np.cos(np.pi / 2), 1e-300, 5e-324])
def test_a_coordinate_may_be_zero_but_for_rounding(tiny):
    # AND, turned by 45 degrees. The rule is slow on it once it is far from the origin.
    X, y = np.array([[0, 0], [-1, 1], [1, 1], [tiny, 2]]), [0, 0, 0, 1]
    assert check("many-mistakes", lambda: (X, y)).mistake == "too-few"
    assert check("many-mistakes", lambda: (X + np.array([0, 20]), y))


@pytest.mark.parametrize("gap", [1e-17, 1e-200, 5e-324])
def test_points_that_almost_touch_get_a_verdict(gap):
    # By hand: the last three are mistakes in the first epoch, and the first is one in the second.
    verdict = check("many-mistakes", lambda: ([[0, 0], [gap, 0], [0, 9], [9, 9]], [0, 1, 0, 1]))
    assert "makes 4 mistakes" in verdict.message
