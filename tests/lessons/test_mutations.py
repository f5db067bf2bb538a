"""Edit every lesson's solutions: an edit that changes behaviour fails, and no other does.

What an edit does is settled apart from the checker, on fresh inputs. A seeded sample of the edits
runs by default; EXHAUSTIVE=1 runs them all, as the weekly workflow does.
"""

import ast
import inspect
import json
import random
from contextlib import suppress
from copy import deepcopy
from itertools import product

import numpy as np
import pytest
from checker.stock import EXHAUSTIVE
from scipy.optimize import linprog

from perceptron_course import check, check_source
from perceptron_course.browser import answer
from perceptron_course.checker.cases import Cases
from perceptron_course.checker.catalogue import lesson_of
from perceptron_course.checker.judging import Work
from perceptron_course.checker.tasks import TASKS
from support import LESSONS, blocks

STEPS = [step for lesson in LESSONS for step in blocks(lesson)]
STARTERS = {step.name: step.code for step in STEPS if step.kind == "exercise"}
SOLUTIONS = {step.solves: step.code for step in STEPS if step.solves}
SAMPLE = None if EXHAUSTIVE else 3

SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Mod: [ast.FloorDiv],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Eq: [ast.NotEq, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Gt],
}
NEIGHBOURS = {"min": "max", "mean": "sum", "sum": "mean", "std": "var", "zeros": "ones"}
NEIGHBOURS |= {"max": "min", "argmax": "argmin", "maximum": "minimum", "sqrt": "abs"}
MIRRORS = {ast.Gt: ast.Lt, ast.Lt: ast.Gt, ast.GtE: ast.LtE, ast.LtE: ast.GtE, ast.Eq: ast.Eq}


def slips(node):
    match node:
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, other(), right) for other in SWAPS.get(type(op), []))
            yield from (left, right)
        case ast.Compare(left, [op], right):
            yield from (ast.Compare(left, [other()], right) for other in SWAPS.get(type(op), []))
        case ast.AugAssign(target, op, value):
            yield from (ast.AugAssign(target, other(), value) for other in SWAPS.get(type(op), []))
            yield from (ast.Assign([target], value, lineno=0), ast.Pass())
        case ast.UnaryOp(ast.USub(), operand):
            yield operand
        case ast.Constant(int() | float() as value):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Attribute(value, name) if name in NEIGHBOURS:
            yield ast.Attribute(value, NEIGHBOURS[name])
        case ast.For(target, rows, body):
            yield ast.For(target, rows, [*body, ast.Break()], [], lineno=0)


def rewordings(node):
    match node:
        case ast.BinOp(left, ast.Add() | ast.Mult() as op, right):
            yield ast.BinOp(right, op, left)
        case ast.Compare(left, [op], [right]) if type(op) in MIRRORS:
            yield ast.Compare(right, [MIRRORS[type(op)]()], [left])
        case ast.AugAssign(target, op, value):
            yield ast.Assign([target], ast.BinOp(target, op, value), lineno=0)
        case ast.Return(value):
            yield ast.parse(f"return (print('done'), ({ast.unparse(value)}))[1]").body[0]


def definitions(exercise):
    """The solution without the lines that try it out."""
    body = ast.parse(SOLUTIONS[exercise]).body
    last = max(i for i, node in enumerate(body) if isinstance(node, ast.FunctionDef | ast.ClassDef))
    return ast.Module(body[: last + 1], [])


def edited(exercise, edits, sample):
    tree, sources = definitions(exercise), set()
    for node in ast.walk(tree):
        for replacement in edits(node):
            sources.add(ast.unparse(deepcopy(tree, {id(node): replacement})))
    return random.Random(0).sample(sorted(sources), min(len(sources), sample or len(sources)))


def function(exercise, source):
    tasks = lesson_of(exercise)
    names, _ = Work(tasks, SOLUTIONS | {exercise: source}).surroundings(exercise)
    exec(source, names)
    return names[tasks[exercise].function]


def takes_inputs(exercise):
    """A class, or a function that returns a data set, has tests of its own."""
    solution = function(exercise, ast.unparse(definitions(exercise)))
    return inspect.isfunction(solution) and bool(inspect.signature(solution).parameters)


