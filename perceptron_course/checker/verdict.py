"""What the checker tells a student."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Departure:
    """The smallest case found on which a training function leaves the learning rule.

    Attributes:
        X: The rows.
        y: Their labels.
        epochs: How many passes were asked for.
        expected: The rule's `(w, b)`, at the function's own learning rate.
        got: The `(w, b)` that the function returns.
        path: The rule's `[*w, b]` at the start and after each update, with the examples in order.
    """

    X: NDArray[Any]
    y: NDArray[Any]
    epochs: int
    expected: tuple[list[float], float]
    got: tuple[list[float], float]
    path: list[list[float]]


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of a check.

    Attributes:
        passed: Whether the answer is right.
        message: What is right, or what the mistake is.
        evidence: The smallest case that shows it.
        mistake: A short name for the mistake, if the results prove a known one.
        picture: Points `X`, labels `y`, the student's `weights` and `bias`, what they
            `predicted`, and a `caption`, for drawing.
        departure: For a `fit` that breaks the rule: `X`, `y`, `epochs`, and the `expected` and
            `got` results, each `(w, b)`.
        case: The inputs on which the function failed, by name.
    """

    passed: bool
    message: str
    evidence: str = ""
    mistake: str = ""
    picture: dict[str, Any] | None = None
    departure: Departure | None = None
    case: dict[str, Any] | None = field(default=None, compare=False)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{'Passed' if self.passed else 'Not yet'}. {self.message}\n{self.evidence}".strip()

    def as_json(self) -> dict[str, Any]:
        """The same fields, with lists in place of arrays."""
        return json.loads(json.dumps(asdict(self), default=lambda array: array.tolist()))


class Rejected(Exception):
    """A call gave nothing to compare: it crashed, never ended, or returned the wrong kind."""

    def __init__(self, mistake: str, message: str, evidence: str = "") -> None:
        self.verdict = Verdict(False, message, evidence, mistake)


def picture(caption: str, X: Any, y: Any, line: Any, predicted: Any) -> dict[str, Any]:
    """What the page needs to draw a student's line, `[w1, w2, b]`, over labelled points."""
    return {
        "caption": caption,
        "X": np.asarray(X).tolist(),
        "y": np.asarray(y, dtype=int).tolist(),
        "predicted": np.asarray(predicted, dtype=int).tolist(),
        "weights": [float(weight) for weight in line[:-1]],
        "bias": float(line[-1]),
    }
