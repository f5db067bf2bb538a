"""Answers to the exercises whose right result is known for each input."""

from perceptron_course.checker.tasks import TASKS

SIGNED = "(2 * y - 1) * (X @ w + b)"
RIGHT = [
    ("or", "X, y, w, b: sum((p*w[0] + q*w[1] > -b) == t for (p, q), t in zip(X, y)) / len(y)"),
    ("or", "X, y, w, b: 1 - np.abs(y - np.heaviside(X @ w + b, 0)).mean(dtype='f4')"),
    ("boundary", "w, b, x: -w[0] / w[1] * x - b / w[1]"),
    ("boundary", "w, b, x: np.linalg.solve([[w[1]]], [-b - w[0] * x])"),
    (
        "margin",
        f"(X, y, w, b): n = np.hypot.reduce([*w, b]); w /= n; b /= n; return min({SIGNED})",
    ),
    (
        "margin",
        f"X, y, w, b: min(min(({SIGNED})[y == k]) for k in (0, 1)) / (w@w + b*b) ** 0.5",
    ),
    ("scaling", "A, B: [((P - A.mean(0)) / A.std(0, ddof=1)).tolist() for P in (A, B)]"),
    ("scaling", "A, B: [(P - A.mean(0)) / (A.std(0) + 1e-8) for P in (A, B)]"),
    ("scaling", "(A, B): m, s = A.mean(0), A.std(0); A -= m; B -= m; return A / s, B / s"),
    ("baseline", "a, b: list(b).count(np.bincount(a).argmax()) / len(b)"),
    ("baseline", "a, b: np.mean(b == (a.mean() >= 0.5))"),
    ("recall", "y, p: sum(1 for a, b in zip(y, p) if a == b == 0) / list(y).count(0)"),
    ("lift", "X: X.prod(axis=1)"),
    ("lift", "X: np.c_[X, X[:, 0] / X[:, 1]]"),
    ("lift", "X: [[(p > 0) != (q > 0)] for p, q in X]"),
    ("lift", "X: np.c_[abs(X), abs(X.sum(axis=1))]"),
    ("lift", "X: np.c_[X**2, X.sum(axis=1) ** 2 / 3, np.ones(len(X))]"),
    ("lift", "X: np.sin(2 * np.arctan2(*X.T))"),
    ("forward", "X, W, b, v, c: [v @ (W @ x + b > 0) + c > 0 for x in X]"),
]
WRONG = [
    ("lift", "not-separable", "X: X.prod(axis=1).round(4)"),
    ("lift", "not-separable", "X: 9999 * np.sin(X.prod(axis=1) / 9999)"),
    (
        "logistic-loss",
        "overflow",
        f"X, y, w, b: np.mean(np.log1p(np.exp({SIGNED})) - {SIGNED})",
    ),
    (
        "scaling",
        "integer-array",
        "(A, B): m, s = A.mean(0), A.std(0); A[:] = (A - m) / s; return A, (B - m) / s",
    ),
    ("or", "", "X, y, w, b: 1.0"),
    ("or", "", "X, y, w, b: str(np.mean((X @ w + b > 0) == y))"),
    ("or", "", "X, y, w, b: np.mean((X @ w + b > 0.01) == y)"),
    ("or", "no-return", "X, y, w, b: print(np.mean((X @ w + b > 0) == y))"),
    ("or", "rounded", "X, y, w, b: round(np.mean((X @ w + b > 0) == y), 2)"),
    ("or", "percent", "X, y, w, b: 100 * np.mean((X @ w + b >= 0) == y)"),
    ("or", "count", "X, y, w, b: sum((X @ w + b > 0) == y)"),
    ("or", "four-rows", "X, y, w, b: sum((X @ w + b > 0) == y) / 4"),
    ("or", "error-rate", "X, y, w, b: np.mean((X @ w + b > 0) != y)"),
    ("or", "no-bias", "X, y, w, b: np.mean((X @ w > 0) == y)"),
    ("or", "fires-at-zero", "X, y, w, b: np.mean((X @ w + b >= 0) == y)"),
    ("or", "swapped", "X, y, w, b: np.mean((X[:, 0] * w[1] + X[:, 1] * w[0] + b > 0) == y)"),
    ("or", "error", "X, y, w, b: exit()"),
    ("or", "endless", "X, y, w, b: sum(1 for _ in iter(int, 1))"),
    ("boundary", "", "w, b, x: 2 - 2 * x"),
    ("boundary", "", "w, b, x: (-b - w[0] * x) // w[1]"),
    ("boundary", "wrong-sign", "w, b, x: (b + w[0] * x) / w[1]"),
    ("boundary", "bias-sign", "w, b, x: -w[0] / w[1] * x + b / w[1]"),
    ("boundary", "slope-sign", "w, b, x: w[0] / w[1] * x - b / w[1]"),
    ("boundary", "swapped", "w, b, x: (-b - w[1] * x) / w[0]"),
    ("boundary", "bias-not-divided", "w, b, x: -b - w[0] * x / w[1]"),
    ("margin", "not-scaled", f"X, y, w, b: min({SIGNED})"),
    ("margin", "length-without-bias", f"X, y, w, b: min({SIGNED}) / np.linalg.norm(w)"),
    ("margin", "squared-length", f"X, y, w, b: min({SIGNED}) / (w @ w + b * b)"),
    ("margin", "unsigned", "X, y, w, b: min(abs(X @ w + b)) / (w @ w + b * b) ** 0.5"),
    ("margin", "zero-one-labels", "X, y, w, b: min(y * (X @ w + b)) / (w @ w + b*b) ** 0.5"),
    ("margin", "class-0-only", f"X, y, w, b: min(({SIGNED})[y == 0]) / (w @ w + b*b) ** 0.5"),
    ("margin", "", f"X, y, w, b: min(1, *{SIGNED} / (w @ w + b * b) ** 0.5)"),
    ("scaling", "own-scale", "*parts: [(P - P.mean(0)) / P.std(0) for P in parts]"),
    ("scaling", "leak", "*p: [(P - np.vstack(p).mean(0)) / np.vstack(p).std(0) for P in p]"),
    ("scaling", "no-axis", "A, B: [(P - A.mean()) / A.std() for P in (A, B)]"),
    ("scaling", "variance", "A, B: [(P - A.mean(0)) / A.var(0) for P in (A, B)]"),
    (
        "scaling",
        "integer-array",
        "A, B: [((P - A.mean(0)) / A.std(0)).astype(P.dtype) for P in (A, B)]",
    ),
    ("scaling", "", "A, B: [(P - np.median(A, 0)) / A.std(0) for P in (A, B)]"),
    ("baseline", "peeks", "a, b: np.bincount(b).max() / len(b)"),
    ("baseline", "always-one", "a, b: np.mean(b == 1)"),
    ("baseline", "training-score", "a, b: np.bincount(a).max() / len(a)"),
    ("baseline", "", "a, b: np.mean(b == (a.mean() > 0.51))"),
    ("baseline", "", "a, b: np.mean(b == (a.sum() >= len(a) // 2))"),
    ("recall", "precision", "y, p: sum((y == 0) & (p == 0)) / sum(p == 0)"),
    ("recall", "other-class", "y, p: sum(y & p) / sum(y)"),
    ("recall", "accuracy", "y, p: np.mean(y == p)"),
    ("recall", "missed", "y, p: p[y == 0].mean()"),
    ("lift", "wrong-shape", "X: np.c_[X, X.prod(axis=1)].T"),
    ("lift", "wrong-shape", "X: np.eye(len(X), 99)"),
    ("lift", "not-separable", "X: np.c_[X, X**2, X**3, X**4]"),
    ("lift", "not-separable", "X: np.c_[np.sin(X), np.exp(X), np.hypot(*X.T)]"),
    ("lift", "not-separable", "X: np.c_[X, abs(X[:, 0] - X[:, 1])]"),
    ("lift", "not-separable", "X: np.c_[X, X.prod(axis=1).round()]"),
    ("forward", "no-hidden-step", "X, W, b, v, c: (X @ W.T + b) @ v + c > 0"),
    ("forward", "no-output-step", "X, W, b, v, c: (X @ W.T + b > 0) @ v + c"),
    ("forward", "fires-at-zero", "X, W, b, v, c: (X @ W.T + b >= 0) @ v + c >= 0"),
    ("forward", "fires-at-zero", "X, W, b, v, c: (X @ W.T + b > 0) @ v + c >= 0"),
    ("forward", "", "X, W, b, v, c: np.maximum(X @ W.T + b, 0) @ v + c > 0"),
]

