"""Run or check the answer to an exercise."""

from contextlib import suppress
from typing import Any

from perceptron_core import Perceptron, plots

from ..checker import check_source
from ..runtime.capture import MOST_CHARACTERS, capturing
from ..runtime.running import explain, run


def run_answer(job: dict[str, Any]) -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": "__main__"}
    with capturing(), suppress(BaseException):  # Its functions may work though its last lines fail.
        run(job.get("earlier", ""), names, "your earlier answer")
    try:
        run(job["code"], names)
    except BaseException as error:
        return {"error": explain(error)[-MOST_CHARACTERS:]}
    return {"error": ""}


def check_answer(job: dict[str, Any]) -> dict[str, Any]:
    verdict = check_source(job["exercise"], job["code"], job.get("earlier", ""))
    with capturing() as drawn:
        if picture := verdict.picture:
            X, line = picture["X"], (picture["weights"], picture["bias"])
            # Rows on the line are ringed as the student's own tie rule has them.
            fires = Perceptron(*line).predict(X).tolist() != picture["predicted"]
            plots.boundary(Perceptron(*line, fire_at_zero=fires), X, picture["y"])
    reply = verdict.as_json() | {"evidence": verdict.evidence[-MOST_CHARACTERS:]}
    return {"verdict": reply, "charts": drawn.charts}
