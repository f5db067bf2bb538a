"""Exercises whose right result is known for each input."""

import json
import re

import numpy as np
import pytest
from checker.results import PASS, RESULTS, written

from perceptron_course import check_source


def verdict_on(exercise, text, earlier=""):
    return check_source(exercise, written(exercise, text), {"and": earlier})


@pytest.mark.parametrize(
    ("exercise", "mistake", "source"), RESULTS, ids=[f"{e}-{m}" for e, m, _ in RESULTS]
)
def test_any_right_answer_passes_and_a_mistake_is_named_only_if_proven(exercise, mistake, source):
    verdict = check_source(exercise, source)
    assert (verdict.passed, verdict.mistake) == (mistake is PASS, mistake or ""), verdict
    # The input that is shown has no vector of zeros, which would teach nothing.
    inputs = re.findall(r"^[XxWwvaAB] = (.*)", verdict.evidence, re.MULTILINE)
    assert all(np.any(json.loads(array), axis=-1).all() for array in inputs), verdict


def test_the_evidence_is_the_smallest_input_with_its_arithmetic():
    verdict = verdict_on("or", "X, y, w, b: np.mean((X @ w + b >= 0) == y)")
    assert verdict.evidence.splitlines() == [
        "X = [[1, 0]]",
        "y = [0]",
        "w = [-2, 0]",
        "b = 2",
        "z = [0], so the outputs are [0]: 1 correct out of 1.",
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
        ("int(np.ones(2) @ np.ones((2, 1)))", ".item() takes that number out"),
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
