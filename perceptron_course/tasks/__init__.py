"""What each coding exercise must do. Its wording, starter, hints and solution are in its lesson.

Each module here serves one lesson, and lists its exercises in a `TASKS` of its own.
"""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, NamedTuple

from ..verdict import Verdict


class Task(NamedTuple):
    """One exercise.

    Attributes:
        function: The name of the function to write.
        judge: Takes that function as an `Answer`, and after it the function of `uses`, if any.
        uses: An earlier exercise whose function the judge needs.
        stand_in: A correct answer, which later exercises call until the student's own passes.
    """

    function: str
    judge: Callable[..., Verdict]
    uses: str = ""
    stand_in: Callable[..., Any] | None = None


def lesson_of(exercise: str) -> dict[str, Task]:
    """The exercises of this one's lesson, in order."""
    if exercise not in TASKS:
        raise ValueError(f"Unknown exercise {exercise!r}: choose from {', '.join(TASKS)}.")
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    return next((m.TASKS for m in modules if exercise in m.TASKS), {exercise: TASKS[exercise]})


def _gather() -> dict[str, Task]:
    tasks: dict[str, Task] = {}
    for module in iter_modules(__path__):
        for name, task in import_module(f"{__name__}.{module.name}").TASKS.items():
            if tasks.setdefault(name, task) is not task:
                raise ValueError(f"Two exercises are named {name!r}: see tasks/{module.name}.py.")
    return tasks


# Saved answers and links use these ids: never rename or reuse one.
TASKS = _gather()
