"""A reader may edit any block. What the page then shows must describe the edited run."""

import numpy as np

from perceptron_course.runtime import ambient
from perceptron_course.runtime.page import Page
from perceptron_course.site.read.reader import read_page
from support import REFERENCES, ROOT


class Edited:
    """A lesson run with some code replaced, as far as the figure, table or question `until`.

    It runs as it does in the browser, so the assertions in hidden code are left out.
    """

    def __init__(self, lesson, edits, until=None):
        path = f"lessons/{lesson}.md"
        source = (ROOT / "docs" / path).read_text("utf-8")
        for old, new in edits.items():
            assert source.count(old) == 1, f"{old!r} should be typed once"
            source = source.replace(old, new)
        steps = read_page(path, source, REFERENCES).steps
        page = Page([{"kind": step.kind, "code": step.code, "runnable": True} for step in steps])
        self.values, self.results, self.printed = {}, {}, ""
        try:
            for index, result in page.walk(list(page.steps), {}):
                step = steps[index]
                assert "error" not in result, f"line {step.line}: {result['error']}"
                self.printed += result["output"]
                if step.kind == "value":
                    self.values[step.code.strip()] = result["text"]
                elif step.kind in ("table", "question"):
                    self.results[step.name] = page.published[index].returned
                if step.name == until and step.kind != "control":
                    break
        finally:
            ambient.reset()
        variables = page.variables.values
        self.names = {name: value for (visible, name), value in variables.items() if not visible}


def by_hand(X, y, orders):
    """The last and the averaged weights, each with the bias on the end."""
    rows = np.column_stack([X, np.ones(len(X))])
    v, held = np.zeros(rows.shape[1]), []
    for row in np.concatenate(orders):
        v = v + (y[row] - (rows[row] @ v > 0)) * rows[row]
        held.append(v)
    return v, np.mean(held, axis=0)
