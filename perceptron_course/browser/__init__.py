"""The Python side of the Run and Check buttons. Requests and replies are JSON."""

import json
from collections.abc import Callable, Iterator
from functools import lru_cache
from importlib import import_module

from ..runtime import ambient
from ..runtime.capture import capturing
from ..runtime.page import Page, Send
from .exercises import answer_exercise


def answer(request: str, send: Send) -> str:
    """Do a job that stands alone, and `send` what it prints. See `answer_exercise`."""
    job = json.loads(request)
    ambient.reset()
    if "table" in job:
        return json.dumps(import_module("perceptron_course.your_data").answer(job, send))
    with capturing(send) as captured:
        reply = answer_exercise(job)
    return json.dumps({"charts": captured.charts} | reply)


def follow(request: str, send: Send, on_start: Callable[[int], None]) -> Iterator[str]:
    """Run a page's block, for `{steps, edits, target}`. The job may be dropped after any reply.

    `on_start` is given the number of each step that is about to run.
    """
    job = json.loads(request)
    edits = {int(index): code for index, code in job["edits"].items()}
    page = _page(json.dumps(job["steps"]))
    page.on_start = on_start
    return map(json.dumps, page.run(job["target"], edits, send))


@lru_cache(maxsize=1)
def _page(steps: str) -> Page:
    return Page(json.loads(steps))
