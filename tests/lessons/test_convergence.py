"""A reader may edit any block. What the page then shows must describe the edited run."""

from fractions import Fraction

import numpy as np
import pytest
from edited import Edited

from perceptron_course import check


def test_another_gate_carries_through():
    """From zeros, OR takes 4 mistakes. Its bound is 27."""
    edit = {'X_and, y_and = gate("AND")': 'X_and, y_and = gate("OR")'}
    proof = Edited("convergence", edit | {"seeds = range(10)": "seeds = range(2)"})
    assert (proof.values["(R / gamma) ** 2:.0f"], proof.values["gamma:.3f"]) == ("27", "0.333")
    assert proof.values["run.mistakes"] == "4" and proof.values["len(seeds)"] == "2"


def test_other_points_carry_through_to_weight_space():
    """With C moved to [0, 2], the first example's update already gets every example right."""
    page = Edited("convergence", {"[-1.5, 2]": "[0, 2]"}, until="weight-space")
    assert "updates: 1\nlast weights: [2.5 1. ]" in page.printed


AND = [[0, 0], [0, 1], [1, 0], [1, 1]]


def mistakes_by_hand(X, y, epochs=60):
    v, count = [Fraction(0)] * 3, 0
    for x, label in [*zip(X, y, strict=True)] * epochs:
        row = [*(Fraction(str(number)) for number in x), 1]
        error = label - (sum(p * q for p, q in zip(v, row, strict=True)) > 0)
        v, count = [p + error * q for p, q in zip(v, row, strict=True)], count + abs(error)
    return count


@pytest.mark.parametrize(
    ("shift", "y", "mistakes"), [([-4, 0], [0, 0, 1, 0], 50), ([3, 1], [1, 1, 0, 1], 51)]
)
def test_four_points_must_take_more_than_fifty_mistakes(shift, y, mistakes):
    X = np.add(AND, shift).tolist()
    assert mistakes_by_hand(X, y) == mistakes
    verdict = check("many-mistakes", lambda: (X, y))
    assert verdict.passed == (mistakes > 50) and f"makes {mistakes} mistakes" in verdict.message


@pytest.mark.parametrize(
    ("result", "said"),
    [
        ((AND, [0, 0, 0, 1]), "makes 10 mistakes"),
        ((AND, [0, 1, 1, 0]), "No line separates"),
        (([[10, 0], [10, 0], [11, 0], [11, 0]], [0, 0, 1, 1]), "different"),
        (([[10], [11], [12], [13]], [0, 0, 1, 1]), "two numbers each"),
        (([[0, 0], [0, 1], [1, 0], [1]], [0, 0, 0, 1]), "two numbers each"),
        ((AND, [-1, -1, -1, 1]), "0 or 1"),
        (([*AND[:3], [np.nan, 1]], [0, 0, 0, 1]), "Every coordinate"),
        (([*AND[:3], [1e308, 1]], [0, 0, 0, 1]), "Every coordinate"),
        (AND, "return X, y"),
        (None, "return X, y"),
    ],
)
def test_other_answers_are_told_what_is_wrong(result, said):
    verdict = check("many-mistakes", lambda: result)
    assert not verdict.passed and said in verdict.message
