import sys

import pytest

from perceptron_course import check_source
from perceptron_course.tasks import TASKS
from support import LESSONS, blocks, call

BLOCKS = [block for lesson in LESSONS for block in blocks(lesson)]
STARTERS = {block.name: block.code for block in BLOCKS if block.kind == "exercise"}
SOLUTIONS = {block.options["solves"]: block.code for block in BLOCKS if "solves" in block.options}


def test_every_exercise_is_in_a_lesson():
    assert STARTERS.keys() == SOLUTIONS.keys() == TASKS.keys()


@pytest.mark.parametrize("exercise", TASKS)
def test_the_solution_passes_and_the_starter_fails(exercise):
    assert check_source(exercise, SOLUTIONS[exercise]).passed
    expected = {"debug": "wrong-sign", "lift": "not-separable"}.get(exercise, "not-started")
    verdict = check_source(exercise, STARTERS[exercise])
    assert (verdict.passed, verdict.mistake) == (False, expected)


def fit(update, start="w, b = np.zeros(2), 0.0", after="pass", rate=1, fires=">"):
    return f"""import numpy as np
def fit(X, y, epochs=10):
    {start}
    for epoch in range(epochs):
        total = 0
        for x, label in zip(X, y):
            z = x[0] * w[0] + x[1] * w[1] + b
            e, t, r = label - int(z {fires} 0), 2 * label - 1, {rate}
            total += e
            {update}
        {after}
    return w, b
"""


RULE = "w = w + r * e * x; b += r * e"
PER_FEATURE = "for j in range(2): w[j] += r * e * x[j]"
RANDOM = "w, b = np.random.rand(2) / 10, 0.0"
SHUFFLE = "order = np.random.permutation(len(y)); X, y = X[order], y[order]"
VALID = [
    {"update": RULE},
    {"update": "if t * z <= 0: w += r * t * x; b += r * t"},
    {"update": f"b += r * e\n            {PER_FEATURE}", "start": "w, b = [0, 0], 0"},
    {"update": RULE, "start": "w, b = np.random.default_rng(3).normal(size=2), 0.3"},
    {"update": RULE, "start": "w, b = np.zeros(2), 0; X, y = X[::-1], y[::-1]"},
    {"update": RULE, "start": RANDOM, "after": SHUFFLE},
]
MISTAKES = [
    ("wrong-sign", {"update": "w -= r * e * x; b -= r * e"}),
    ("wrong-sign", {"update": "w += r * e * x; b -= r * e"}),
    ("no-bias", {"update": "w += r * e * x"}),
    ("bias-per-feature", {"update": f"{PER_FEATURE}; b += r * e"}),
    ("assigned", {"update": "if e: w = r * e * x; b += r * e"}),
    ("assigned", {"update": "w = r * e * x; b += r * e"}),
    ("zero-one-labels", {"update": "if label * z <= 0: w += r * label * x; b += r * label"}),
    ("never-fires", {"update": "if t * z < 0: w += r * t * x; b += r * t"}),
    (
        "integer-weights",
        {"update": "w += r * e * x; b += r * e", "start": "w, b = np.zeros(2, int), 0"},
    ),
    (
        "integer-weights",
        {"update": f"b += r * e\n            {PER_FEATURE}", "start": "w, b = np.array([0, 0]), 0"},
    ),
    ("errors-cancel", {"update": RULE, "after": "if total == 0: break"}),
    ("early-return", {"update": RULE, "after": "return w, b"}),
    ("early-return", {"update": f"{RULE}; return w, b"}),
    ("no-bias", {"update": "e = label - int(w @ x > 0); w += r * e * x; b += r * e"}),
    ("zero-one-labels", {"update": f"e = label - np.sign(z); {RULE}"}),
    ("early-return", {"update": f"{RULE}\n            if e == 0: return w, b"}),
    ("errors-cancel", {"update": RULE, "after": "if sum(y - (X @ w + b > 0)) == 0: break"}),
    ("bias-per-feature", {"update": f"{PER_FEATURE}; b += r * e", "start": RANDOM}),
    ("wrong-sign", {"update": "w -= r * e * x; b -= r * e", "start": RANDOM, "after": SHUFFLE}),
    ("always-updates", {"update": "w += r * t * x; b += r * t"}),
]
STYLES = [{"rate": rate, "fires": fires} for rate in (1, 0.1, 0.01) for fires in (">", ">=")]


@pytest.mark.parametrize("parts", VALID)
def test_any_valid_implementation_passes(parts):
    for style in STYLES:
        assert check_source("and", fit(**parts, **style)), style


@pytest.mark.parametrize(("mistake", "parts"), MISTAKES)
def test_a_known_mistake_is_named_with_evidence(mistake, parts):
    for style in STYLES:
        verdict = check_source("and", fit(**parts, **style))
        assert (verdict.passed, verdict.mistake) == (False, mistake), style
        assert "xpected" in verdict.evidence or "Cannot cast" in verdict.evidence


