"""Generate an exercise's inputs from a seed, and shrink one that fails."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice
from typing import Any, NamedTuple

import numpy as np

from perceptron_core.tables import plain

from .verdict import Rejected, Verdict

Case = dict[str, Any]
# Each scale is (largest multiple, unit). The units are powers of two, so sums are exact in any
# order and a tie is a tie in every style. Small whole numbers make ties common.
SCALES = ((2, 1), (12, 1 / 4), (3, 1), (8, 1 / 64), (40, 1))
MOST_TRIES = 400  # The shrinker then settles for what it has.


class Input(NamedTuple):
    """One argument: its kind, and the names of its axes. Axes of one name have one length."""

    kind: str
    axes: tuple[str, ...] = ()
    options: Any = None


def numbers(*axes: str) -> Input:
    """Negative, fractional and whole numbers, sometimes as integers. No axes: one number."""
    return Input("numbers", axes)


def floats(*axes: str) -> Input:
    """As `numbers`, but never of an integer type: weights, for instance."""
    return Input("floats", axes)


def labels(*axes: str, classes: int | str = 2) -> Input:
    """Uneven classes from 0. `classes` is their number, or the name of an axis that long."""
    return Input("labels", axes, classes)


def one_of(*options: Any) -> Input:
    """One of these values, listed from the simplest."""
    return Input("choice", (), options)


class Cases:
    """The inputs of one exercise, in the order of its function's arguments.

    Args:
        sizes: The least and the most for an axis. Otherwise "rows" has 1 to 30, and others 1 to 4.
        valid: Takes a case's arguments, and says whether the exercise defines an answer for it.
        also: Cases that chance would not find, tried after the generated ones.
        count: How many to generate. They start small.

    Examples:
        >>> cases = Cases(X=numbers("rows", "inputs"), y=labels("rows"), sizes={"inputs": (2, 2)})
        >>> large = {"X": np.array([[1.5, 2], [-7, 40], [3, 3]]), "y": np.array([1, 1, 0])}
        >>> print(describe(cases.shrink(large, lambda case: case["X"].min() < 0)))
        X = [[-1, 0]]
        y = [0]
    """

    def __init__(
        self,
        *,
        sizes: Mapping[str, tuple[int, int]] | None = None,
        valid: Callable[..., Any] = lambda **case: True,
        also: Sequence[Case] = (),
        count: int = 120,
        **inputs: Input,
    ) -> None:
        self.inputs, self.valid, self.also, self.count = inputs, valid, also, count
        axes = [axis for spec in inputs.values() for axis in spec.axes]
        self.sizes = {axis: (1, 30 if axis == "rows" else 4) for axis in axes} | dict(sizes or {})

    def generate(self, seed: int = 0) -> Iterator[Case]:
        """The same cases on every call."""
        rng = np.random.default_rng(seed)
        drawn = (self._draw(rng, number) for number in islice(count(), 100 * self.count))
        yield from islice((case for case in drawn if self._allows(case)), self.count)
        yield from self.also

    def smallest_failure(
        self, examine: Callable[[Case], Verdict | None]
    ) -> tuple[Case, Verdict] | None:
        """Shrink the first case for which `examine` returns a verdict or raises `Rejected`."""

        def outcome(case: Case) -> Verdict | None:
            try:
                return examine(case)
            except Rejected as rejected:
                return rejected.verdict

        def alike(first: Verdict, case: Case) -> bool:
            """Whether a smaller case shows the same fault, and has not drifted to another."""
            return (verdict := outcome(case)) is not None and _kind(verdict) == _kind(first)

        for case in sorted(self.generate(), key=self._has_zero_vector):
            if (first := outcome(case)) is None:
                continue
            if first.mistake == "not-started":
                return case, replace(first, case=case)
            if first.mistake != "endless":
                if repr(outcome(case)) != repr(first):
                    return case, replace(UNREPEATABLE, evidence=describe(case), case=case)
                case = self.shrink(case, partial(alike, first))
                first = first if (last := outcome(case)) is None else last
            evidence = f"{describe(case)}\n{first.evidence}".rstrip()
            return case, replace(first, evidence=evidence, case=case)
        return None

    def shrink(self, case: Case, fails: Callable[[Case], bool]) -> Case:
        """Drop rows and columns, then simplify values, for as long as the case still fails."""
        tries = 0
        while True:
            for simpler in filter(self._allows, self._simpler(case)):
                if self._has_zero_vector(simpler) > self._has_zero_vector(case):
                    continue
                tries += 1
                if tries > MOST_TRIES:
                    return case
                if fails(simpler):
                    case = simpler
                    break
            else:
                return case

    def with_floats(self, case: Case) -> Case:
        """The same values, with no integer arrays other than labels."""
        return {n: v * 1.0 if self.inputs[n].kind == "numbers" else v for n, v in case.items()}

    def _draw(self, rng: np.random.Generator, number: int) -> Case:
        lengths = {}
        for axis, (least, most) in self.sizes.items():
            reach = most if number % 8 == 7 else min(most, least + 1 + min(number // 8, 4))
            lengths[axis] = int(rng.integers(least, reach + 1))
        case: Case = {}
        for name, (kind, axes, options) in self.inputs.items():
            shape = [lengths[axis] for axis in axes]
            if kind == "choice":
                case[name] = options[rng.integers(len(options))]
                continue
            if kind == "labels":
                classes = lengths.get(options, options)
                values = rng.choice(classes, shape, p=rng.dirichlet([2] * classes))
            else:
                # Every other case has only small whole numbers. The rest mix the scales.
                most, unit = SCALES[rng.integers(len(SCALES)) if number % 2 else 0]
                values = rng.integers(-most, most + 1, shape) * float(unit)
                if kind == "numbers" and unit == 1 and number % 3 == 2:
                    values = values.astype(int)
            case[name] = np.asarray(values) if axes else values.item()
        return case

    def _lengths(self, case: Case) -> dict[str, int]:
        return {
            axis: length
            for name, spec in self.inputs.items()
            for axis, length in zip(spec.axes, np.shape(case[name]), strict=False)
        }

    def _allows(self, case: Case) -> bool:
        lengths = self._lengths(case)
        return all(
            np.max(case[name]) < lengths.get(spec.options, spec.options)
            for name, spec in self.inputs.items()
            if spec.kind == "labels"
        ) and bool(self.valid(**case))

    def _has_zero_vector(self, case: Case) -> bool:
        """With x = [0] a product hides most mistakes, so such a case is shown as a last resort."""
        return any(
            not np.any(case[name], axis=-1).all()
            for name, spec in self.inputs.items()
            if spec.axes and spec.kind in ("numbers", "floats")
        )

    def _simpler(self, case: Case) -> Iterator[Case]:
        """Every case that is one step simpler, the boldest steps first."""
        for axis, length in self._lengths(case).items():
            chunk = min(length - self.sizes[axis][0], length // 2)
            while chunk > 0:
                for first in range(0, length, chunk):
                    yield self._without(case, axis, slice(first, first + chunk))
                chunk //= 2
        for name, spec in self.inputs.items():
            value = case[name]
            if spec.kind == "choice":
                for option in spec.options:
                    if np.array_equal(option, value):
                        break
                    yield case | {name: option}
            elif spec.kind == "numbers" and np.asarray(value).dtype.kind == "i":
                yield case | {name: value * 1.0}
        for name, spec in self.inputs.items():
            if spec.kind != "choice":
                for array in _simpler_values(np.asarray(case[name]), spec.kind == "labels"):
                    yield case | {name: array if spec.axes else array.item()}

    def _without(self, case: Case, axis: str, part: slice) -> Case:
        smaller = dict(case)
        for name, spec in self.inputs.items():
            for position in (i for i, other in enumerate(spec.axes) if other == axis):
                smaller[name] = np.delete(smaller[name], part, position)
        return smaller


UNREPEATABLE = Verdict(
    False,
    "The same call gave two different results. Create every variable inside the function, "
    "and take any random numbers from np.random.",
    mistake="unrepeatable",
)


def describe(case: Case) -> str:
    """One line for each argument."""
    return "\n".join(f"{name} = {plain(value):.600}" for name, value in case.items())


def _kind(verdict: Verdict) -> list[str]:
    """The mistake, and for a crash the type of its error."""
    return [verdict.mistake, *re.findall(r"^\w+Error\b", verdict.evidence, re.MULTILINE)[:1]]


def _simpler_values(array: np.ndarray, are_labels: bool) -> Iterator[np.ndarray]:
    def complexity(value: float) -> tuple[float, ...]:
        return float(value).as_integer_ratio()[1], abs(value), value < 0

    for index, value in np.ndenumerate(array):
        options = (0, 1) if are_labels else (0, 1, -1, 2, -2, int(value / 2), round(value), 0.5)
        for option in dict.fromkeys(options):
            if complexity(option) < complexity(value):
                changed = array.copy()
                changed[index] = option
                yield changed
