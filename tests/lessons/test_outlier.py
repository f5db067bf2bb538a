"""The judge of the counter-example in the lesson on losses."""

import numpy as np
import pytest

from perceptron_course import check


def verdict(result):
    return check("outlier", lambda: result)


def test_it_passes_exactly_the_counter_examples():
    rng, outcomes = np.random.default_rng(0), set()
    for size in rng.integers(1, 7, size=200):
        x, y = rng.choice([-9, -2, -1, 1, 2, 9], size).tolist(), rng.integers(2, size=size).tolist()
        # The first neuron predicts 1 for a positive input. The second always disagrees with it.
        wrong = [abs(value) for value, label in zip(x, y, strict=True) if (value > 0) != label]
        fewer = 2 * len(wrong) < size
        higher = 2 * (len(wrong) + sum(wrong)) > size + sum(map(abs, x))
        expected = "not-fewer-mistakes" if not fewer else "" if higher else "not-higher-loss"
        found = verdict((x, y))
        assert (found.passed, found.mistake) == (not expected, expected), (x, y)
        outcomes.add(expected)
    assert len(outcomes) == 3


def test_equal_losses_are_not_told_apart_by_rounding():
    # Both losses add up to 0.8 + 0.9 + 1.3 = 1.2 + 1.1 + 0.7 = 3.
    assert verdict(([0.2, 0.1, -0.3], [1, 1, 1])).mistake == "not-higher-loss"


def test_a_column_of_inputs_and_true_or_false_labels_will_do():
    assert verdict((np.array([[1], [-1], [10]]), [True, False, False]))


@pytest.mark.parametrize(
    "result",
    [
        None,
        [1, -1, 10],
        ([], []),
        ([1, -1, 10], [1, 0]),
        ([1, -1, 10], [1, -1, -1]),
        ([1, -1, 10, 0], [1, 0, 0, 1]),
        ([1, -1, np.inf], [1, 0, 0]),
        (["1", "-1", "10"], [1, 0, 0]),
        ([1, -1, 10] * 7, [1, 0, 0] * 7),
    ],
)
def test_what_the_statement_rules_out_is_refused(result):
    assert verdict(result).mistake == "wrong-shape"
