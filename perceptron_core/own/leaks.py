"""Two common reasons why a test accuracy is higher than it would be on new examples."""

from collections.abc import Sequence

import numpy as np

from ..inputs import Floats, Ints
from ..perceptron import Perceptron
from .messages import counted, quoted

Part = tuple[Floats, Ints]
AS_GOOD = 0.01  # Accuracies that are this close count as the same.


def single_feature(
    model: Perceptron, training: Part, test: Part, names: Sequence[str], baseline: float
) -> str:
    """Compare the model with the best threshold on one feature (a decision stump)."""
    X, y = training
    stumps = [_best_threshold(values, y) for values in X.T]
    best = max(range(len(names)), key=lambda column: stumps[column][0])
    _, threshold, label_above = stumps[best]
    predicted = np.where(test[0][:, best] > threshold, label_above, 1 - label_above)
    alone, together = float(np.mean(predicted == test[1])), model.accuracy(*test)
    name = quoted(names[best])
    if alone > baseline and alone >= 1 - AS_GOOD:
        return (
            f"Warning: {name} alone gives a test accuracy of {alone:.1%}. Check that you would "
            "know it before you knew the label. If not, it leaks the answer: leave it out."
        )
    if len(names) == 1:
        return ""
    if alone > baseline and alone >= together - AS_GOOD:
        return (
            f"{name} alone gives a test accuracy of {alone:.1%}, and the model gives "
            f"{together:.1%}. On this split, the other features add little or nothing."
        )
    return f"The best single feature is {name}. Alone, it gives a test accuracy of {alone:.1%}."


def repeats(model: Perceptron, training: Part, test: Part) -> str:
    """Count the test examples that the model has already seen, and score it on the others."""
    seen = {x.tobytes() for x in training[0]}
    X, y = test
    is_new = np.array([x.tobytes() not in seen for x in X])
    if is_new.all():
        return "No test example has the same features as a training example."
    repeated = int((~is_new).sum())
    count = (
        f"{repeated:,} of the {len(y):,} test examples {'has' if repeated == 1 else 'have'} the "
        "same features as a training example."
    )
    if not is_new.any():
        return f"Warning: {count} So the test does not show how the model does on new examples."
    correct = (model.predict(X) == y)[is_new]
    warning = "Warning: " if is_new.mean() < 0.5 else ""
    others = counted(len(correct), "other example")
    return f"{warning}{count} On the {others}, the accuracy is {correct.mean():.1%}."


def _best_threshold(values: Floats, y: Ints) -> tuple[int, float, int]:
    """How many examples the best threshold gets right, the threshold, and the label above it."""
    distinct, place = np.unique(values, return_inverse=True)
    if len(distinct) == 1:
        return 0, 0.0, 1
    # Predicting 1 everywhere gets y.sum() right. Each value that falls below the threshold
    # gains its zeros and loses its ones.
    right = y.sum() + np.cumsum(np.bincount(place, weights=1 - 2 * y))[:-1]
    either_way = np.maximum(right, len(y) - right)
    best = int(either_way.argmax())
    threshold = (distinct[best] + distinct[best + 1]) / 2
    return int(either_way[best]), threshold, int(right[best] == either_way[best])
