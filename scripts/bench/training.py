"""`train` against a plain loop, and `pocket`, on simulated rows of 20 features."""

import timeit
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from perceptron_core import pocket, train
from perceptron_core.inputs import Floats, Ints

EPOCHS = 5
GAP = 0.1


def data(rows: int, noise: float = 0) -> tuple[Floats, Ints]:
    rng = np.random.default_rng(0)
    X, direction = rng.normal(size=(rows, 20)), np.ones(20) / np.sqrt(20)
    y = X @ direction > 0
    X += np.outer(np.where(y, GAP, -GAP), direction)
    return X, (y ^ (rng.random(rows) < noise)).astype(np.int64)


def row_loop(X: Floats, y: Ints, epochs: int) -> None:
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        for x, label in zip(X, y.tolist(), strict=True):
            if error := label - (1 if x.dot(w) + b > 0 else 0):
                w += error * x
                b += error


def seconds(function: Callable[[], object]) -> float:
    return min(timeit.repeat(function, number=1, repeat=3))


def measure() -> Iterator[tuple[str, str]]:
    for noise, places in [(0, None), (0.1, None), (0.5, None), (0.1, 2)]:
        X, y = data(10**5, noise)
        X = X.round(places) if places else X
        run = partial(train, X, y, max_epochs=EPOCHS)
        tracemalloc.start()
        result = run()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        ours, plain = seconds(run), seconds(partial(row_loop, X, y, result.epochs))
        yield (
            f"train, noise {noise:.0%}, {places or 'all'} places, {result.mistakes:,} updates",
            f"{ours:.2f} s and {peak / 1e6:.0f} MB; {ours / plain:.1f} times a plain loop",
        )
    for rows in (10**4, 10**5):
        result = train(*data(rows, noise=0.1), max_epochs=EPOCHS)
        yield (
            f"pocket, {rows:,} rows, noise 10%, {result.mistakes:,} updates",
            f"{seconds(partial(pocket, result)):.2f} s",
        )