def fresh_inputs(exercise, monkeypatch):
    """Cases from another seed, and each again with decimals that the checker never uses."""
    used, generate = [], Cases.generate
    with monkeypatch.context() as patch:
        patch.setattr(Cases, "generate", lambda self: used.append(self) or generate(self))
        assert check(exercise, function(exercise, ast.unparse(definitions(exercise))))
    cases, rng = used[0], np.random.default_rng(1)
    for case in cases.generate(seed=1):
        yield case
        kinds = {name: spec.kind for name, spec in cases.inputs.items()}
        numeric = [name for name in case if kinds[name] in ("numbers", "floats")]
        other = case | {name: rng.normal(0, 2, np.shape(case[name]) or None) for name in numeric}
        if cases.valid(**other) or "epochs" in case:
            yield other
    if "epochs" in case:
        yield from (case | {"X": np.zeros((1, 2)), "y": np.array([label])} for label in (0, 1))


def outcome(function, case):
    with suppress(Exception), np.errstate(all="ignore"):
        result = function(*deepcopy(list(case.values())))
        parts = result if isinstance(result, tuple) else [result]
        return np.concatenate([np.ravel(part).astype(float) for part in parts])


def same(first, second, inputs):
    def agree(a, b):
        return a is not None and b is not None and a.shape == b.shape and np.allclose(a, b)

    return all(agree(outcome(first, case), outcome(second, case)) for case in inputs)


def the_rule(rate, ties, logs):
    """The rule from zeros. `ties` holds the labels that are wrong at z = 0."""

    def run(X, y, epochs, every=1):
        w, b, log = np.zeros(X.shape[1]), 0, []
        for _ in range(epochs):
            for x, label in zip(X, y, strict=True):
                z, sign = w @ x + b, 2 * label - 1
                if sign * z < 0 or (z == 0 and label in ties):
                    w, b = w + rate * sign * x, b + rate * sign
            log.append(np.mean((X @ w + b > 0) == y))
        return log[every - 1 :: every] if logs else (w, b)

    return run


def is_another_right_answer(exercise, mutant, inputs):
    name = lesson_of(exercise)[exercise].function
    if name == "lift":
        X = np.random.default_rng(2).normal(size=(200, 2))
        with suppress(Exception):
            rows = np.c_[mutant(X), np.ones(200)] * np.sign(X.prod(axis=1))[:, None]
            return linprog(0 * rows[0], -rows, -np.ones(200), bounds=(None, None)).success
    if name in ("fit", "accuracy_log"):
        ties = [[0, 1]] if exercise == "signed-rule" else [[1], [0, 1]]
        styles = product((1, 2), ties, [name != "fit"])
        return any(same(mutant, the_rule(*style), inputs) for style in styles)
    if name == "hinge_step":  # The statement allows an update at a score of exactly 1.

        def step(w, b, x, label, rate):
            change = rate * (2 * label - 1) * ((2 * label - 1) * (w @ x + b) <= 1)
            return w + change * x, b + change

        return same(mutant, step, inputs)
    return False


def test_every_exercise_is_in_a_lesson():
    assert STARTERS.keys() == SOLUTIONS.keys() >= TASKS.keys()


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("exercise", [*filter(takes_inputs, SOLUTIONS)])
def test_an_edit_passes_only_if_it_is_still_right(exercise, monkeypatch):
    assert "not changed the code" in check_source(exercise, STARTERS[exercise]).message
    assert not Work(lesson_of(exercise), STARTERS).check(exercise)
    inputs = list(fresh_inputs(exercise, monkeypatch))
    solution = function(exercise, ast.unparse(definitions(exercise)))
    untrue = []
    for source in edited(exercise, slips, SAMPLE):
        mutant = function(exercise, source)
        right = same(mutant, solution, inputs) or is_another_right_answer(exercise, mutant, inputs)
        if (verdict := check(exercise, mutant)).passed != right:
            untrue.append(f"{source}\n{verdict}")
    for source in edited(exercise, rewordings, SAMPLE and 1):
        if not (verdict := check_source(exercise, source, SOLUTIONS)):
            untrue.append(f"{source}\n{verdict}")
    assert not untrue, "\n\n".join(untrue)


@pytest.mark.parametrize("exercise", SOLUTIONS)
def test_every_exercise_can_be_stepped_through_to_its_wrong_result(exercise):
    module = definitions(exercise)
    last = [node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)][-1]
    last.body[-1] = ast.parse("return 'wrong'").body[0]
    code = ast.unparse(module)
    reply = json.loads(answer(json.dumps({"exercise": exercise, "code": code}), print))
    steps = reply["replay"]["steps"]
    assert steps[0]["outcome"].endswith(" starts")
    wrong = next(step for step in steps if step["outcome"] == f"{last.name} returns 'wrong'")
    assert code.splitlines()[wrong["line"] - 1].strip() == "return 'wrong'"
