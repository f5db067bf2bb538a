"""The same work gets the same verdict from Check, marking, the terminal and a notebook."""

import json
import re

import pytest
from checker.routes import ROUTES, without_line_numbers

from perceptron_course.browser import answer
from perceptron_course.checker import SECONDS
from support import ROOT

pytestmark = pytest.mark.filterwarnings("ignore:To exit")

FIT = """import numpy as np
def fires(w, b, x):
    return int(w @ x + b > 0)
def fit(X, y, epochs=10, alpha=1.0):
    w, b = np.zeros(X.shape[1]), 0.0
    for epoch in range(epochs):
        for x, label in zip(X, y):
            error = label - fires(w, b, x)
            w, b = w + alpha * error * x, b + alpha * error
    return w, b
X, y = np.eye(2), np.array([1, 0])
"""
ENDLESS = "def fit(X, y, epochs=10):\n    while True: pass\n"
ACCURACY = """import numpy as np
def accuracy(X, y, w, b):
    return np.mean((X @ w + b > 0) == y)
"""
TRIAL = "print(*fit(np.eye(2), np.array([1, 0]), alpha=0.5))\n"
LINE = "def boundary_x2(w, b, x1):\n    return -(w[0] * x1 + b) / w[1]\n"
LOG = """def accuracy_log(X, y, epochs=100, every=20):
    w, b, log = 0.0 * X[0], 0.0, []
    for epoch in range(1, epochs + 1):
        for x, label in zip(X, y):
            error = label - fires(w, b, x)
            w, b = w + error * x, b + error
        log.append(accuracy(X, y, w, b))
    return log[every - 1 :: every]
"""
PLOT = """from perceptron_core import Perceptron, gate, plots
plots.boundary(Perceptron(*fit(*gate("AND"))), *gate("AND")).panels
"""
# The last answer of each is judged, and its verdict must match the pattern.
WORK = {
    "an option of their own fit": ({"and": FIT, "or": ACCURACY + TRIAL}, r"^Passed[^\n]*$"),
    "a wrong fit": ({"and": "def fit(): pass", "or": ACCURACY + TRIAL}, "^Passed.*in its place"),
    "a plot": ({"and": FIT, "boundary": LINE + PLOT}, "^Passed"),
    "two earlier answers": ({"and": FIT, "or": ACCURACY, "xor": LOG}, r"^Passed(?!.*place)"),
    "another's import": ({"and": FIT, "boundary": LINE + "np.eye(2)"}, "^Not.*import numpy as np"),
    "another's variable": ({"and": FIT, "boundary": LINE + "X"}, "^Not.*'X' is not defined"),
    "a library": ({"boundary": "import scipy\n" + LINE}, "^Not.*can import only NumPy"),
    "a magic": ({"boundary": "%precision\n" + LINE}, "^Not.*a command for Jupyter"),
    "a normal exit": ({"boundary": LINE + "import sys\nsys.exit(0)"}, "^Passed"),
    "a failing exit": ({"boundary": LINE + "import sys\nsys.exit(3)"}, "^Not.*SystemExit: 3"),
    "a check of its own": (
        {"boundary": LINE + "from perceptron_course import check\ncheck('boundary', boundary_x2)"},
        "^Passed",
    ),
    "a random number": (
        {"boundary": "import random\nr = random.random()\nboundary_x2 = lambda w, b, x1: r"},
        "^Not.*got 0.8",
    ),
}


@pytest.mark.parametrize(("answers", "pattern"), WORK.values(), ids=WORK)
def test_every_route_has_the_same_surroundings(answers, pattern):
    *_, exercise = answers
    verdicts = {route.__name__: without_line_numbers(route(exercise, answers)) for route in ROUTES}
    assert len(set(verdicts.values())) == 1, verdicts
    assert re.search(pattern, verdicts["marking"], re.DOTALL), verdicts["marking"]


@pytest.mark.parametrize("route", ROUTES[:3])
def test_an_endless_fit_gets_a_verdict_and_spares_later_answers(route):
    """A notebook would hang in the student's own cell, before any check."""
    assert "Check that every loop ends" in route("and", {"and": ENDLESS + "fit(0, 0)"})
    assert route("or", {"and": ENDLESS, "or": ACCURACY + TRIAL}).startswith("Passed")


@pytest.mark.parametrize("route", ROUTES[:3])
def test_an_answer_gets_nothing_from_later_exercises_or_its_own_function_from_earlier_ones(route):
    assert "Define a function named fit" in route("debug", {"and": FIT, "debug": "fit = None"})
    assert "'fit' is not defined" in route("debug", {"and": FIT, "debug": "fit"})
    assert "'accuracy' is not defined" in route("and", {"or": ACCURACY, "and": FIT + "accuracy"})


def run(exercise, answers):
    job, sent = {"exercise": exercise, "run": True, "code": answers[exercise]}, []
    reply = json.loads(answer(json.dumps(job | {"answers": answers}), sent.append))
    return "".join(sent), reply["error"]


@pytest.mark.parametrize(("answers", "pattern"), WORK.values(), ids=WORK)
def test_run_stops_with_an_error_exactly_when_check_does(answers, pattern):
    *_, exercise = answers
    verdict, (_, error) = ROUTES[0](exercise, answers), run(exercise, answers)
    assert bool(error) == ("stopped with an error" in verdict) and error in verdict


def test_run_prints_only_its_own_output_and_says_when_a_function_stood_in():
    own = FIT.replace("alpha * error", "4 * alpha * error") + "print('not shown')"
    assert run("or", {"and": own, "or": ACCURACY + TRIAL}) == ("[ 2. -2.] 0.0\n", "")
    output, _ = run("or", {"and": ENDLESS + "fit(0, 0)", "or": ACCURACY + TRIAL})
    assert output.startswith("[ 0.5 -0.5] 0.0\nYour own fit does not pass yet")


def test_the_pages_have_the_terminals_time_limit():
    script = (ROOT / "docs/assets/shared/python/limit.js").read_text("utf-8")
    assert f"SECONDS_TO_CHECK = {SECONDS};" in script
