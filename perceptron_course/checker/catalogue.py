"""Which exercises each lesson has, and the task that judges each one.

The lessons' Markdown is the source. The browser and a notebook's wheel have no Markdown, so the
build ships them the same facts in one file.
"""

import ast
import json
import re
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from . import cases
from .comparing import judge_by_reference
from .tasks import TASKS, Task

PACKAGE = Path(__file__).parents[1]
SHIPPED = "exercises.json"  # Written by site/bundle.py.
STARTER_FENCE = re.compile(r"""^[ \t]*[`~]{3,}.*\bexercise=["']?([^"'\s]+)""", re.MULTILINE)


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
        lessons = _read_lessons(name)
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
        return TASKS[name]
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
    return Task(functions[-1], judge, reference=exercise.reference)


def _read_lessons(name: str) -> list[list[Exercise]]:
    """In a clone or a full install. The build's reader is slow to load, and may not be installed,
    so it is used only for the lesson that is asked for, and only if that has an Inputs line."""
    from ..command import SOURCES

    lessons = []
    for path in sorted(SOURCES.glob("docs/**/*.md")):
        text = path.read_text("utf-8-sig")
        names = STARTER_FENCE.findall(text)
        if name in names and not TASKS.keys() >= set(names):
            lessons.append(_starters_in(path, text))
        else:
            lessons.append([*map(Exercise, names)])
    return lessons


def _starters_in(path: Path, text: str) -> list[Any]:
    try:
        from ..site.read.reader import read_page
    except ModuleNotFoundError as error:
        advice = 'In the course\'s folder, run: pip install ".[site]"'
        raise ValueError(f"Reading {path.name} needs {error.name}. {advice}") from None
    return [step for step in read_page(path.name, text).steps if step.kind == "exercise"]
