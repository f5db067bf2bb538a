"""The same work gets the same verdict from Check, marking, the terminal and a notebook."""

import json
import re

import pytest
from checker.routes import ROUTES, without_line_numbers
from checker.stock import ACCURACY, ENDLESS, FIT, SAMPLE, TRIAL, WORK

from perceptron_course.browser import answer
from perceptron_course.checker.judging import SECONDS
from support import ROOT

pytestmark = pytest.mark.filterwarnings("ignore:To exit")


@pytest.mark.parametrize(("exercise", "source"), SAMPLE, ids=[name for name, _ in SAMPLE])
def test_every_route_gives_the_same_verdict(exercise, source):
    verdicts = [without_line_numbers(route(exercise, {exercise: source})) for route in ROUTES]
    assert verdicts == [verdicts[0]] * len(ROUTES)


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


@pytest.mark.parametrize("route", ROUTES)
def test_a_breakpoint_gets_a_sentence_and_no_message_names_a_button(route):
    paused = FIT.replace("    return w, b", "    breakpoint()\n    return w, b")
    verdict = route("and", {"and": paused})
    assert verdict.endswith("breakpoint() cannot pause code here. Use print() to see a value.")
    assert "bdb" not in verdict.lower()
    assert "Step through" not in verdict + route("and", {"and": FIT.replace("w + alpha", "alpha")})


def test_run_gives_a_breakpoint_the_same_sentence():
    assert "cannot pause code here" in run("and", {"and": "breakpoint()"})[1]


def test_the_signed_rules_weights_are_read_from_the_starters_v():
    code = "def fit(X, y, epochs):\n    v = np.array([1, 2, 3]) * epochs\n    return v[:-1], v[-1]"
    job = {"exercise": "signed-rule", "code": code}
    replay = json.loads(answer(json.dumps(job), print))["replay"]
    assert replay["path"] and replay["steps"][-1]["weights"] == [1, 2, 3]
