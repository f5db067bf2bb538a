"""Run or check the answer to an exercise."""

from typing import Any

from perceptron_core import Perceptron, plots

from ..checker.calling import explain_in_answer
from ..checker.catalogue import lesson_of
from ..checker.environment import run_script
from ..checker.judging import Work, check_source
from ..checker.replay import replay
from ..runtime.capture import MOST_CHARACTERS, capturing


def answer_exercise(job: dict[str, Any]) -> dict[str, Any]:
    """`{exercise, code, answers}` is a Check, and gives `{verdict, charts, replay}`. With `run`
    it is a Run, and gives `{error}`. `answers` has the code of the other exercises, by name."""
    perform = _run if job.get("run") else _check
    return perform(job["exercise"], job["code"], job.get("answers", {}))


def _run(exercise: str, code: str, answers: dict[str, str]) -> dict[str, Any]:
    names, notes = Work(lesson_of(exercise), answers | {exercise: code}).surroundings(exercise)
    try:
        run_script(code, names)
    except BaseException as error:
        return {"error": explain_in_answer(error)[-MOST_CHARACTERS:]}
    finally:
        for note in notes:
            print(note)
    return {"error": ""}


def _check(exercise: str, code: str, answers: dict[str, str]) -> dict[str, Any]:
    verdict = check_source(exercise, code, answers)
    with capturing() as drawn:
        # The replay draws a training loop that fails.
        if (picture := verdict.picture) and not verdict.departure:
            X, line = picture["X"], (picture["weights"], picture["bias"])
            # The core takes a rounding error for a tie. The rings must agree with the verdict.
            fires = Perceptron(*line).predict(X).tolist() != picture["predicted"]
            plots.boundary(Perceptron(*line, fire_at_zero=fires), X, picture["y"])
    reply = verdict.as_json() | {"evidence": verdict.evidence[-MOST_CHARACTERS:]}
    work = Work(lesson_of(exercise), answers | {exercise: code})
    steps = None if verdict.passed else replay(work, exercise, verdict)
    return {"verdict": reply, "charts": drawn.charts, "replay": steps}
