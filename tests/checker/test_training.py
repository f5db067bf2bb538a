"""The judges of training functions."""

import json
from itertools import combinations

import numpy as np
import pytest
from checker.fits import (
    BIAS_COLUMN,
    OTHER_STARTS,
    PLAIN_CLASS,
    RANDOM,
    RIGHT_LOGS,
    SIGNED,
    STYLED_RIGHT,
    STYLED_WRONG,
    WRONG_LOGS,
    WRONG_TIE_LOGS,
    fit,
    log,
)

from perceptron_course import check, check_source

NO_WEIGHTS = {"endless", "wrong-shape", "error", "unrepeatable", "integer-weights"}
NO_WEIGHTS |= {"no-return", "sometimes-returns", "another-start"}


def defined(source, name="fit"):
    exec(source, namespace := {})
    return namespace[name]


@pytest.mark.parametrize("name", STYLED_RIGHT)
def test_every_valid_style_passes(name):
    verdict = check_source("and", STYLED_RIGHT[name])
    assert verdict.passed, verdict


@pytest.mark.parametrize("source", [BIAS_COLUMN, PLAIN_CLASS])
def test_other_layouts_and_signatures_pass_for_any_number_of_inputs(source):
    verdict = check_source("three-inputs", source)
    assert verdict.passed, verdict


@pytest.mark.parametrize(
    ("options", "name", "passes"),
    [("lr=1, n_iter=9", "n_iter", True), ("lr=0.1, n=9", "n", True), ("lr=1, n=9", "n", False)],
)
def test_the_epochs_are_found_under_another_name_or_asked_for(options, name, passes):
    source = fit(rate="lr", epochs=f"range({name})").replace("epochs=10", options)
    verdict = check_source("and", source)
    assert (verdict.passed, "Name it epochs" in verdict.message) == (passes, not passes), verdict


def test_two_weights_do_not_serve_any_number_of_inputs():
    assert not check_source("three-inputs", fit())


@pytest.mark.parametrize(
    ("mistake", "source"), STYLED_WRONG, ids=[name for name, _ in STYLED_WRONG]
)
def test_a_wrong_answer_fails_on_a_case_that_can_be_repeated(mistake, source):
    verdict = check("and", defined(source))
    assert (verdict.passed, verdict.mistake) == (False, mistake), verdict
    assert verdict.evidence.startswith("X = ")
    json.dumps(verdict.as_json(), allow_nan=False)
    if (case := verdict.departure) is None:
        assert mistake in NO_WEIGHTS
    elif "random." not in source:
        got = np.append(*defined(source)(case.X.copy(), case.y.copy(), case.epochs))
        assert got.tolist() == np.append(*case.got).tolist() != np.append(*case.expected).tolist()
        assert [*verdict.picture["weights"], verdict.picture["bias"]] == got.tolist()


def test_the_departure_is_small_and_shows_the_rules_steps():
    verdict = check_source("and", fit("w += r * e * x", rate=0.5))
    assert verdict.evidence.splitlines() == [
        "X = [[0, 1]]",
        "y = [1]",
        "epochs = 1",
        "The rule, from zeros at learning rate 0.5:",
        "  epoch 1, x = [0, 1], label 1: z = 0, update to w = [0, 0.5], b = 0.5",
        "Expected w = [0, 0.5], b = 0.5",
        "Got      w = [0, 0.5], b = 0",
    ]
    assert verdict.departure.expected == ([0, 0.5], 0.5)


@pytest.mark.parametrize("exercise", ["and", "debug", "three-inputs"])
def test_the_lab_refuses_a_neuron_that_fires_at_zero(exercise):
    verdict = check_source(exercise, PLAIN_CLASS.replace("> 0)", ">= 0)"))
    assert verdict.mistake == "tie-rule" and "only when z > 0" in verdict.message


