"""A reader may edit any block. What the page then shows must describe the edited run."""

import ast
import io
from contextlib import redirect_stdout

import numpy as np

from perceptron_core import plots
from perceptron_course.runtime.values import show
from perceptron_course.site.read.lesson import Step
from perceptron_course.site.read.page import read_page
from support import REFERENCES, ROOT


class WithoutClaims(ast.NodeTransformer):
    """Assertions vouch for the prose about the published run, which an edit may rightly undo."""

    def visit_Assert(self, node):
        return ast.copy_location(ast.Pass(), node)


class Edited:
    """A lesson run with some code replaced, as far as the figure, table or question `until`."""

    def __init__(self, lesson, edits, until=None):
        path = f"lessons/{lesson}.md"
        source = (ROOT / "docs" / path).read_text("utf-8")
        for old, new in edits.items():
            assert source.count(old) == 1, f"{old!r} should be typed once"
            source = source.replace(old, new)
        self.names, self.values, self.results = {}, {}, {}
        with redirect_stdout(io.StringIO()) as printed, plots.recording():
            for step in read_page(path, source, REFERENCES).steps:
                self._run(step)
                if step.name == until:
                    break
        self.printed = printed.getvalue()

    def _run(self, step: Step):
        if step.kind == "value":
            self.values[step.code.strip()] = show(step.code.strip(), self.names)
        elif step.kind not in ("exercise", "listing", "control"):
            code = WithoutClaims().visit(ast.parse(step.code))
            last = code.body.pop() if step.kind in ("table", "question") else None
            exec(compile(code, step.kind, "exec"), self.names)
            if last:
                self.results[step.name] = eval(ast.unparse(last), self.names)


def by_hand(X, y, orders):
    """The last and the averaged weights, each with the bias on the end."""
    rows = np.column_stack([X, np.ones(len(X))])
    v, held = np.zeros(rows.shape[1]), []
    for row in np.concatenate(orders):
        v = v + (y[row] - (rows[row] @ v > 0)) * rows[row]
        held.append(v)
    return v, np.mean(held, axis=0)
