"""What each coding exercise must do. Its wording, starter, hints and solution are in its lesson.

Each module here lists its exercises in a `TASKS` of its own. An exercise needs a judge here only
if it names mistakes or has several right answers: see `catalogue` for the others.
"""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, NamedTuple

from ..calling import Answer
from ..verdict import Verdict


class Task(NamedTuple):
    """One exercise.

    Attributes:
        function: The name of the function to write.
        judge: Takes that function as an `Answer`, then that of `uses` or `reference`, if any.
        uses: An earlier exercise whose function the judge needs.
        stand_in: A correct answer, which later exercises call until the student's own passes.
        reference: The code of a correct answer. It serves as the stand-in too.
        starter: The code that its lesson gives the student. `catalogue` fills it in.
        caller: The kind of `Answer` that calls the student's code on a case.
    """

    function: str
    judge: Callable[..., Verdict]
    uses: str = ""
    stand_in: Callable[..., Any] | None = None
    reference: str = ""
    starter: str = ""
    caller: type[Answer] = Answer


def _gather() -> dict[str, Task]:
    tasks: dict[str, Task] = {}
    for module in iter_modules(__path__):
        for name, task in import_module(f"{__name__}.{module.name}").TASKS.items():
            if tasks.setdefault(name, task) is not task:
                raise ValueError(f"Two exercises are named {name!r}: see tasks/{module.name}.py.")
    return tasks


# Saved answers and links use these ids: never rename or reuse one.
TASKS = _gather()