@pytest.mark.parametrize(
    ("parts", "mistake"),
    [
        ({"update": SIGNED}, None),
        ({"update": SIGNED, "after": "if min((2 * y - 1) * (X @ w + b)) > 0: break"}, None),
        ({}, "tie-rule"),
        ({"fires": ">="}, "tie-rule"),
        ({"update": SIGNED, "after": "if ((X @ w + b > 0) == y).all(): break"}, "tie-rule"),
        ({"update": SIGNED.replace("<=", "<")}, "never-fires"),
        ({"update": SIGNED.replace("<= 0", "<= 1")}, "margin"),
    ],
    ids=str,
)
def test_the_signed_rule_counts_every_tie_as_a_mistake(parts, mistake):
    verdict = check_source("signed-rule", fit(**parts))
    assert (verdict.passed, verdict.mistake) == (not mistake, mistake or ""), verdict
    assert "z = 0, correct" not in verdict.evidence


@pytest.mark.parametrize("name", ["plain", "signed", "own seed", "shuffled"])
def test_a_pass_shows_the_accuracy_that_the_starter_prints(name, capsys):
    trial = """X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 0, 0, 1])
w, b = fit(X, y)
print(f"accuracy {np.mean((X @ w + b > 0) == y):.0%}", end="")"""
    verdict = check_source("and", STYLED_RIGHT[name] + trial)
    assert verdict.evidence.splitlines()[0].endswith(capsys.readouterr().out)


# Each is a change to the plain function, and any two can be made together.
FAULTS = {
    "tie-rule": ("z > 0", "z >= 0"),
    "threshold": ("int(z ", "int(z - 0.5 "),
    "no-bias": ("; b += r * e", ""),
    "wrong-sign": ("w + r * e", "w - r * e"),
    "extra-epoch": ("range(epochs)", "range(epochs + 1)"),
    "skips-a-row": ("zip(X, y)", "zip(X[1:], y[1:])"),
    "errors-cancel": ("        pass", "        if total == 0: break"),
}


@pytest.mark.parametrize("faults", [*combinations(FAULTS, 1), *combinations(FAULTS, 2)], ids=str)
def test_a_named_cause_is_real_and_fixing_it_changes_the_result_that_is_shown(faults):
    def with_faults(names):
        source = fit()
        for name in names:
            source = source.replace(*FAULTS[name])
        return defined(source)

    verdict = check("and", with_faults(faults))
    assert not verdict and verdict.mistake in (faults if len(faults) == 1 else (*faults, ""))
    if verdict.mistake:
        case, fixed = verdict.departure, with_faults(set(faults) - {verdict.mistake})
        after = np.append(*fixed(case.X, case.y, case.epochs))
        assert after.tolist() != np.append(*case.got).tolist(), verdict


def test_no_cause_is_suggested_for_a_mistake_that_is_not_recognised():
    message = check_source("and", fit("w = w + e; b += e")).message
    assert "bias" not in message and "epoch" not in message


@pytest.mark.parametrize("trial", ["", "fit(np.ones((4, 2)), np.ones(4))"])
@pytest.mark.parametrize("shape", ["X.shape", "len(X)"])
def test_weights_in_the_shape_of_the_data_are_explained(shape, trial):
    source = fit(start=f"w, b = np.zeros({shape}), 0").replace("x[0] * w[0] + x[1] * w[1]", "w @ x")
    assert "one weight for each column of X" in repr(check_source("and", source + trial))


@pytest.mark.parametrize("fires", [">", ">="])
@pytest.mark.parametrize("start", OTHER_STARTS)
def test_another_start_is_refused_whatever_the_tie_rule(start, fires):
    verdict = check_source("and", fit(start=start, fires=fires))
    assert not verdict and "start with w and b at zero" in verdict.message


