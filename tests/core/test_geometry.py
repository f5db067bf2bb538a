import itertools
import math

import numpy as np
import pytest
from scipy import optimize

from perceptron_core import gate, train
from perceptron_core.geometry import is_separable, mistake_bound, widest_margin


def test_reference_bounds():
    gates = [gate("AND"), gate("OR"), gate("AND", 3), gate("XOR")]
    assert [mistake_bound(*data) for data in gates] == [51, 27, 148, math.inf]


@pytest.mark.parametrize(("inputs", "count"), [(1, 4), (2, 14), (3, 104)])
def test_count_of_separable_functions(inputs, count):
    X, _ = gate("AND", inputs)
    assert sum(is_separable(X, y) for y in itertools.product([0, 1], repeat=len(X))) == count


@pytest.mark.parametrize("gap", [1e-3, 1e-9, 1e-15])
def test_a_thin_margin_differs_from_none(gap):
    assert is_separable([[0, 0], [1, 1], [0.5, 0.5 + gap], [0, 1]], [0, 0, 1, 1])
    assert not is_separable([[0, 0], [1, 1], [0.5, 0.5], [0, 1]], [0, 0, 1, 1])
    assert not is_separable([[0, 0], [1, 1], [0.5, 0.5 - gap], [0, 1]], [0, 0, 1, 1])


@pytest.mark.parametrize("scale", [[1e-12, 1e12], [1e-30, 1e-30], [1e30, 1]])
def test_units_do_not_change_the_answer(scale):
    for name in ("AND", "XOR"):
        X, y = gate(name)
        assert is_separable((X + 10**6) * scale, y) == (name == "AND")


def test_a_bound_far_from_the_origin():
    n = 10**6  # The best line is 2x - (2n + 1), which scores 1 on both rows.
    expected = ((n + 1) ** 2 + 1) * (4 + (2 * n + 1) ** 2)
    assert mistake_bound([[n], [n + 1]], [0, 1]) == pytest.approx(expected, rel=1e-14)


def test_one_class_and_contradicting_rows():
    assert is_separable([[-1], [1]], [1, 1])
    assert mistake_bound([[-1], [1]], [0, 0]) == 2
    assert not is_separable([[1, 2], [1, 2]], [0, 1])
    with pytest.raises(ValueError, match="No line separates"):
        widest_margin([[1], [1]], [0, 1])


@pytest.mark.parametrize("kind", [float, np.float32])
def test_a_bound_that_a_run_reaches_is_not_rounded_under_it(kind):
    for tenths in range(1, 60):
        X = np.array([[tenths / 10, 0.7]], dtype=kind)
        assert mistake_bound(X, [1]) == train(X, [1]).mistakes == 1
    # Rows (x, 1) at right angles and of one length: every one is a mistake, and (R/γ)² counts them.
    for X in ([[0.6, 0.8], [-0.6, -0.8]], [[1, 1, 1], [1, -1, -1], [-1, 1, -1]]):
        X, y = np.array(X, dtype=kind), [1] * len(X)
        _, margin, radius = widest_margin(X, y)
        assert (radius / margin) ** 2 >= mistake_bound(X, y) == train(X, y).mistakes == len(X)


def test_radius_and_margin_give_the_whole_bound():
    for name, inputs, bound in [("AND", 2, 51), ("OR", 2, 27), ("AND", 3, 148)]:
        _, margin, radius = widest_margin(*gate(name, inputs))
        assert int((radius / margin) ** 2) == bound


@pytest.mark.parametrize("gap", [0.3, -0.3])
def test_a_large_table_agrees_with_scipy(gap):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(2000, 6))
    y = X[:, 0] > 0
    X[:, 0] += np.where(y, gap, -gap)
    signed = np.c_[X, np.ones(len(X))] * (2 * y - 1)[:, None]
    shares, _ = optimize.nnls(np.vstack([signed.T, np.ones(len(X))]), [0] * 7 + [1])
    margin = np.linalg.norm(shares @ signed) / shares.sum()
    assert is_separable(X, y) == (gap > 0) == (margin > 1e-9)
    if gap > 0:
        assert widest_margin(X, y).margin == pytest.approx(margin)


def test_agrees_with_a_linear_program_and_no_run_exceeds_its_bound():
    rng, separable = np.random.default_rng(0), 0
    for _ in range(200):
        X = rng.integers(-4, 5, (rng.integers(2, 10), rng.integers(1, 4))) / rng.choice([1, 10])
        y = rng.integers(0, 2, len(X))
        signed = np.c_[X, np.ones(len(X))] * (2 * y - 1)[:, None]
        program = optimize.linprog(0 * signed[0], -signed, -np.ones(len(X)), bounds=(None, None))
        assert is_separable(X, y) == program.success
        if program.success:
            separable += 1
            bound, best = mistake_bound(X, y), widest_margin(X, y)
            assert (signed @ [*best.model.weights, best.model.bias]).min() == pytest.approx(
                best.margin
            )
            for tie in (False, True):
                run = train(X, y, fire_at_zero=tie, seed=1, max_epochs=int(bound) + 1)
                assert run.converged
                assert run.mistakes <= bound
    assert 50 < separable < 150
