"""Exercises whose right result is known for each input."""

import numpy as np
import pytest

from perceptron_course import check_source
from perceptron_course.tasks import TASKS

SIGNED = "(2 * y - 1) * (X @ w + b)"


def verdict_on(exercise, text, earlier=""):
    """`text` is a lambda's, or a function's arguments and body."""
    name = TASKS[exercise].function
    source = f"def {name}{text}" if text.startswith("(") else f"{name} = lambda {text}"
    return check_source(exercise, f"import numpy as np\n{source}", {"and": earlier})


@pytest.mark.parametrize(
    ("exercise", "text"),
    [
        ("or", "X, y, w, b: sum((p*w[0] + q*w[1] > -b) == t for (p, q), t in zip(X, y)) / len(y)"),
        ("or", "X, y, w, b: 1 - np.abs(y - np.heaviside(X @ w + b, 0)).mean(dtype='f4')"),
        ("boundary", "w, b, x: -w[0] / w[1] * x - b / w[1]"),
        ("boundary", "w, b, x: np.linalg.solve([[w[1]]], [-b - w[0] * x])"),
        (
            "margin",
            f"(X, y, w, b): n = np.hypot.reduce([*w, b]); w /= n; b /= n; return min({SIGNED})",
        ),
        (
            "margin",
            f"X, y, w, b: min(min(({SIGNED})[y == k]) for k in (0, 1)) / (w@w + b*b) ** 0.5",
        ),
        ("scaling", "A, B: [((P - A.mean(0)) / A.std(0, ddof=1)).tolist() for P in (A, B)]"),
        ("scaling", "A, B: [(P - A.mean(0)) / (A.std(0) + 1e-8) for P in (A, B)]"),
        ("scaling", "(A, B): m, s = A.mean(0), A.std(0); A -= m; B -= m; return A / s, B / s"),
        ("baseline", "a, b: list(b).count(np.bincount(a).argmax()) / len(b)"),
        ("baseline", "a, b: np.mean(b == (a.mean() >= 0.5))"),
        ("recall", "y, p: sum(1 for a, b in zip(y, p) if a == b == 0) / list(y).count(0)"),
        ("lift", "X: X.prod(axis=1)"),
        ("lift", "X: np.c_[X, X[:, 0] / X[:, 1]]"),
        ("lift", "X: [[(p > 0) != (q > 0)] for p, q in X]"),
        ("lift", "X: np.c_[abs(X), abs(X.sum(axis=1))]"),
        ("lift", "X: np.c_[X**2, X.sum(axis=1) ** 2 / 3, np.ones(len(X))]"),
        ("lift", "X: np.sin(2 * np.arctan2(*X.T))"),
        ("forward", "X, W, b, v, c: [v @ (W @ x + b > 0) + c > 0 for x in X]"),
    ],
)
def test_a_right_answer_passes_in_any_style(exercise, text):
    verdict = verdict_on(exercise, text)
    assert verdict.passed, verdict