@pytest.mark.parametrize(
    ("update", "true", "false"),
    [
        ("w, b = np.zeros(2), 0; e = label; RULE", "previous example left", "Indent"),
        ("w, b = np.zeros(2), 0; RULE", "only once, before the loops", "+="),
        ("w = w + e * X; b += e", "one row, not all of X", "np.zeros"),
        ("if e: pass\n            else: RULE", "stayed at zero", "<="),
        ("if z > 0: pass\n            else: RULE", "never learns from", "-1 and +1"),
    ],
)
def test_advice_does_not_blame_code_that_is_right(update, true, false):
    source = fit(update).replace("x[0] * w[0] + x[1] * w[1]", "w @ x")
    said = repr(check_source("and", source + "fit(np.ones((4, 2)), np.ones(4))"))
    assert true in said and false not in said, said


@pytest.mark.parametrize(
    ("end", "said"),
    [("None", "returns nothing"), ("w, b, 0", "Return (w, b)"), ("b, w", "Return (w, b)")],
)
def test_a_wrong_return_is_named_although_the_last_lines_stop_first(end, said):
    trial = "X = np.eye(2)\nw, b = fit(X, np.array([0, 1]))\nprint(X @ w + b)"
    verdict = check_source("and", fit(end=end) + trial)
    assert not verdict and said in verdict.message and "Traceback" in verdict.evidence


def test_an_error_in_the_last_lines_is_not_blamed_on_a_right_function():
    verdict = check_source("and", fit() + "print(typo)")
    assert not verdict and verdict.message == "Your code stopped with an error."


@pytest.mark.parametrize("options", ["", ", max_epochs=max(epochs, 1)"])
def test_the_cores_train_is_no_answer(options):
    source = f"""from perceptron_core import train
def fit(X, y, epochs):
    model = train(X, y{options}).model
    return model.weights, model.bias"""
    assert check_source("and", source).mistake == "borrowed"


def test_a_check_leaves_random_numbers_as_they_were():
    np.random.seed(5)
    check("and", defined(fit(start=RANDOM)))
    assert np.random.rand() == np.random.RandomState(5).rand()
    assert np.random.default_rng().random() != np.random.default_rng().random()


@pytest.mark.parametrize(
    "parts",
    RIGHT_LOGS,
    ids=str,
)
def test_every_valid_log_passes(parts):
    verdict = check_source("xor", log(**parts))
    assert verdict.passed, verdict


@pytest.mark.parametrize(
    "parts",
    WRONG_LOGS,
    ids=str,
)
def test_a_wrong_log_fails(parts):
    verdict = check_source("xor", log(**parts))
    assert not verdict.passed and verdict.mistake not in ("error", "no-function"), verdict
    assert verdict.evidence.startswith("X = ")


@pytest.mark.parametrize("parts", WRONG_TIE_LOGS, ids=str)
def test_a_log_that_trains_or_scores_with_another_tie_rule_is_refused(parts):
    verdict = check_source("xor", log(**parts))
    assert (verdict.passed, verdict.mistake) == (False, "tie-rule"), verdict


def test_a_right_log_passes_at_any_rate():
    for rate in np.random.default_rng(0).uniform(0.001, 2, 4):
        for update in ("RULE", SIGNED, "e = t - np.sign(z); RULE"):
            assert (verdict := check_source("xor", log(update=update, rate=rate))), verdict


@pytest.mark.parametrize("start", ["w, b = np.zeros(2), 0.001", RANDOM])
def test_a_log_from_another_start_is_not_blamed_on_its_tie_rule(start):
    verdict = check_source("xor", log(start=start))
    assert not verdict and "start from zeros" in verdict.message


def test_a_log_in_another_order_is_shown_the_rules_steps():
    verdict = check_source("xor", log(rows="zip(X[::-1], y[::-1])"))
    assert "given order" in verdict.message and "epoch 1, x = " in verdict.evidence


def test_a_wrong_log_is_set_against_the_lessons_tie_rule():
    verdict = check_source("xor", log(score="np.mean((X @ w + b > 0) != y)"))
    assert "label 1: z = 0, correct" not in verdict.evidence and "Expected" in verdict.evidence
