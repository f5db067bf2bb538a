"""Every answer that the tests know, and some whole pieces of work, for the tests of parity."""

import os

from checker import fits
from checker.results import RESULTS

EXHAUSTIVE = bool(os.environ.get("EXHAUSTIVE"))
_LOGS = [*fits.RIGHT_LOGS, *fits.WRONG_LOGS, *fits.WRONG_TIE_LOGS]
_FITS = [*fits.STYLED_RIGHT.values(), *(source for _, source in fits.STYLED_WRONG)]
ANSWERS = [
    *((exercise, source) for exercise, _, source in RESULTS),
    *(("and", source) for source in _FITS),
    *(("xor", fits.log(**parts)) for parts in _LOGS),
]
# Each route judges an answer afresh, so the whole stock takes minutes.
SAMPLE = ANSWERS if EXHAUSTIVE else ANSWERS[::25]

FIT = """import numpy as np
def fires(w, b, x):
    return int(w @ x + b > 0)
def fit(X, y, epochs=10, alpha=1.0):
    w, b = np.zeros(X.shape[1]), 0.0
    for epoch in range(epochs):
        for x, label in zip(X, y):
            error = label - fires(w, b, x)
            w, b = w + alpha * error * x, b + alpha * error
    return w, b
X, y = np.eye(2), np.array([1, 0])
"""
ENDLESS = "def fit(X, y, epochs=10):\n    while True: pass\n"
ACCURACY = """import numpy as np
def accuracy(X, y, w, b):
    return np.mean((X @ w + b > 0) == y)
"""
TRIAL = "print(*fit(np.eye(2), np.array([1, 0]), alpha=0.5))\n"
LINE = "def boundary_x2(w, b, x1):\n    return -(w[0] * x1 + b) / w[1]\n"
LOG = """def accuracy_log(X, y, epochs=100, every=20):
    w, b, log = 0.0 * X[0], 0.0, []
    for epoch in range(1, epochs + 1):
        for x, label in zip(X, y):
            error = label - fires(w, b, x)
            w, b = w + error * x, b + error
        log.append(accuracy(X, y, w, b))
    return log[every - 1 :: every]
"""
PLOT = """from perceptron_core import Perceptron, gate, plots
plots.boundary(Perceptron(*fit(*gate("AND"))), *gate("AND")).panels
"""
# The name `w` is used, but as an argument.
UNUSED = """from turtle import shape, width as w
import math, scipy
from numpy import in1d, zeros
zeros(math.ceil(1.5)).shape
"""
# NumPy 2.1 runs each of these. The browser's NumPy does not.
REMOVED = [
    "int(a @ a.reshape(-1, 1) > 0)",
    "float(a[:1])",
    "a[0] = a[:1]",
    "[0, 1][a[0] > 0]",
    "bool(a[:0])",
    "np.sum(x for x in a)",
    "np.cross(a, a)",
    "np.bincount([1.0])",
    "np.in1d(a, a)",
    "np.trapz(a)",
    "np.row_stack([a, a])",
    "np.reshape(a, newshape=2)",
    "np.percentile(a, 50, interpolation='lower')",
    "a.tostring()",
]
# Some versions of NumPy warn of these, but all run them.
DEPRECATED = ["a.shape = (2, 1)", "np.fix(a)", "np.random.random_integers(3)", "np.matrix(a)"]
BY_VERSION = {
    line: LINE.replace("    return", f"    a = np.ones(2); {line}\n    return")
    for line in [*REMOVED, *DEPRECATED]
}
# The last answer of each is judged, and its verdict must match the pattern.
WORK = {
    "an option of their own fit": ({"and": FIT, "or": ACCURACY + TRIAL}, r"^Passed[^\n]*$"),
    "a wrong fit": ({"and": "def fit(): pass", "or": ACCURACY + TRIAL}, "^Passed.*in its place"),
    "a plot": ({"and": FIT, "boundary": LINE + PLOT}, "^Passed"),
    "two earlier answers": ({"and": FIT, "or": ACCURACY, "xor": LOG}, r"^Passed(?!.*place)"),
    "no import of NumPy": ({"boundary": LINE + "np.eye(2)"}, "^Passed"),
    "no import of the starter's": ({"boundary": LINE + "gate('OR')"}, "^Passed"),
    "another's import": ({"and": FIT + "import math", "boundary": LINE + "math.e"}, "^Not.*'math'"),
    "another's variable": ({"and": FIT, "boundary": LINE + "X"}, "^Not.*'X' is not defined"),
    "a library": ({"boundary": LINE + "import scipy\nscipy.pi"}, "^Not.*can import only NumPy"),
    "a module that the browser lacks": (
        {"boundary": LINE + "import pwd\npwd.getpwall"},
        "^Not.*No module named 'pwd'",
    ),
    "imports that an editor added": ({"boundary": LINE + UNUSED}, "^Passed"),
    "a magic": ({"boundary": "%precision\n" + LINE}, "^Not.*a command for Jupyter"),
    "a normal exit": ({"boundary": LINE + "import sys\nsys.exit(0)"}, "^Passed"),
    "a plain exit": ({"boundary": LINE + "exit()"}, "^Passed"),
    "a name of IPython's": ({"boundary": LINE + "display(1)"}, "^Not.*'display' is not defined"),
    "a failing exit": ({"boundary": LINE + "import sys\nsys.exit(3)"}, "^Not.*SystemExit: 3"),
    "a check of its own": (
        {"boundary": LINE + "from perceptron_course import check\ncheck('boundary', boundary_x2)"},
        "^Passed",
    ),
    "a random number": (
        {"boundary": "import random\nr = random.random()\nboundary_x2 = lambda w, b, x1: r"},
        "^Not.*got 0.8",
    ),
}