@pytest.mark.parametrize(
    ("exercise", "mistake", "text"),
    [
        ("lift", "not-separable", "X: X.prod(axis=1).round(4)"),
        (
            "logistic-loss",
            "overflow",
            f"X, y, w, b: np.mean(np.log1p(np.exp({SIGNED})) - {SIGNED})",
        ),
        (
            "scaling",
            "integer-array",
            "(A, B): m, s = A.mean(0), A.std(0); A[:] = (A - m) / s; return A, (B - m) / s",
        ),
        ("or", "", "X, y, w, b: 1.0"),
        ("or", "", "X, y, w, b: str(np.mean((X @ w + b > 0) == y))"),
        ("or", "", "X, y, w, b: np.mean((X @ w + b > 0.01) == y)"),
        ("or", "no-return", "X, y, w, b: print(np.mean((X @ w + b > 0) == y))"),
        ("or", "rounded", "X, y, w, b: round(np.mean((X @ w + b > 0) == y), 2)"),
        ("or", "percent", "X, y, w, b: 100 * np.mean((X @ w + b >= 0) == y)"),
        ("or", "count", "X, y, w, b: sum((X @ w + b > 0) == y)"),
        ("or", "four-rows", "X, y, w, b: sum((X @ w + b > 0) == y) / 4"),
        ("or", "error-rate", "X, y, w, b: np.mean((X @ w + b > 0) != y)"),
        ("or", "no-bias", "X, y, w, b: np.mean((X @ w > 0) == y)"),
        ("or", "fires-at-zero", "X, y, w, b: np.mean((X @ w + b >= 0) == y)"),
        ("or", "swapped", "X, y, w, b: np.mean((X[:, 0] * w[1] + X[:, 1] * w[0] + b > 0) == y)"),
        ("or", "error", "X, y, w, b: exit()"),
        ("or", "endless", "X, y, w, b: sum(1 for _ in iter(int, 1))"),
        ("boundary", "", "w, b, x: 2 - 2 * x"),
        ("boundary", "", "w, b, x: (-b - w[0] * x) // w[1]"),
        ("boundary", "wrong-sign", "w, b, x: (b + w[0] * x) / w[1]"),
        ("boundary", "bias-sign", "w, b, x: -w[0] / w[1] * x + b / w[1]"),
        ("boundary", "slope-sign", "w, b, x: w[0] / w[1] * x - b / w[1]"),
        ("boundary", "swapped", "w, b, x: (-b - w[1] * x) / w[0]"),
        ("boundary", "bias-not-divided", "w, b, x: -b - w[0] * x / w[1]"),
        ("margin", "not-scaled", f"X, y, w, b: min({SIGNED})"),
        ("margin", "length-without-bias", f"X, y, w, b: min({SIGNED}) / np.linalg.norm(w)"),
        ("margin", "squared-length", f"X, y, w, b: min({SIGNED}) / (w @ w + b * b)"),
        ("margin", "unsigned", "X, y, w, b: min(abs(X @ w + b)) / (w @ w + b * b) ** 0.5"),
        ("margin", "zero-one-labels", "X, y, w, b: min(y * (X @ w + b)) / (w @ w + b*b) ** 0.5"),
        ("margin", "class-0-only", f"X, y, w, b: min(({SIGNED})[y == 0]) / (w @ w + b*b) ** 0.5"),
        ("margin", "", f"X, y, w, b: min(1, *{SIGNED} / (w @ w + b * b) ** 0.5)"),
        ("scaling", "own-scale", "*parts: [(P - P.mean(0)) / P.std(0) for P in parts]"),
        ("scaling", "leak", "*p: [(P - np.vstack(p).mean(0)) / np.vstack(p).std(0) for P in p]"),
        ("scaling", "no-axis", "A, B: [(P - A.mean()) / A.std() for P in (A, B)]"),
        ("scaling", "variance", "A, B: [(P - A.mean(0)) / A.var(0) for P in (A, B)]"),
        (
            "scaling",
            "integer-array",
            "A, B: [((P - A.mean(0)) / A.std(0)).astype(P.dtype) for P in (A, B)]",
        ),
        ("scaling", "", "A, B: [(P - np.median(A, 0)) / A.std(0) for P in (A, B)]"),
        ("baseline", "peeks", "a, b: np.bincount(b).max() / len(b)"),
        ("baseline", "always-one", "a, b: np.mean(b == 1)"),
        ("baseline", "training-score", "a, b: np.bincount(a).max() / len(a)"),
        ("baseline", "", "a, b: np.mean(b == (a.mean() > 0.51))"),
        ("baseline", "", "a, b: np.mean(b == (a.sum() >= len(a) // 2))"),
        ("recall", "precision", "y, p: sum((y == 0) & (p == 0)) / sum(p == 0)"),
        ("recall", "other-class", "y, p: sum(y & p) / sum(y)"),
        ("recall", "accuracy", "y, p: np.mean(y == p)"),
        ("recall", "missed", "y, p: p[y == 0].mean()"),
        ("lift", "wrong-shape", "X: np.c_[X, X.prod(axis=1)].T"),
        ("lift", "wrong-shape", "X: np.eye(len(X), 99)"),
        ("lift", "not-separable", "X: np.c_[X, X**2, X**3, X**4]"),
        ("lift", "not-separable", "X: np.c_[np.sin(X), np.exp(X), np.hypot(*X.T)]"),
        ("lift", "not-separable", "X: np.c_[X, abs(X[:, 0] - X[:, 1])]"),
        ("lift", "not-separable", "X: np.c_[X, X.prod(axis=1).round()]"),
        ("forward", "no-hidden-step", "X, W, b, v, c: (X @ W.T + b) @ v + c > 0"),
        ("forward", "no-output-step", "X, W, b, v, c: (X @ W.T + b > 0) @ v + c"),
        ("forward", "fires-at-zero", "X, W, b, v, c: (X @ W.T + b >= 0) @ v + c >= 0"),
        ("forward", "fires-at-zero", "X, W, b, v, c: (X @ W.T + b > 0) @ v + c >= 0"),
        ("forward", "", "X, W, b, v, c: np.maximum(X @ W.T + b, 0) @ v + c > 0"),
    ],
)
def test_a_wrong_answer_fails_and_is_named_only_if_proven(exercise, mistake, text):
    verdict = verdict_on(exercise, text)
    assert (verdict.passed, verdict.mistake) == (False, mistake), verdict


