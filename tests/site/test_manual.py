"""The examples in the manual for authors are real."""

import re

from perceptron_course import check
from perceptron_course.checker.tasks import TASKS
from perceptron_course.site.read.reader import read_page
from perceptron_course.site.run import workers
from support import REFERENCES, ROOT

MANUAL = (ROOT / "docs/reference/writing.md").read_text("utf-8")
SAMPLES = [(m[2], m[3]) for m in re.finditer(r"(?ms)^(`{3,})(\w+)[^\n]*\n(.*?)^\1$", MANUAL)]


def test_the_markdown_examples_make_a_lesson_that_runs():
    source = "\n".join(code for language, code in SAMPLES if language == "markdown")
    page = read_page("lessons/a.md", source, REFERENCES)
    assert page.problems == []
    steps = page.steps
    results, _ = workers.run(steps, ROOT)
    values = [
        result.text for step, result in zip(steps, results, strict=True) if step.kind == "value"
    ]
    assert values == ["10", "6", "10"]


def test_the_example_judge_judges(monkeypatch):
    (module,) = (code for _, code in SAMPLES if "TASKS" in code)
    exec(module, scope := {"__package__": "perceptron_course.checker.tasks"})
    monkeypatch.setitem(TASKS, "net-input", scope["TASKS"]["net-input"])
    assert check("net-input", lambda X, w, b: b + X.dot(w))
    assert check("net-input", lambda X, w, b: X.dot(w)).mistake == "no-bias"
