"""Judge one answer of one student."""

import json

from ..checker.judging import check_source
from ..runtime import ambient
from ..runtime.capture import capturing


def mark(exercise: str, answers: str) -> str:
    """One verdict, as JSON. `answers` is JSON too: one student's code, by exercise."""
    codes = json.loads(answers)
    ambient.reset()  # The same Python has run this student's other answers.
    with capturing():
        return json.dumps(check_source(exercise, codes[exercise], codes).as_json())
