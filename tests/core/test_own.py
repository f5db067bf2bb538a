"""Choosing a table's columns, splitting the examples, and checking the score."""

import numpy as np
import pandas as pd
import pytest

from perceptron_core import Perceptron, averaged, plots, train
from perceptron_core.own import TableError, choose, leaks, read_table, split


@pytest.mark.parametrize(
    ("cells", "choice", "labels"),
    [
        (["90", "", "120", "100"], {"above": 100}, [0, None, 1, 0]),
        (["None", "Mild", "None"], {"positive": "Mild"}, [0, 1, 0]),
        (["None", "Mild", "Bad"], {"positive": "None"}, [1, 0, 0]),
        (["0", "1", "1.0"], {"positive": "1"}, [0, 1, 1]),
        (["0", "1", "1.0"], {"positive": 1}, [0, 1, 1]),
        (["TRUE", "", "false", "True"], {"positive": True}, [1, None, 0, 1]),
        (["male", "NA", "female", "Male"], {"positive": "male"}, [1, None, 0, 1]),
        (["+", "-", "NA", "-"], {"positive": "+"}, [1, 0, None, 0]),
        (["EU", "NA", "EU"], {"positive": "EU"}, [1, 0, 1]),
        (["EU", "NA", "AS"], {"positive": "EU", "negative": ["NA", "AS"]}, [1, 0, 0]),
        (["a", "b", "c"], {"positive": "a", "negative": "c"}, [1, None, 0]),
        (["AA", "Aa", "aa"], {"positive": "Aa"}, [0, 1, 0]),
    ],
)
def test_labels(cells, choice, labels):
    table = {"x": range(len(cells)), "answer": cells}
    data = choose(table, "x", label="answer", **choice)
    kept = {row: label for row, label in enumerate(labels) if label is not None}
    assert dict(zip(data.X[:, 0], data.y, strict=True)) == kept
    assert f"{len(kept)} rows kept, {labels.count(None)} dropped." in str(data)


def test_a_dataframe_with_gaps():
    answers = pd.array([True, None, False, True], dtype="boolean")
    data = choose(
        pd.DataFrame({"x": [0.5, 1, 2, np.nan], "y": answers}), "x", label="y", positive=1
    )
    assert (data.X.tolist(), data.y.tolist()) == ([[0.5], [2]], [1, 0])


def test_scaling_comes_from_the_training_rows_and_a_constant_gets_no_weight():
    table = {"x": [1, 3] * 7 + [10] * 6, "same": [0.1] * 20, "y": [0, 1] * 10}
    rows = split(choose(table, ["x", "same"], label="y", positive=1), seed=None)
    assert rows.training[0].tolist() == [[-1, 0], [1, 0]] * 7
    assert rows.test[0].tolist() == [[8, 0]] * 6
    assert rows.scale([4, 7]).tolist() == [2, 0]
    assert rows.scaling().rows[0] == ["x", 1, 3, 2, 1]
    assert averaged(train(*rows.training)).weights[1] == 0
    assert "'same' is the same in every training example" in str(rows)


def test_the_baseline_comes_from_the_training_rows():
    table = {"x": [0, 0, 0, 1, 1, 1, 1, 0, 0, 1], "y": [0, 0, 1, 1, 1, 1, 1, 0, 0, 1]}
    rows = split(choose(table, "x", label="y", positive=1), seed=None)
    assert rows.accuracies({"sign": Perceptron([1], 0)}).rows == [
        ["baseline", "71.4%", "33.3%"],
        ["sign", "85.7%", "100.0%"],
    ]


@pytest.mark.parametrize("seed", range(5))
def test_a_class_too_rare_to_split(seed):
    data = choose({"x": range(20), "y": ["rare"] + ["usual"] * 19}, "x", label="y", positive="rare")
    with pytest.raises(ValueError, match=r"'rare' has 1 of the 20 examples.* too few to split"):
        split(data, seed=seed)


@pytest.mark.parametrize("weights", [[-2], [1, -2], [0.5, -3, 1, 2], [0, 1, 0]])
def test_the_drawn_boundary_gives_each_row_the_models_net_input(weights, monkeypatch):
    rng, names = np.random.default_rng(0), list("abcd")[: len(weights)]
    table = {name: rng.normal(size=40) for name in names} | {"y": [0, 1] * 20}
    rows, model = split(choose(table, names, label="y", positive=1)), Perceptron(weights, 0.4)
    monkeypatch.setattr(plots, "boundary", lambda flat, X, y, **names: flat.net_input(X))
    assert rows.boundary(model) == pytest.approx(rows.test[0] @ weights + 0.4)


