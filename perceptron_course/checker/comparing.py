"""Judge a function whose right result is known for each input."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import copy, deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from perceptron_core.tables import plain

from .calling import SOMETIMES_RETURNS, Answer, as_array
from .cases import UNREPEATABLE, Case, Cases, describe
from .verdict import Rejected, Verdict

ENOUGH_TO_NAME = 20  # Fewer results might agree with a known mistake by chance.

Function = Callable[..., Any]
Mistakes = Mapping[str, tuple[Function | list[Function], str]]


def judge_by_reference(answer: Answer, reference: Answer, cases: Cases) -> Verdict:
    """Pass an answer that agrees with a lesson's solution, wherever that has a finite result."""

    def right(**case: Any) -> Any:
        return reference(**cases.with_floats(case))

    def is_finite(case: Case) -> bool:
        result = right(**case)
        parts = [*map(as_array, result if isinstance(result, tuple) else [result])]
        if any(part is None for part in parts):
            message = "Return a number, an array, or a tuple of those."
            raise Rejected("error", message, f"The solution returned {result!r:.200}.")
        return all(np.isfinite(part).all() for part in parts if part is not None)

    def has_an_answer(**case: Any) -> bool:
        with suppress(Rejected):  # Shrinking may reach an input that the author never met.
            return cases.valid(**case) and is_finite(case)
        return False

    for case in cases.generate():  # The build shows this to the author.
        try:
            is_finite(case)
        except Rejected as rejected:
            evidence = f"{describe(case)}\n{rejected.verdict.evidence}"
            return replace(rejected.verdict, evidence=evidence)
    answerable = copy(cases)
    answerable.valid = has_an_answer
    return judge_results(answer, answerable, [right], {}, lambda **case: "")


def judge_results(
    answer: Answer,
    cases: Cases,
    right: Sequence[Function],
    wrong: Mistakes,
    working: Callable[..., str],
) -> Verdict:
    """Pass an answer that agrees with one of the `right` functions on every case.

    `wrong` holds known mistakes: by name, a function that makes it (or a list of them) and what
    to say. One is named only if it gives every result that the answer gives. `working` writes out
    the arithmetic of the first right function.
    """

    def result(case: Case) -> Any:
        try:
            return answer(**case)
        except Rejected as rejected:
            if rejected.verdict.mistake != "integer-array":
                raise
            return answer(**cases.with_floats(case))  # `A /= 2` on an argument is only a style.

    results: list[tuple[Case, Any]] = []
    crashes = 0
    for case in cases.generate():
        try:
            results.append((case, result(case)))
        except Rejected as rejected:
            if rejected.verdict.mistake == "endless":
                return replace(rejected.verdict, evidence=describe(case), case=case)
            if (crashes := crashes + 1) > 10 + 5 * len(results):
                break

    def agrees(model: Function, case: Case, got: Any) -> bool:
        return _same(got, model(**deepcopy(case)))

    def always(model: Function) -> bool:
        return all(agrees(model, case, got) for case, got in results)

    if not crashes and any(map(always, right)):
        different = len({describe(case) for case, _ in results})
        return Verdict(True, f"Your function is correct on all {different} generated inputs.")
    closest = max(right, key=lambda model: sum(agrees(model, *pair) for pair in results))

    def examine(models: Sequence[Function], case: Case) -> Verdict | None:
        got = result(case)
        if any(agrees(model, case, got) for model in models):
            return None
        expected = models[0](**deepcopy(case))
        steps = working(**case) if models[0] is right[0] else ""
        evidence = f"{steps:.1500}\nExpected {_show(expected)}, got {_show(got):.600}.".lstrip()
        return Verdict(False, "Your function gives a wrong result for this input.", evidence)

    # The best case to show is one on which the answer agrees with no right function.
    failure = cases.smallest_failure(partial(examine, right))
    failure = failure or cases.smallest_failure(partial(examine, [closest]))
    if failure is None:
        return UNREPEATABLE
    # The last call had this case, but with floats if `result` had to repeat it.
    case, verdict = failure[0], replace(failure[1], case=answer.last_case)
    if verdict.mistake or len(results) < ENOUGH_TO_NAME:
        return verdict
    results.append((case, result(case)))
    for name, (models, message) in wrong.items():
        if any(map(always, models if isinstance(models, list) else [models])):
            return replace(verdict, message=message, mistake=name)
    with suppress(Rejected):
        if agrees(closest, case, answer(**cases.with_floats(case))):
            message = (
                "This input is an array of integers, so a fraction that you store in it is "
                "lost. Use an array of floats."
            )
            return replace(verdict, message=message, mistake="integer-array")
    if all(got is None for _, got in results):
        message = "Your function returns nothing. It needs a return: printing is not enough."
        return replace(verdict, message=message, mistake="no-return")
    if results[-1][1] is None:
        return replace(verdict, message=SOMETIMES_RETURNS, mistake="sometimes-returns")
    for places in range(1, 6):
        if all(_same(got, _rounded(closest(**given), places)) for given, got in results):
            message = "The result is rounded. Return it in full, and round only when you print."
            return replace(verdict, message=message, mistake="rounded")
    return verdict


def _same(got: Any, expected: Any) -> bool:
    """Lists, arrays, columns, booleans and single precision are all matters of style."""
    if isinstance(expected, tuple):
        parts = list(got) if isinstance(got, tuple | list | np.ndarray) and np.iterable(got) else []
        return len(parts) == len(expected) and all(map(_same, parts, expected))
    values, target = as_array(got), np.squeeze(expected).astype(float)
    if values is None or values.squeeze().shape != target.shape:
        return False
    values = values.squeeze()
    close = (np.abs(values - target) <= 1e-6 + 1e-4 * np.abs(target)) & np.isfinite(target)
    return bool((close | (values == target) | (np.isnan(values) & np.isnan(target))).all())


def _rounded(value: Any, places: int) -> Any:
    if isinstance(value, tuple):
        return tuple(_rounded(part, places) for part in value)
    return np.round(np.asarray(value, dtype=float), places)


def _show(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_show, value))})"
    array = as_array(value)
    if array is None and isinstance(value, list):
        return f"[{', '.join(map(_show, value))}]"
    return repr(value) if array is None else plain(array)