def test_the_evidence_is_the_smallest_input_with_its_arithmetic():
    verdict = verdict_on("or", "X, y, w, b: np.mean((X @ w + b >= 0) == y)")
    assert verdict.evidence.splitlines() == [
        "X = [[1, 0]]",
        "y = [0]",
        "w = [-2, 0]",
        "b = 2",
        "z = [0], so the outputs are [0]: 1 right out of 1.",
        "Expected 1, got 0.",
    ]


def test_the_boundary_picture_draws_the_students_line():
    picture = verdict_on("boundary", "w, b, x: 2 - 2 * x").picture
    (w1, w2), b = picture["weights"], picture["bias"]
    assert (-w1 / w2, -b / w2) == (-2, 2) and picture["predicted"] != picture["y"]
    assert verdict_on("boundary", "w, b, x: x**2").picture is None


BACKWARDS = """def fit(X, y, epochs=10):
    w, b = 0.0 * X[0], 0
    for _ in range(epochs):
        for x, label in zip(X[::-1], y[::-1]):
            error = label - (w @ x + b > 0)
            w, b = w + 3 * error * x, b + 3 * error
    return w, b
print("not shown")
"""


@pytest.mark.parametrize(
    ("earlier", "own"),
    [(BACKWARDS, True), ("", False), ("def fit(X, y, epochs): 1 / 0", False), ("fit = (", False)],
)
def test_a_task_uses_the_students_own_fit_only_if_it_is_right(earlier, own, capsys):
    text = """w, b, x: (-b - w[0] * x) / w[1]
print(fit(np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 0, 0, 1]))[1])"""
    verdict = verdict_on("boundary", text, earlier)
    assert verdict.passed
    assert np.append(verdict.picture["weights"], verdict.picture["bias"]).tolist() == (
        [3, 6, -6] if own else [2, 1, -2]
    )
    assert float(capsys.readouterr().out) == (-6 if own else -2)
    assert ("in its place" in verdict.evidence) == (not own)


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("epochs = int(input('How many? '))", "Put the value in your code"),
        ("def fit(X, y, epochs): input()", "Put the value in your code"),
        ("print(“w”)", "Line 1 has a curly quote"),
        ('\nprint("w”)', "Line 2 has a curly quote"),
        ("if True:\n\u00a0\u00a0\u00a0\u00a0pass", "Line 2 has a no-break space"),
        ("b = −1", "a plain minus"),
        ("b =\u200b 1", "an invisible character"),
        ("def fit(X, y, epochs): return np.zeros(2), 0", "import numpy as np"),
        ("import numpy as np\nw = np.array([2, 2])\nw /= 3", "Make it with floats"),
    ],
)
def test_a_common_error_says_what_to_do(source, advice):
    assert advice in check_source("and", source).evidence.splitlines()[-1]


def test_no_advice_is_given_for_a_character_that_did_no_harm():
    assert "curly" not in check_source("and", "print('“w”') print()").evidence


def test_a_traceback_shows_the_input_and_only_the_students_lines():
    evidence = check_source("and", "def fit(X, y, epochs):\n    return X[99]").evidence
    assert evidence.startswith("X = ") and evidence.count("File ") == 1
    assert "line 2" in evidence and "X[99]" in evidence
