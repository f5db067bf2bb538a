"""Which exercises each lesson has, and the task that judges each one.

The lessons' Markdown is the source. The browser and a notebook's wheel have no Markdown, so the
build ships them the same facts in one file. A clone has no build, so its Markdown is read here.
"""

import ast
import json
import re
from functools import lru_cache, partial
from textwrap import dedent
from typing import Any, NamedTuple

import numpy as np

from ..paths import PACKAGE, SOURCES
from . import cases
from .comparing import judge_by_reference
from .tasks import TASKS, Task

SHIPPED = "exercises.json"  # Written by site/bundle.py.
FENCE = re.compile(
    r"^ *(?P<mark>`{3,}|~{3,})(?P<options>[^`\n]*)\n"
    r"(?P<code>(?:.*\n)*?) *(?P=mark)[`~]* *$"
    # An Inputs line may be wrapped. It ends at a blank line, a heading, a box or a fence.
    r"(?:\s*Inputs:(?P<inputs>.*(?:\n *[^\s#?!`~].*)*))?",
    re.MULTILINE,
)
OPTION = re.compile(r"""\b(exercise|solves)=["']([^"']+)""")


class Exercise(NamedTuple):
    """The fields of a starter's `Step` in the build. One with a judge needs only its name."""

    name: str
    code: str = ""
    inputs: str = ""
    reference: str = ""


def lesson_of(name: str) -> dict[str, Task]:
    """The tasks of this exercise's lesson by name, in order."""
    if (PACKAGE / SHIPPED).is_file():
        shipped = json.loads((PACKAGE / SHIPPED).read_text("utf-8"))
        lessons = [[Exercise(**fields) for fields in lesson] for lesson in shipped]
    else:
        pages = sorted(SOURCES.glob("docs/**/*.md"))
        lessons = [exercises_in(page.read_text("utf-8-sig")) for page in pages]
    lessons += [[Exercise(other)] for other in TASKS]  # A judge may be written before its lesson.
    for lesson in lessons:
        if any(exercise.name == name for exercise in lesson):
            return {exercise.name: task_for(exercise) for exercise in lesson}
    names = dict.fromkeys(exercise.name for lesson in lessons for exercise in lesson)
    raise ValueError(f"Unknown exercise {name!r}: choose from {', '.join(names)}.")


def task_for(exercise: Any) -> Task:
    """For an `Exercise` or a `Step`. Raises a ValueError that tells the author what is missing."""
    name = exercise.name
    if name in TASKS and exercise.inputs:
        raise ValueError(f"Exercise {name!r} has a judge in tasks already. Delete its Inputs line.")
    if name in TASKS:
        return TASKS[name]._replace(starter=exercise.code)
    if not exercise.inputs:
        raise ValueError(
            f"Nothing judges exercise {name!r}. Under its starter, say which inputs to generate, "
            'as in: Inputs: X=numbers("rows", "inputs"), w=floats("inputs"), b=floats()'
        )
    functions = [s.name for s in ast.parse(exercise.code).body if isinstance(s, ast.FunctionDef)]
    if not functions:
        raise ValueError(f"The starter of exercise {name!r} must define the function to write.")
    try:
        inputs = eval(f"Cases({exercise.inputs})", vars(cases) | {"np": np})
        next(inputs.generate())
    except Exception as error:
        problem = f"{type(error).__name__}: {error}" if str(error) else "no input is valid."
        raise ValueError(f"The Inputs line of exercise {name!r} is wrong. {problem}") from None
    judge = partial(judge_by_reference, cases=inputs)
    return Task(functions[-1], judge, reference=exercise.reference, starter=exercise.code)


@lru_cache(maxsize=64)
def exercises_in(markdown: str) -> list[Exercise]:
    """The exercises of one page. A test holds this to what the build's reader finds."""
    starters, solutions = {}, {}
    for fence in FENCE.finditer(markdown.expandtabs(4)):
        options, code = dict(OPTION.findall(fence["options"])), dedent(fence["code"])
        if "exercise" in options:
            starters[options["exercise"]] = code, (fence["inputs"] or "").strip()
        if "solves" in options:
            solutions[options["solves"]] = code
    return [
        Exercise(name, code, inputs, solutions.get(name, "") if inputs else "")
        for name, (code, inputs) in starters.items()
    ]
