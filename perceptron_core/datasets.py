"""Logic gates, and simulated data that is the same for the same seed."""

from typing import NamedTuple

import numpy as np

from .inputs import Floats, Ints, as_count, as_number

MOST_GATE_INPUTS = 20


def gate(name: str, inputs: int = 2) -> tuple[Ints, Ints]:
    """The truth table of a gate, as rows `X` in counting order and labels `y`.

    Args:
        name: AND, OR, NAND, NOR, XOR or XNOR, in any letter case. XOR is 1 when an odd
            number of inputs are.
        inputs: From 1 to 20. The table has `2**inputs` rows.

    Examples:
        >>> X, y = gate("xor")
        >>> X.tolist(), y.tolist()
        ([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    """
    inputs = as_count(inputs, "inputs")
    if inputs > MOST_GATE_INPUTS:
        raise ValueError(
            f"A gate with {inputs} inputs is too large to hold: use {MOST_GATE_INPUTS} or fewer."
        )
    X = (np.arange(2**inputs, dtype=np.int64)[:, None] >> np.arange(inputs)[::-1]) & 1
    ones = X.sum(axis=1)
    outputs = {
        "AND": ones == inputs,
        "OR": ones > 0,
        "NAND": ones < inputs,
        "NOR": ones == 0,
        "XOR": ones % 2 == 1,
        "XNOR": ones % 2 == 0,
    }
    if str(name).upper() not in outputs:
        raise ValueError(f"Unknown gate {name!r}: choose from {', '.join(outputs)}.")
    return X, outputs[name.upper()].astype(np.int64)


def blobs(rows: int = 40, *, gap: float = 1.0, seed: int = 0) -> tuple[Floats, Ints]:
    """Two simulated clouds, with an empty strip `gap` wide between them along a diagonal."""
    rng = np.random.default_rng(as_count(seed, "seed", least=0))
    y = np.arange(as_count(rows, "rows", least=2), dtype=np.int64) % 2
    across = (2 * y - 1) * (as_number(gap, "gap") / 2 + np.abs(rng.normal(0, 0.7, rows)))
    along = rng.normal(0, 0.9, rows)
    return np.outer(across, [0.8, 0.6]) + np.outer(along, [-0.6, 0.8]), y


def ring(rows: int = 60, *, seed: int = 0) -> tuple[Floats, Ints]:
    """A simulated cluster (class 0) inside a ring (class 1)."""
    rng = np.random.default_rng(as_count(seed, "seed", least=0))
    y = np.arange(as_count(rows, "rows", least=2), dtype=np.int64) % 2
    radius = np.where(y == 1, rng.uniform(1.6, 2.1, rows), rng.uniform(0.1, 0.9, rows))
    angle = rng.uniform(0, 2 * np.pi, rows)
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)]), y


class Market(NamedTuple):
    """Simulated stocks in time order.

    Attributes:
        X: One row per stock and quarter, one column per feature.
        y: 1 (Buy) if the stock went on to beat its benchmark, else 0 (Pass).
        quarter: The quarter of each row, from 1.
        features: The names of the columns.
        true_weights: The weights that made the labels, per standard deviation of each feature.
    """

    X: Floats
    y: Ints
    quarter: Ints
    features: tuple[str, ...]
    true_weights: Floats


def simulated_market(*, quarters: int = 20, stocks: int = 50, seed: int = 0) -> Market:
    """An invented market: a linear signal plus noise. It is no evidence about real markets."""
    rng = np.random.default_rng(as_count(seed, "seed", least=0))
    rows = as_count(quarters, "quarters") * as_count(stocks, "stocks")
    features = ("P/E", "Momentum", "Volume", "Debt/equity", "Surprise")
    true_weights = np.array([-0.6, 1.0, 0.1, -0.4, 0.7])
    standard = rng.normal(size=(rows, len(features)))
    excess_return = standard @ true_weights + rng.normal(0, 0.7, rows)
    X = standard * [1, 15, 1, 0.25, 5] + [0, 4, 0, 1, 1]
    quarter = np.arange(rows, dtype=np.int64) // stocks + 1
    return Market(X, (excess_return > 0).astype(np.int64), quarter, features, true_weights)