def test_categories_become_columns_that_say_what_1_means():
    table = {
        "sex": ["male", "female", "Male", "NA", "female", "male"],
        "port": ["S", "C", "Q", "S", "S", "C"],
        "kids": ["0", "3+", "0", "0", "3+", "0"],
        "y": [0, 1, 0, 1, 1, 0],
    }
    data = choose(table, ["sex", "port", "kids"], label="y", positive=1)
    assert dict(zip(data.features, data.X.T.tolist(), strict=True)) == {
        "sex = male": [1, 0, 1, 0, 1],
        "port = C": [0, 1, 0, 0, 1],
        "port = Q": [0, 0, 1, 0, 0],
        "port = S": [1, 0, 0, 1, 0],
        "kids = 3+": [0, 1, 0, 1, 0],
    }


@pytest.mark.parametrize("cells", [list("abcdefgh"), ["1", "2", "1", "2", "1", "2", "1", "2x"]])
def test_free_text_and_a_typing_error_are_not_categories(cells):
    with pytest.raises(TableError, match="which is not a number"):
        choose({"x": cells, "y": [0, 1] * 4}, "x", label="y", positive=1)


@pytest.mark.parametrize("seed", range(10))
def test_a_small_table_gets_both_classes_in_both_sets(seed):
    data = choose({"x": range(8), "y": [0] * 6 + [1] * 2}, "x", label="y", positive=1)
    rows = split(data, seed=seed)
    assert (rows.training[1].sum(), rows.test[1].sum()) == (1, 1)


@pytest.mark.parametrize("features", [["x", "dead"], ["dead"]])
def test_a_copy_of_the_label_is_pointed_out(features):
    table = {"x": np.arange(20) / 7, "dead": ["yes", "no"] * 10, "y": [0, 1] * 10}
    data = choose(table, features, label="y", positive=1)
    checks = split(data).checks(Perceptron([-1] * len(features), 0))
    assert "Warning: 'dead' alone gives a test accuracy of 100.0%" in checks


def test_the_single_feature_check_sees_both_classes_of_a_long_table():
    y = np.arange(10_000) % 2
    table = {"noise": np.arange(10_000) % 7, "leak": y * 2.5, "y": y}
    rows = split(choose(table, ["noise", "leak"], label="y", positive=1), seed=None)
    assert "'leak' alone gives a test accuracy of 100.0%" in rows.checks(Perceptron([1, 0], 0))


def test_the_best_threshold_is_that_of_a_search():
    rng = np.random.default_rng(0)
    for _ in range(50):
        x, y = rng.permutation([0, 5, *rng.integers(0, 6, 10)]), rng.integers(0, 2, 12)
        right, threshold, label = leaks._best_threshold(x, y)
        best = max(sum(((x > cut) == above) == y) for cut in range(5) for above in (0, 1))
        assert right == best == sum(((x > threshold) == label) == y)


def test_repeated_examples_are_counted_and_the_others_scored():
    # The last three are the test set. One is a repeat, and x > 0 gets one of the others right.
    table = {"x": [-3, -2, -1, 0, 1, 2, 3, 3, 9, 8], "y": [0, 0, 0, 0, 1, 1, 1, 1, 1, 0]}
    rows = split(choose(table, "x", label="y", positive=1), seed=None)
    assert rows.checks(Perceptron([1], 0)) == (
        "1 of the 3 test examples has the same features as a training example. "
        "On the 2 other examples, the accuracy is 50.0%."
    )


def test_the_spread_is_over_the_next_ten_seeds():
    y = np.arange(40) % 2
    x = np.where(np.arange(40) < 10, 1 - y, y)  # The model below is wrong on the first ten.
    rows = split(choose({"x": x, "y": y}, "x", label="y", positive=1))
    tests = [np.random.default_rng(seed).permutation(40)[28:] for seed in range(1, 11)]
    scores = [np.mean(test >= 10) for test in tests]
    expected = (
        f"between {min(scores):.1%} and {max(scores):.1%}, with a mean of {np.mean(scores):.1%}"
    )
    assert expected in rows.spread(lambda X, y: Perceptron([1], 0))


def test_wrong_arguments_are_named():
    table = {"x": range(10), "y": [0, 1] * 5}
    rows = split(choose(table, "x", label="y", positive=1))
    for call, message in [
        (lambda: read_table(table), "name of a file"),
        (lambda: choose([[1, 0]], "x", label="y", positive=1), "Give a table"),
        (lambda: choose({"x": 1}, "x", label="y", positive=1), "list of values"),
        (lambda: choose(table, [], label="y", positive=1), "at least one feature"),
        (lambda: split(table), "that choose returns"),
        (lambda: rows.accuracies(Perceptron([1], 0)), "by name"),
        (lambda: rows.boundary(train(*rows.training)), "must be a Perceptron"),
        (lambda: rows.spread(train), "must be a Perceptron"),
    ]:
        with pytest.raises(TableError, match=message):
            call()