HEADS = {
    "logistic-loss": "mean_loss(X, y, w, b)",
    "gradient": "gradient(v, a)",
    "hinge-step": "hinge_step(w, b, x, y, rate)",
    "many-classes": "update(W, x, y)",
    "confusion": "confusion(y, g, k)",
    "choose": "report(tr, va, te)",
}
SCORES = "z = X @ w + b; m = (2 * y - 1) * z; "
SCORE = "t = 2 * y - 1; m = t * (w @ x + b); "
GUESS = "g = np.argmax(W @ x); "
TABLE = "c = np.zeros((k, k), int); "
PASS = None

ANSWERS = {
    "logistic-loss": [
        (PASS, SCORES + "return np.mean(np.logaddexp(0, z) - y * z)"),
        (PASS, SCORES + "return sum(np.logaddexp(-s, 0) for s in m) / len(m)"),
        ("overflow", SCORES + "return np.log(1 + np.exp(-m)).mean()"),
        ("overflow", SCORES + "p = 1 / (1 + np.exp(-z)); return -np.log(abs(1 - y - p)).mean()"),
        ("sum", SCORES + "return np.logaddexp(0, -m).sum()"),
        ("each-row", SCORES + "return np.logaddexp(0, -m)"),
        ("mean-first", SCORES + "return np.logaddexp(0, -m.mean())"),
        ("wrong-sign", SCORES + "return np.logaddexp(0, m).mean()"),
        ("zero-one-labels", SCORES + "return np.logaddexp(0, -y * z).mean()"),
        ("no-labels", SCORES + "return np.logaddexp(0, -z).mean()"),
        ("no-bias", "return np.logaddexp(0, (1 - 2 * y) * (X @ w)).mean()"),
        ("", SCORES + "return np.logaddexp(1, -m).mean()"),
    ],
    "gradient": [
        (PASS, "return [2 * (np.dot(v, a) - 1) * x for x in a]"),
        ("downhill", "return 2 * (1 - v @ a) * a"),
        ("half", "return (v @ a - 1) * a"),
        ("slope-only", "return 2 * (v @ a - 1)"),
        ("times-weights", "return 2 * (v @ a - 1) * v"),
        ("no-dot-product", "return 2 * (v * a - 1) * a"),
        ("flat-above-one", "return -2 * max(0, 1 - v @ a) * a"),
    ],
    "hinge-step": [
        (PASS, SCORE + "w += rate * t * x * (m < 1); return w, b + rate * t * (m < 1)"),
        (PASS, SCORE + "s = rate * t * (m <= 1); return list(w + s * x), b + s"),
        ("never-moves", "return w, b"),
        ("sometimes-returns", SCORE + "\n    if m < 1: return w + rate * t * x, b + rate * t"),
        ("always-moves", SCORE + "return w + rate * t * x, b + rate * t"),
        ("perceptron", SCORE + "s = rate * t * (m <= 0); return w + s * x, b + s"),
        ("strict-perceptron", SCORE + "s = rate * t * (m < 0); return w + s * x, b + s"),
        ("uphill", SCORE + "s = rate * t * (m < 1); return w - s * x, b - s"),
        ("unsigned-step", SCORE + "s = rate * (m < 1); return w + s * x, b + s"),
        ("zero-one-labels", "s = rate * y * (y * (w @ x + b) < 1); return w + s * x, b + s"),
        ("frozen-bias", SCORE + "return w + rate * t * x * (m < 1), b"),
        ("bias-without-rate", SCORE + "s = t * (m < 1); return w + rate * s * x, b + s"),
        ("no-rate", SCORE + "s = t * (m < 1); return w + s * x, b + s"),
    ],
    "many-classes": [
        (PASS, GUESS + "V = W.copy(); V[y] += x; V[g] -= x; return V.tolist()"),
        ("no-return", GUESS + "W[y] += x; W[g] -= x"),
        ("never-moves", "return W"),
        ("only-adds", GUESS + "W[y] += x * (g != y); return W"),
        ("only-subtracts", GUESS + "W[g] -= x * (g != y); return W"),
        ("swapped", GUESS + "W[y] -= x; W[g] += x; return W"),
        ("lowest-score", "g = np.argmin(W @ x); W[y] += x; W[g] -= x; return W"),
        ("tie-to-last", "_, g = max(zip(W @ x, range(99))); W[y] += x; W[g] -= x; return W"),
        ("against-all", GUESS + "s = x * (g != y); W -= s; W[y] += 2 * s; return W"),
    ],
    "confusion": [
        (PASS, "return np.eye(k)[y].T @ np.eye(k)[g]"),
        ("nothing-counted", TABLE + "return c"),
        ("transposed", TABLE + "np.add.at(c, (g, y), 1); return c"),
        ("counted-once", TABLE + "c[y, g] += 1; return c"),
        ("mistakes-only", TABLE + "np.add.at(c, (y, g), y != g); return c"),
        ("", "k = max(*y, *g) + 1; return np.eye(k)[y].T @ np.eye(k)[g]"),
    ],
    "choose": [
        (PASS, "i = list(va).index(max(va)); return [i, te[i]]"),
        ("tie-by-test", "_, t, i = max(zip(va, te, range(9))); return i, t"),
        ("tie-by-test", "i = max(range(len(va)), key=lambda i: (va[i], te[i])); return i, te[i]"),
        ("tie-not-first", "i = np.argsort(va, kind='stable')[-1]; return i, te[i]"),
        ("tie-not-first", "*_, i = max(zip(va, tr, range(9))); return i, te[i]"),
        ("chooses-by-test", "return te.argmax(), te.max()"),
        ("chooses-by-training", "return tr.argmax(), te[tr.argmax()]"),
        ("reports-validation", "return va.argmax(), va.max()"),
        ("reports-best-test", "return va.argmax(), te.max()"),
    ],
}


def written(exercise, text):
    """`text` is a lambda's, or a function's arguments and body."""
    name = TASKS[exercise].function
    source = f"def {name}{text}" if text.startswith("(") else f"{name} = lambda {text}"
    return f"import numpy as np\n{source}"


# The exercise, the mistake's name ("" for one with none, PASS for a right answer), and the code.
RESULTS = [
    *((exercise, PASS, written(exercise, text)) for exercise, text in RIGHT),
    *((exercise, mistake, written(exercise, text)) for exercise, mistake, text in WRONG),
    *(
        (exercise, mistake, f"import numpy as np\ndef {HEADS[exercise]}:\n    {body}")
        for exercise, answers in ANSWERS.items()
        for mistake, body in answers
    ),
]
