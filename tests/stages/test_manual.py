"""The examples in the manual for authors are real."""

from perceptron_course import check
from perceptron_course.site.read.lesson import Sample, find
from perceptron_course.site.read.page import read_page
from perceptron_course.site.run.workers import Workers
from perceptron_course.tasks import TASKS
from support import REFERENCES, ROOT

PAGE = read_page("w.md", (ROOT / "docs/reference/writing.md").read_text("utf-8"), REFERENCES)
SAMPLES = find(Sample, PAGE.children)


def test_the_markdown_examples_make_a_lesson_that_runs():
    source = "\n".join(sample.code for sample in SAMPLES if sample.language == "markdown")
    steps = read_page("lessons/a.md", source, REFERENCES).steps
    results, _ = Workers().run(steps)
    values = [
        result.text for step, result in zip(steps, results, strict=True) if step.kind == "value"
    ]
    assert values == ["10", "6", "10"]


def test_the_example_judge_judges(monkeypatch):
    (module,) = (sample.code for sample in SAMPLES if "TASKS" in sample.code)
    exec(module, scope := {"__package__": "perceptron_course.tasks"})
    monkeypatch.setitem(TASKS, "net-input", scope["TASKS"]["net-input"])
    assert check("net-input", lambda X, w, b: b + X.dot(w))
    assert check("net-input", lambda X, w, b: X.dot(w)).mistake == "no-bias"
