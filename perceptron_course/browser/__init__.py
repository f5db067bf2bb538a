"""The Python side of the Run and Check buttons. Requests and replies are JSON."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from typing import Any

from perceptron_core import Perceptron, plots

from ..checker import check_source
from ..running import explain, run
from . import ambient
from .capture import MOST_CHARACTERS, capturing
from .page import Page, Send


def answer(request: str, send: Send) -> str:
    """Do a job that stands alone, and `send` what it prints.

    `{exercise, code, earlier}` gives `{verdict, charts}`. `{code, earlier}` gives
    `{error, charts}`. `earlier` is the answer that an exercise builds on, and may be left out.
    """
    job = json.loads(request)
    ambient.reset()
    if "table" in job:
        return json.dumps(import_module("perceptron_course.your_data").answer(job, send))
    perform = _check if "exercise" in job else _run
    with capturing(send) as captured:
        reply = perform(job)
    return json.dumps({"charts": captured.charts} | reply)


def follow(request: str, send: Send) -> Iterator[str]:
    """Run a page's block, for `{steps, edits, target}`. The job may be dropped after any reply."""
    job = json.loads(request)
    edits = {int(index): code for index, code in job["edits"].items()}
    return map(json.dumps, _page(json.dumps(job["steps"])).run(job["target"], edits, send))


@lru_cache(maxsize=1)
def _page(steps: str) -> Page:
    return Page(json.loads(steps))


def _run(job: dict[str, Any]) -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": "__main__"}
    with capturing(), suppress(BaseException):  # Its functions may work though its last lines fail.
        run(job.get("earlier", ""), names, "your earlier answer")
    try:
        run(job["code"], names)
    except BaseException as error:
        return {"error": explain(error)[-MOST_CHARACTERS:]}
    return {"error": ""}


def _check(job: dict[str, Any]) -> dict[str, Any]:
    verdict = check_source(job["exercise"], job["code"], job.get("earlier", ""))
    with capturing() as drawn:
        if picture := verdict.picture:
            X, line = picture["X"], (picture["weights"], picture["bias"])
            # Rows on the line are ringed as the student's own tie rule has them.
            fires = Perceptron(*line).predict(X).tolist() != picture["predicted"]
            plots.boundary(Perceptron(*line, fire_at_zero=fires), X, picture["y"])
    reply = verdict.as_json() | {"evidence": verdict.evidence[-MOST_CHARACTERS:]}
    return {"verdict": reply, "charts": drawn.charts}
