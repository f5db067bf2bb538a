"""What Step through is given after a failed Check."""

import json

import numpy as np
import pytest
from checker.fits import BIAS_COLUMN, STYLED_WRONG, fit
from checker.stock import ENDLESS

from perceptron_course.browser import answer


def checked(exercise, code):
    text = answer(json.dumps({"exercise": exercise, "code": code}), lambda output: None)
    return json.loads(text, parse_constant=lambda name: pytest.fail(f"JavaScript refuses {name}"))


def steps_of(exercise, code):
    return checked(exercise, code)["replay"]["steps"]


def test_each_step_is_a_line_that_has_run_with_the_variables_before_and_after():
    code = """def twice(n):
    return 2 * n
def examples():
    a = 1
    a = twice(a)
    return np.array([a]), [a > 0]
"""
    assert [tuple(step.values())[:4] for step in steps_of("outlier", code)] == [
        (3, "examples starts", {}, {}),
        (4, "", {}, {"a": "1"}),
        (1, "twice starts", {}, {"n": "1"}),
        (2, "twice returns 2", {"n": "1"}, {"n": "1"}),
        (5, "", {"a": "1"}, {"a": "2"}),
        (6, "examples returns ([2], [True])", {"a": "2"}, {"a": "2"}),
    ]


@pytest.mark.parametrize(("mistake", "source"), STYLED_WRONG[::3], ids=lambda text: text[:20])
def test_the_replay_has_the_case_and_the_weights_that_the_verdict_shows(mistake, source):
    reply = checked("and", source)
    verdict, steps = reply["verdict"], reply["replay"]["steps"]
    shown = verdict["evidence"].splitlines()[:3]
    for name, value in (line.split(" = ") for line in shown):
        given = next(step["now"][name] for step in steps if step["outcome"] == "fit starts")
        assert "..." in given or np.allclose(json.loads(given), json.loads(value))
    assert reply["charts"] == []
    if departure := verdict["departure"]:
        assert steps[-1]["outcome"].startswith("fit returns")
        assert departure["path"][-1] == [*departure["expected"][0], departure["expected"][1]]
    if reply["replay"]["path"]:
        assert steps[-1]["weights"] == [*departure["got"][0], departure["got"][1]]


def test_the_rules_path_has_the_students_rate():
    assert checked("and", fit("w += r * e * x", rate=0.5))["replay"]["path"] == [
        [0, 0, 0],
        [0, 0.5, 0.5],
    ]


@pytest.mark.parametrize(
    "source", [BIAS_COLUMN.replace("theta +=", "theta -="), fit(end="w, -b")], ids=["theta", "-b"]
)
def test_there_is_no_path_unless_plain_variables_hold_what_is_returned(source):
    reply = checked("and", source)
    assert reply["verdict"]["departure"] and reply["replay"]["steps"]
    assert reply["replay"]["path"] is None


@pytest.mark.parametrize("trial", ["", "examples()"], ids=["in the check", "in the script"])
def test_an_error_ends_the_replay_on_its_line_and_a_caught_one_does_not(trial):
    code = f"""def safe():
    try: 1 / 0
    except ZeroDivisionError: pass
def examples():
    safe()
    with np.errstate(): [][0]
{trial}"""
    told = [(step["line"], step["outcome"]) for step in steps_of("outlier", code)]
    error = "stops with IndexError: list index out of range"
    assert (3, "safe returns None") in told and (6, error) in told
    assert told[-1] == (7 if trial else 6, error)


@pytest.mark.parametrize("code", [ENDLESS, "n = 0\nwhile True:\n    n += 1"])
def test_an_endless_run_is_cut(code):
    replay = checked("and", code)["replay"]
    assert replay["cut"] and 0 < len(replay["steps"]) <= 1000


def test_values_are_short_and_weights_that_are_not_finite_are_left_out():
    steps = steps_of("and", fit("w = w + np.nan; big = np.ones(10**6), [0] * 10**6"))
    assert steps[-1]["now"]["w"] == "[nan, nan]" and len(steps[-1]["now"]["big"]) < 200


def test_a_pass_or_a_syntax_error_has_no_steps():
    assert checked("and", fit())["replay"] is None
    assert steps_of("and", "def fit(:") == []


MODEL = """class MyPerceptron:
    def __init__(self, epochs): self.epochs = epochs
    def fit(self, X, y):
        self.w, self.b = np.zeros(X.shape[1]), 0.0
        for x, t in list(zip(X, 2 * y - 1)) * self.epochs:
            if t * (self.w @ x + self.b) <= 0:
                self.w, self.b = self.w + t * x / 4, self.b + t / 4
        return self
    def predict(self, X): return X @ self.w + self.b > 0
"""


def test_a_class_is_compared_with_the_rule_at_its_own_rate_and_tie_rule():
    replay = checked("class", MODEL.replace("self.b > 0", "self.b < 0"))["replay"]
    assert replay["path"][-1] == replay["steps"][-1]["weights"]
    assert abs(replay["path"][1][-1]) == 0.25 and "self.w" in replay["steps"][-1]["now"]


def test_a_class_that_does_not_restart_is_replayed_through_both_trainings():
    steps = steps_of("class", MODEL.replace("), 0.0", "), getattr(self, 'b', 0.0)"))
    assert [step["outcome"] for step in steps].count("fit starts") == 2
