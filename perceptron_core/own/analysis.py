"""Split the examples into a training set and a test set, scale them, and score models."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from .. import plots
from ..inputs import Floats, Ints, as_count, as_number, as_rows
from ..perceptron import Perceptron
from ..tables import Table
from . import leaks
from .examples import Examples
from .messages import TableError, counted, quoted

MOST_POINTS = 300
MOST_SPLITS, FEWEST_SPLITS = 10, 3
EXAMPLES_IN_ALL_SPLITS = 10_000  # Limits the time that `spread` takes.
MOST_SHUFFLES = 200


class Split:
    """A training set and a test set, both standardised by the training set. `split` makes one.

    Attributes:
        training: Scaled examples and their labels, as `(X, y)`.
        test: The same for the test set.
    """

    def __init__(self, examples: Examples, training: Ints, test: Ints, seed: int | None) -> None:
        self._examples, self._seed = examples, seed
        X = examples.X[training]
        self._least, self._most, self._mean = X.min(axis=0), X.max(axis=0), X.mean(axis=0)
        # The deviation of a constant 0.1 comes out as rounding error, so ask for the range.
        self._varies = self._most > self._least
        if not self._varies.any():
            raise TableError("No feature varies in the training set: choose others.")
        self._deviation = np.where(self._varies, X.std(axis=0), 0)
        self.training: tuple[Floats, Ints] = self.scale(X), examples.y[training]
        self.test: tuple[Floats, Ints] = self.scale(examples.X[test]), examples.y[test]

    def scale(self, X: Floats) -> Floats:
        """New examples, from the table's units to the model's. A constant feature becomes 0."""
        centred = as_rows(X, features=len(self._mean)) - self._mean
        return centred / np.where(self._deviation > 0, self._deviation, np.inf) + 0.0  # No -0.0.

    def __repr__(self) -> str:
        training, test = len(self.training[1]), len(self.test[1])
        lines = [f"{training:,} training examples and {test:,} test examples."]
        for name, varies in zip(self._examples.features, self._varies, strict=True):
            if not varies:
                lines.append(
                    f"{quoted(name)} is the same in every training example: its weight stays 0."
                )
        return "\n".join(lines)

    def scaling(self) -> Table:
        """Each feature's range, mean and standard deviation in the training set."""
        figures = (self._least, self._most, self._mean, self._deviation)
        return Table(
            ["Feature", "Min", "Max", "Mean", "Std. dev."],
            zip(self._examples.features, *figures, strict=True),
        )

    def accuracies(self, models: Mapping[str, Perceptron]) -> Table:
        """Each model's accuracy, below that of always giving the commonest training label."""
        parts = (self.training, self.test)
        scores = [("baseline", [self._baseline(y) for _, y in parts])]
        for name, model in self._checked(models).items():
            scores.append((name, [model.accuracy(*part) for part in parts]))
        return Table(
            ["Model", "Training accuracy", "Test accuracy"],
            [[name, *(f"{score:.1%}" for score in pair)] for name, pair in scores],
        )

    def checks(self, model: Perceptron) -> str:
        """Two checks on a model's test accuracy, as text.

        Does one feature alone do as well? And how many test examples repeat a training example?
        """
        self._checked({"model": model})
        baseline, names = self._baseline(self.test[1]), self._examples.features
        lines = [
            leaks.single_feature(model, self.training, self.test, names, baseline),
            leaks.repeats(model, self.training, self.test),
        ]
        return "\n".join(filter(None, lines))

    def spread(self, fit: Callable[[Floats, Ints], Perceptron]) -> str:
        """How the test accuracy varies over up to ten other random splits, as text.

        Args:
            fit: Trains a model on `(X, y)`. It is called once for each split.
        """
        if not callable(fit):
            raise TableError("Give a function that takes X and y, and returns a Perceptron.")
        if self._seed is None:
            return "The split keeps the order of the rows, so no random splits were tried."
        count = min(MOST_SPLITS, EXAMPLES_IN_ALL_SPLITS // len(self._examples.y))
        if count < FEWEST_SPLITS:
            return "No other splits were tried, to save time. In a large table they differ little."
        scores, baselines = np.empty(count), np.empty(count)
        for index in range(count):
            other = _split(self._examples, len(self.training[1]), self._seed + 1 + index)
            model = self._checked({"fit's result": fit(*other.training)})["fit's result"]
            scores[index] = model.accuracy(*other.test)
            baselines[index] = other._baseline(other.test[1])
        return (
            f"In {count} other random splits, the test accuracy was between {scores.min():.1%} and "
            f"{scores.max():.1%}, with a mean of {scores.mean():.1%}. "
            f"It was above the baseline in {(scores > baselines).sum()} of them."
        )

    def _checked(self, models: Mapping[str, Perceptron]) -> Mapping[str, Perceptron]:
        if not isinstance(models, Mapping):
            raise TableError('Give the models by name, as in {"averaged": averaged(run)}.')
        for name, model in models.items():
            if not isinstance(model, Perceptron) or len(model.weights) != len(self._mean):
                raise TableError(
                    f"{quoted(str(name))} must be a Perceptron with one weight for each of the "
                    f"{len(self._mean)} features, such as run.model."
                )
        return models

    def _baseline(self, y: Ints) -> float:
        return float(np.mean(y == int(self.training[1].mean() > 0.5)))

    def weights(self, models: Mapping[str, Perceptron]) -> Table:
        """Each model's weights on the scaled features, and its bias."""
        columns = [
            np.append(model.weights, model.bias).round(3)
            for model in self._checked(models).values()
        ]
        names = [*self._examples.features, "(bias)"]
        return Table(["Feature", *models], zip(names, *columns, strict=True))

    def boundary(self, model: Perceptron) -> Any:
        """A figure of the model's line among the first 300 test examples.

        With more than two features, the one of largest weight runs across, and the weighted sum
        of the others runs up. So each point is on the side that the whole model puts it.
        """
        self._checked({"model": model})
        X, y = self.test[0][:MOST_POINTS], self.test[1][:MOST_POINTS]
        w, names = model.weights, [f"{name}, scaled" for name in self._examples.features]
        if len(w) == 1:
            X, w = np.column_stack([X, np.linspace(-1, 1, len(X))]), np.append(w, 0)
            names.append("examples, spread out")
        elif len(w) > 2:
            top = int(np.abs(w).argmax())
            size = float(np.linalg.norm(rest := np.delete(w, top))) or 1.0
            X = np.column_stack([X[:, top], np.delete(X, top, axis=1) @ rest / size])
            w, names = np.array([w[top], size]), [names[top], "the others, weighted"]
        flat = Perceptron(w, model.bias, model.fire_at_zero)
        return plots.boundary(flat, X, y, axes=(names[0], names[1]), classes=self._examples.classes)


def split(examples: Examples, *, test_share: float = 0.3, seed: int | None = 0) -> Split:
    """Set a share of the examples aside as the test set, and standardise by the training set.

    Args:
        examples: What `choose` returned.
        test_share: Above 0 and below 1.
        seed: Picks the test set at random, and picks again if either set lacks a class.
            None takes the last rows, which suits a table in time order.
    """
    if not isinstance(examples, Examples):
        raise TableError("Give the examples that choose returns, as in split(choose(table, ...)).")
    if not 0 < (share := as_number(test_share, "test_share")) < 1:
        raise TableError(f"test_share must be between 0 and 1, as in 0.3, not {share:g}.")
    seed = None if seed is None else as_count(seed, "seed", least=0)
    return _split(examples, int(round((1 - share) * len(examples.y), 6)), seed)


def _split(examples: Examples, training_size: int, seed: int | None) -> Split:
    y, rng = examples.y, np.random.default_rng(seed)
    orders = (rng.permutation(len(y)) for _ in range(MOST_SHUFFLES))
    for order in [np.arange(len(y))] if seed is None else orders:
        training, test = np.split(order, [training_size])
        if all(0 < y[part].sum() < len(part) for part in (training, test)):
            return Split(examples, training, test, seed)
    rare = int(y.mean() < 0.5)
    count = int((y == rare).sum())
    if count == 1:
        remedy = "One example is too few to split: add more of that class."
    elif seed is None:
        remedy = "If the rows are sorted by class, give a seed, so that they are shuffled."
    else:
        remedy = "Add examples, or change test_share."
    raise TableError(
        f"The class {quoted(examples.classes[rare])} has {count:,} of the "
        f"{counted(len(y), 'example')}, but the training set and the test set each need both "
        f"classes. {remedy}"
    )
