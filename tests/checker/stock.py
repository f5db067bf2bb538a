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
# The last answer of each is judged, and its verdict must match the pattern.
WORK = {
    "an option of their own fit": ({"and": FIT, "or": ACCURACY + TRIAL}, r"^Passed[^\n]*$"),
    "a wrong fit": ({"and": "def fit(): pass", "or": ACCURACY + TRIAL}, "^Passed.*in its place"),
    "a plot": ({"and": FIT, "boundary": LINE + PLOT}, "^Passed"),
    "two earlier answers": ({"and": FIT, "or": ACCURACY, "xor": LOG}, r"^Passed(?!.*place)"),
    "another's import": ({"and": FIT, "boundary": LINE + "np.eye(2)"}, "^Not.*import numpy as np"),
    "another's variable": ({"and": FIT, "boundary": LINE + "X"}, "^Not.*'X' is not defined"),
    "a library": ({"boundary": "import scipy\n" + LINE}, "^Not.*can import only NumPy"),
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
