"""The exercises of "Beyond XOR"."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np

from perceptron_core.geometry import is_separable
from perceptron_core.tables import plain

from ..calling import Answer, as_array
from ..cases import Case, Cases, floats, numbers
from ..comparing import judge_results
from ..verdict import Rejected, Verdict
from . import Task

# With as many features as examples, any labels at all could be separated.
MOST_FEATURES = 30
QUARTERS = np.array(list(product((1, -1), repeat=2)))


def lift(answer: Answer) -> Verdict:
    """Any features pass, if some line in them separates the quarters on every case."""

    def examine(case: Case) -> Verdict | None:
        X = case["X"]
        result = answer(X=X)
        features = as_array(result)
        if features is None or features.ndim not in (1, 2) or len(features) != len(X):
            message = "Return a table of numbers, with one row of features for each example."
            raise Rejected("wrong-shape", message, f"Your function returned {result!r:.300}.")
        features = features.reshape(len(X), -1)
        shown = f"Your features: {plain(features):.600}"
        if not np.isfinite(features).all() or not 0 < features.shape[1] <= MOST_FEATURES:
            message = f"Return from 1 to {MOST_FEATURES} features, all of them finite."
            raise Rejected("wrong-shape", message, shown)
        y = (X.prod(axis=1) < 0).astype(int)
        if is_separable(features, y):
            return None
        message = (
            "These examples are not linearly separable in your features. "
            "Look for a feature whose sign depends on both inputs."
        )
        return Verdict(False, message, f"Classes: {plain(y)}\n{shown}", "not-separable")

    # Mirror images defeat every feature of one input alone, and mixed sizes defeat a threshold.
    sizes = np.array(list(product((1 / 64, 0.5, 1, 2.75, 9), repeat=2)))
    near, far = sizes[:1] / 256, sizes[6:] * 1000
    cases = Cases(
        X=floats("rows", "inputs"),
        sizes={"rows": (3, 12), "inputs": (2, 2)},
        valid=lambda X: X.all(),
        also=[
            {"X": (some[:, None] * QUARTERS).reshape(-1, 2)}
            for some in (sizes[12:13], sizes[[6, 9, 21, 24]], sizes, near, far)
        ],
        count=8,
    )
    failure = cases.smallest_failure(examine)
    if failure:
        return failure[1]
    return Verdict(True, "Your features make the classes separable on every generated input.")


def _network(
    X: Any, W: Any, b: Any, v: Any, c: float, hidden: Any = np.greater, output: Any = np.greater
) -> Any:
    """`hidden(z, 0)` and `output(z, 0)` are the two activations."""
    return 1 * output(hidden(X @ W.T + b, 0) @ v + c, 0)


def forward(answer: Answer) -> Verdict:
    return judge_results(
        answer,
        Cases(
            X=numbers("rows", "inputs"),
            W=floats("hidden", "inputs"),
            b=floats("hidden"),
            v=floats("hidden"),
            c=floats(),
        ),
        [_network],
        {
            "no-hidden-step": (
                partial(_network, hidden=np.add),
                "The hidden neurons have no step function, so the network is still linear.",
            ),
            "no-output-step": (
                partial(_network, output=np.add),
                "That is the output neuron's net input. Apply the step function to it too.",
            ),
            "fires-at-zero": (
                [
                    partial(_network, hidden=np.greater_equal),
                    partial(_network, output=np.greater_equal),
                    partial(_network, hidden=np.greater_equal, output=np.greater_equal),
                ],
                "One of your neurons fires when z is exactly 0. Each must fire only when z > 0.",
            ),
        },
        lambda X, W, b, v, c: (
            f"The hidden neurons have z = {plain(X @ W.T + b)}, so they output "
            f"{plain(1 * (X @ W.T + b > 0))}. "
            f"The output neuron has z = {plain((X @ W.T + b > 0) @ v + c)}."
        ),
    )


TASKS = {"lift": Task("lift", lift), "forward": Task("forward", forward)}
