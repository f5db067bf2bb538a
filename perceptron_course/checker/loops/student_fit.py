"""Call a student's `fit`, and read its learning rate from what it returns."""

from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from perceptron_core.inputs import Floats

from ..calling import Answer, as_array, misshapen
from ..verdict import Rejected


class StudentFit:
    """A function `fit(X, y, epochs) -> (w, b)`. Each result is one array, `[*w, b]`."""

    def __init__(self, answer: Answer) -> None:
        self.answer = answer
        self.raw_weights: Any = None

    def run(self, X: Any, y: Any, epochs: int) -> Floats:
        """Raises `Rejected` if there are no weights to read."""
        result = self.answer(X=np.asarray(X), y=np.asarray(y), epochs=epochs)
        if result is None:
            raise Rejected("no-return", "Your function returns nothing. It must return (w, b).")
        message = "Return (w, b): one finite weight for each column of X, and one bias."
        if isinstance(result, tuple | list) and len(result) == 2:
            self.raw_weights = result[0]
            w, b = map(as_array, result)
            if w is not None and b is not None and (w.size, b.size) == (len(X[0]), 1):
                line = np.append(w, b)
                if np.isfinite(line).all():
                    return line
            elif w is not None and w.shape == np.shape(X):
                message += " " + misshapen("w", w.shape, "X")
        raise Rejected("wrong-shape", message, f"Your function returned {result!r:.200}.")

    def probe(self, X: Any, y: Any, epochs: int) -> Floats | None:
        """As `run`, but None for a failure. It is for odd inputs, where a correct one may fail."""
        try:
            return self.run(X, y, epochs)
        except Rejected as rejected:
            if rejected.verdict.mistake == "endless":
                raise
            return None

    @cached_property
    def rate(self) -> float:
        """The size of the first update. Under every tie rule, one label or the other causes one."""
        one, two = np.ones((1, 2)), np.array([[2.0, 2], [-2, -2]])
        # The two examples are for a function that needs both classes. One update fits them both.
        for epochs, (X, y) in product((1, 2), ((one, [1]), (one, [0]), (two, [1, 0]))):
            if (end := self.probe(X, y, epochs)) is not None and end.any():
                steps = np.abs(end) / np.append(X[0], 1)
                return float(f"{steps[steps > 0][0]:.9g}")
        return 1.0
