"""The manual's judge is real. tests/release/test_own_lesson.py builds its lesson and deck."""

import re

from perceptron_course import check
from perceptron_course.checker.tasks import TASKS
from support import ROOT

MANUAL = (ROOT / "docs/reference/writing.md").read_text("utf-8")
SAMPLES = [(m[2], m[3]) for m in re.finditer(r"(?ms)^(`{3,})(\w+)[^\n]*\n(.*?)^\1$", MANUAL)]


def test_the_example_judge_judges(monkeypatch):
    (module,) = (code for _, code in SAMPLES if "TASKS" in code)
    exec(module, scope := {"__package__": "perceptron_course.checker.tasks"})
    monkeypatch.setitem(TASKS, "net-input", scope["TASKS"]["net-input"])
    assert check("net-input", lambda X, w, b: b + X.dot(w))
    assert check("net-input", lambda X, w, b: X.dot(w)).mistake == "no-bias"
