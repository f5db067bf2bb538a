"""Hide some rows, scale by the others, and score neurons on the hidden ones."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .. import plots
from ..inputs import Floats, Ints, as_count, as_number
from ..perceptron import Perceptron
from ..tables import Table
from .cells import quoted
from .examples import Examples

MOST_POINTS = 300


class Split:
    """Training and test rows, both standardised by the training rows. `split` makes one.

    Attributes:
        training: Scaled rows and their labels, as `(X, y)`.
        test: The same for the hidden rows.
    """

    def __init__(self, examples: Examples, seen: Ints, hidden: Ints) -> None:
        self._examples, self._seen = examples, examples.X[seen]
        # The deviation of a constant 0.1 comes out as rounding error, so ask for the range.
        self._varies = np.ptp(self._seen, axis=0) > 0
        if not self._varies.any():
            raise ValueError("No feature varies among the training rows: choose others.")
        self._mean = self._seen.mean(axis=0)
        self._deviation = np.where(self._varies, self._seen.std(axis=0), 0)
        self.training: tuple[Floats, Ints] = self.scale(self._seen), examples.y[seen]
        self.test: tuple[Floats, Ints] = self.scale(examples.X[hidden]), examples.y[hidden]

    def scale(self, X: Floats) -> Floats:
        """New rows, from the table's units to the neuron's. A constant feature becomes 0."""
        return (X - self._mean) / np.where(self._deviation > 0, self._deviation, np.inf) + 0.0

    def __repr__(self) -> str:
        lines = [f"{len(self.training[1]):,} training rows and {len(self.test[1]):,} test rows."]
        for name, varies in zip(self._examples.features, self._varies, strict=True):
            if not varies:
                lines.append(
                    f"{quoted(name)} is the same in every training row: it gets no weight."
                )
        return "\n".join(lines)

    def scaling(self) -> Table:
        """Each feature's range, mean and standard deviation over the training rows."""
        figures = (self._seen.min(axis=0), self._seen.max(axis=0), self._mean, self._deviation)
        return Table(
            ["Feature", "Least", "Most", "Mean", "Deviation"],
            zip(self._examples.features, *figures, strict=True),
        )

    def accuracies(self, models: Mapping[str, Perceptron]) -> Table:
        """Each model's accuracy, below that of always giving the commonest training label."""
        parts = (self.training, self.test)
        commonest = int(self.training[1].mean() > 0.5)
        scores = [("baseline", [float(np.mean(y == commonest)) for _, y in parts])]
        scores += [(name, [m.accuracy(*part) for part in parts]) for name, m in models.items()]
        return Table(
            ["Model", "Training accuracy", "Test accuracy"],
            [[name, *(f"{score:.1%}" for score in pair)] for name, pair in scores],
        )

    def weights(self, models: Mapping[str, Perceptron]) -> Table:
        """Each model's weights on the scaled features, and its bias."""
        columns = [np.append(model.weights, model.bias).round(3) for model in models.values()]
        names = [*self._examples.features, "(bias)"]
        return Table(["Feature", *models], zip(names, *columns, strict=True))

    def boundary(self, model: Perceptron) -> Any:
        """A figure of the model's line among the first 300 test rows.

        With more than two features, the one of largest weight runs across, and the weighted sum
        of the others runs up. So each point is on the side that the whole model puts it.
        """
        X, y = self.test[0][:MOST_POINTS], self.test[1][:MOST_POINTS]
        w, names = model.weights, [f"{name}, scaled" for name in self._examples.features]
        if len(w) == 1:
            X, w = np.column_stack([X, np.linspace(-1, 1, len(X))]), np.append(w, 0)
            names.append("rows, spread out")
        elif len(w) > 2:
            top = int(np.abs(w).argmax())
            size = float(np.linalg.norm(rest := np.delete(w, top))) or 1.0
            X = np.column_stack([X[:, top], np.delete(X, top, axis=1) @ rest / size])
            w, names = np.array([w[top], size]), [names[top], "the others, weighted"]
        flat = Perceptron(w, model.bias, model.fire_at_zero)
        return plots.boundary(flat, X, y, axes=(names[0], names[1]), classes=self._examples.classes)


def split(examples: Examples, *, test_share: float = 0.3, seed: int | None = 0) -> Split:
    """Hide a share of the rows for the test, and standardise all by the rest.

    Args:
        examples: What `choose` returned.
        test_share: Above 0 and below 1.
        seed: Picks the test rows. None takes the last rows, which suits a table in time order.
    """
    if not 0 < (share := as_number(test_share, "test_share")) < 1:
        raise ValueError(f"test_share must be between 0 and 1, as in 0.3, not {share:g}.")
    order = np.arange(len(y := examples.y))
    if seed is not None:
        order = np.random.default_rng(as_count(seed, "seed", least=0)).permutation(len(y))
    seen, hidden = np.split(order, [int(round((1 - share) * len(y), 6))])
    for value, name in enumerate(examples.classes):
        for part, rows in (("training", seen), ("test", hidden)):
            if value not in y[rows]:
                count = (y == value).sum()
                raise ValueError(
                    f"The class {quoted(name)} has {count:,} of the {len(y):,} rows, and the split "
                    f"leaves the {part} rows none. Add rows of that class"
                    + (", or change the seed." if count > 1 else ": one is too few to split.")
                )
    return Split(examples, seen, hidden)
