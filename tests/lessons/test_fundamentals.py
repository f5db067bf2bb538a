"""A reader may edit any block. What the page then shows must describe the edited run."""

import numpy as np
import pytest
from edited import Edited, by_hand
from pages import html, read

from perceptron_core import simulated_market
from support import ROOT


@pytest.mark.parametrize(("seed", "last_quarter"), [(1, 15), (2, 15), (11, 10)])
def test_another_market_tells_the_same_story(seed, last_quarter):
    edits = {
        "market(seed=0)": f"market(seed={seed})",
        "market.quarter <= 15": f"market.quarter <= {last_quarter}",
    }
    page = Edited("fundamentals", edits, until="market-weights")

    X, y, *_ = simulated_market(seed=seed)
    past = 50 * last_quarter
    scaled = (X - X[:past].mean(axis=0)) / X[:past].std(axis=0)
    # The lesson's neuron fires at zero, which is the other rule with the classes swapped.
    last, mean = by_hand(scaled[:past], 1 - y[:past], [np.arange(past)] * 20)
    score = np.mean((scaled[past:] @ last[:-1] + last[-1] <= 0) == y[past:])
    assert page.values["score:.1%"] == f"{score:.1%}"
    assert page.values["future.sum()"] == str(1000 - past)
    assert page.names["found"] == pytest.approx(-mean[:-1] / np.linalg.norm(mean[:-1]))
    pe, momentum, volume, debt, surprise = page.names["found"]
    assert min(-pe, momentum, -debt, surprise) > abs(volume)


def test_another_gate_carries_through_and_leaves_the_questions_alone():
    """From zeros, OR takes 5 mistakes when a tie fires and 4 when it does not. Its bound is 27."""
    edit = {'X_and, y_and = gate("AND")': 'X_and, y_and = gate("OR")'}

    lecture = Edited("fundamentals", edit)
    assert len(lecture.results["trace"].rows) == 5 and lecture.values["limit"] == "27"
    assert [row[1] for row in lecture.results["rates"].rows] == [5, 5, 5, 5]

    lab = Edited("learning-from-mistakes", edit)
    assert lab.values["run.mistakes"] == "4" and len(lab.results["epochs"].rows) == 4
    assert lab.values["expected.weights"] == "[2, 1]"  # The exercise is still about AND.


def test_a_gate_that_is_not_separable_has_no_finite_bound():
    edit = {'X_and, y_and = gate("AND")': 'X_and, y_and = gate("XOR")'}
    assert Edited("fundamentals", edit).values["limit"] == "infinite"
    assert Edited("learning-from-mistakes", edit).values["run.mistakes"] == "397"


@pytest.mark.parametrize(("rates", "ends"), [("[1]", ("1", "1")), ("[10, 0.5]", ("0.5", "10"))])
def test_the_text_quotes_whichever_rates_are_listed(rates, ends):
    page = Edited("fundamentals", {"rates = [0.01, 0.1, 1, 100]": f"rates = {rates}"})
    assert (page.values["rates[smallest]"], page.values["rates[largest]"]) == ends


def test_the_rates_follow_the_tie_rule_of_the_run():
    edit = {"train(X_and, y_and, fire_at_zero=True)": "train(X_and, y_and)"}
    rates = Edited("fundamentals", edit, until="rates").results["rates"]
    assert [row[1] for row in rates.rows] == [10, 10, 10, 10]
    assert [row[2] for row in rates.rows[:3]] == [169, 19, 6]


def test_worked_answers_follow_their_questions():
    edits = {
        "Perceptron([2, -1], -1, fire_at_zero=True), np.array([1, 0])": (
            "Perceptron([3, -2], 1, fire_at_zero=True), np.array([1, 4])"
        ),
        "= 1, 0, 0.1": "= 1, 0, 0.5",
    }
    page = Edited("fundamentals", edits)
    (net_input, slips), (output, _) = page.results["output"].values()
    assert (net_input, output) == (-4, 0) and list(slips) == [3 - 8, 3 - 8 - 1, 3 - 2 + 1]
    assert page.values['"at least" if asked.predict(asked_x) else "below"'] == "below"
    assert (page.values["slope"], page.values["intercept:+g"]) == ("1.5", "+0.5")
    assert (page.values["new_w"], page.values["told_step"]) == ("[2, 1.5]", "0.5")


def test_a_vertical_boundary_is_not_given_a_slope():
    edit = {"Perceptron([1, 2], -1.5": "Perceptron([2, 0], 3"}
    page = Edited("fundamentals", edit, until="projection")
    assert page.values["describe_boundary(tilted)"] == "the vertical line x₁ = −1.5"


@pytest.mark.parametrize("solutions", [True, False])
def test_only_solutions_give_away_the_labs_training_loop(solutions):
    source = (ROOT / "docs/lessons/learning-from-mistakes.md").read_text("utf-8")
    lab = read(source.split("\n# ", 1)[1], solutions=solutions)
    shown = [step for step in lab.steps if step.kind in ("shown", "exercise", "listing")]
    assert any("error = label - " in step.code for step in shown) == solutions
    assert any(step.kind == "listing" for step in shown) == solutions
    assert ("worked solution" in html(lab).text.lower()) == solutions
