"""`train` against scikit-learn and a plain loop, and `pocket`, on simulated rows of 20 features."""

import timeit
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from sklearn.linear_model import Perceptron

from perceptron_core import pocket, train
from perceptron_core.inputs import Floats, Ints

EPOCHS = 5


def data(rows: int, noise: float = 0, gap: float = 0.1) -> tuple[Floats, Ints]:
    rng = np.random.default_rng(0)
    X, direction = rng.normal(size=(rows, 20)), np.ones(20) / np.sqrt(20)
    y = X @ direction > 0
    X += np.outer(np.where(y, gap, -gap), direction)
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
    noisy = [(10**5, noise, 0.1) for noise in (0.1, 0.5)]
    for rows, noise, gap in [(10**6, 0, 0.1), (10**6, 0, 0), (10**5, 0, 0.1), *noisy]:
        X, y = data(rows, noise, gap)
        run = partial(train, X, y, max_epochs=EPOCHS)
        tracemalloc.start()
        result = run()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        epochs = result.epochs
        if rows == 10**6:
            rival = Perceptron(max_iter=epochs, tol=None, shuffle=False)
            name, theirs = "scikit-learn", seconds(partial(rival.fit, X, y))
        else:
            name, theirs = "row loop", seconds(partial(row_loop, X, y, epochs))
        yield (
            f"train, {rows:,} rows, gap {gap}, noise {noise:.0%}, {epochs} epochs, "
            f"{result.mistakes:,} updates",
            f"{seconds(run):.3f} s and {peak / 1e6:.0f} MB; {name} {theirs:.3f} s",
        )
    for rows in (10**4, 10**5):
        result = train(*data(rows, noise=0.1), max_epochs=EPOCHS)
        yield (
            f"pocket, {rows:,} rows, noise 10%, {result.mistakes:,} updates",
            f"{seconds(partial(pocket, result)):.2f} s",
        )