@pytest.mark.parametrize(
    ("exercise", "mistake", "result"),
    [
        ("and", "memorised", "X, y, e: ([2, 1], -2)"),
        ("and", "wrong-shape", "X, y, e: None"),
        ("and", "wrong-shape", "X, y, e: ([np.nan, 1], 0)"),
        ("and", "error", "X, y, e: exit()"),
        ("or", "", "X, y, w, b: 1.0"),
        ("or", "no-return", "X, y, w, b: None"),
        ("or", "percent", "X, y, w, b: 100 * np.mean((X @ w + b >= 0) == y)"),
        ("or", "count", "X, y, w, b: sum((X @ w + b > 0) == y)"),
        ("or", "no-bias", "X, y, w, b: np.mean((X @ w > 0) == y)"),
        ("xor", "wrong-length", "X, y, epochs, every: [0.5] * 5"),
        ("xor", "wrong-accuracy", "X, y, epochs, every: [0.5] * (epochs // every)"),
        ("xor", "wrong-accuracy", "X, y, n, every: [1 - (y.mean() == 0.5) / 2] * (n // every)"),
        ("lift", "wrong-shape", "X: np.c_[X, X.prod(axis=1)].T"),
        ("xor", "percent", "X, y, epochs, every: [100] * 5"),
        ("boundary", "", "w, b, x: 2 - 2 * x"),
        ("boundary", "wrong-sign", "w, b, x: (b + w[0] * x) / w[1]"),
        ("boundary", "bias-sign", "w, b, x: -w[0] / w[1] * x + b / w[1]"),
        ("boundary", "swapped", "w, b, x: (-b - w[1] * x) / w[0]"),
        ("margin", "not-scaled", "X, y, w, b: min((2 * y - 1) * (X @ w + b))"),
        ("margin", "length-without-bias", "X, y, w, b: min((2*y-1) * (X@w+b)) / np.hypot(*w)"),
        ("margin", "unsigned", "X, y, w, b: min(abs(X @ w + b)) / (w @ w + b * b) ** 0.5"),
        ("margin", "zero-one-labels", "X, y, w, b: min(y * (X @ w + b)) / (w @ w + b*b) ** 0.5"),
        ("scaling", "own-scale", "*parts: [(P - P.mean(0)) / P.std(0) for P in parts]"),
        ("scaling", "leak", "*p: [(P - np.vstack(p).mean(0)) / np.vstack(p).std(0) for P in p]"),
        ("scaling", "no-axis", "A, B: [(P - A.mean()) / A.std() for P in (A, B)]"),
        ("baseline", "peeks", "a, b: np.bincount(b).max() / len(b)"),
        ("baseline", "always-one", "a, b: np.mean(b == 1)"),
        ("recall", "precision", "y, p: sum((y == 0) & (p == 0)) / sum(p == 0)"),
        ("recall", "other-class", "y, p: sum(y & p) / sum(y)"),
        ("lift", "not-separable", "X: np.c_[X, X**2]"),
        ("forward", "no-hidden-step", "X, W, b, v, c: (X @ W.T + b) @ v + c > 0"),
        ("forward", "no-output-step", "X, W, b, v, c: (X @ W.T + b > 0) @ v + c"),
    ],
)
def test_other_mistakes(exercise, mistake, result):
    source = f"import numpy as np\n{TASKS[exercise].function} = lambda {result}"
    verdict = check_source(exercise, source)
    assert (verdict.passed, verdict.mistake) == (False, mistake)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("y, epochs=10", "y, *, epochs=10"),
        ("y, epochs=10", "y, rate=0.1, epochs=10"),
        ("epochs", "passes"),
        ("return w, b", "return 2 * w.reshape(2, 1), np.array([2 * b]) + 0 / len(set(y) - {0})"),
        ("np.zeros(2), 0.0", "np.zeros(2, 'f4'), np.float32(0); X = X.astype('f4')"),
    ],
)
def test_signatures_and_types_are_a_matter_of_style(old, new):
    verdict = check_source("and", fit(RULE).replace(old, new))
    assert verdict.passed, verdict


def test_the_evidence_for_a_bias_moved_per_feature():
    verdict = check_source("and", fit(f"{PER_FEATURE}; b += r * e", rate=0.1))
    assert "b = 0.2" in verdict.evidence


def test_a_traceback_shows_only_the_students_lines():
    evidence = check_source("and", "def fit(X, y, epochs):\n    return X[99]").evidence
    assert evidence.count("File ") == 1
    assert "line 2" in evidence and "X[99]" in evidence


@pytest.mark.parametrize(("source", "status"), [(SOLUTIONS["and"], 0), (STARTERS["and"], 1)])
def test_a_file_saved_on_windows_is_checked_locally(tmp_path, source, status):
    (tmp_path / "a.py").write_text(source, "utf-8-sig", newline="\r\n")
    result = call(sys.executable, "-m", "perceptron_course", "AND", "a.py", cwd=tmp_path)
    assert result.returncode == status
    assert ("Not yet" if status else "Passed") in result.stdout
