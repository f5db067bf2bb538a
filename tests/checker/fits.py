"""Training functions, right and wrong, in the styles that students write."""

from itertools import cycle


def fit(update="RULE", start="w, b = np.zeros(2), 0.0", **parts):
    parts = {"rate": 1, "fires": ">", "after": "pass", "end": "w, b", "top": ""} | parts
    parts = {"epochs": "range(epochs)", "rows": "zip(X, y)"} | parts
    return """import random
import numpy as np
{top}
def fit(X, y, epochs=10):
    {start}
    for epoch in {epochs}:
        total = wrong = 0
        for x, label in {rows}:
            z = x[0] * w[0] + x[1] * w[1] + b
            e, t, r = label - int(z {fires} 0), 2 * label - 1, {rate}
            total, wrong = total + e, wrong + abs(e)
            {update}
        {after}
    return {end}
""".format(update=update, start=start, **parts).replace("RULE", "w = w + r * e * x; b += r * e")


PER_FEATURE = "for j in range(2): w[j] += r * e * x[j]"
RANDOM = "w, b = np.random.rand(2) / 10, 0.0"
OTHER_STARTS = [
    RANDOM,
    "w, b = np.ones(2), 1.0",
    "w, b = np.zeros(2), 0.25",
    "w, b = np.zeros(2), -1e-9",
    "w, b = X[0].copy(), 0",
    "w, b = np.random.default_rng().normal(size=2), random.Random().random()",
]
SHUFFLE = "order = np.random.permutation(len(y)); X, y = X[order], y[order]"
SIGNED = "if t * z <= 0: w += r * t * x; b += r * t"
BIAS_COLUMN = """import numpy as np
def fit(X, y, learning_rate=0.05, *, epochs=10):
    A, theta = np.c_[np.ones(len(X)), X], np.zeros(X.shape[1] + 1)
    for _ in range(epochs):
        for i in range(len(A)):
            theta += learning_rate * (y[i] - np.heaviside(A[i].dot(theta), 0)) * A[i]
    return theta[1:], theta[0]
"""
PLAIN_CLASS = """class Neuron:
    def __init__(self, n): self.w, self.b = [0] * n, 0
    def learn(self, x, label):
        e = label - (sum(a * c for a, c in zip(self.w, x)) + self.b > 0)
        self.w, self.b = [a + e * c for a, c in zip(self.w, x)], self.b + e
def fit(rows, labels, passes):
    neuron = Neuron(len(rows[0]))
    while passes > 0:
        passes -= 1
        for x, label in zip(rows.tolist(), labels.tolist()): neuron.learn(x, label)
    return [neuron.w, neuron.b]
"""
RIGHT = {
    "plain": {},
    "signed": {"update": SIGNED},
    "np.sign": {"update": "e = t - np.sign(z); RULE"},
    "labels changed in place": {
        "start": "w, b = np.zeros(2), 0.0; y[y == 0] = -1",
        "update": "e = label - (1 if z > 0 else -1); RULE",
    },
    "lists": {"update": f"b += r * e\n            {PER_FEATURE}", "start": "w, b = [0, 0], 0"},
    "own seed": {"rows": "((X[i], y[i]) for i in np.random.default_rng(3).permutation(len(y)))"},
    "no seed": {"rows": "random.Random().sample(list(zip(X, y)), len(y))"},
    "generator outside": {
        "top": "rng = np.random.default_rng()",
        "rows": "((X[i], y[i]) for i in rng.permutation(len(y)))",
    },
    "backwards": {"rows": "zip(X[::-1], y[::-1])"},
    "class by class": {"rows": "sorted(zip(X, y), key=lambda row: row[1])"},
    "shuffled": {"rows": "random.sample(list(zip(X, y)), len(y))"},
    "shuffled after each epoch": {"after": SHUFFLE},
    "stops when clean": {"after": "if not wrong: break"},
    "stops when all are right": {
        "update": SIGNED,
        "after": "if ((X @ w + b > 0) == y).all(): return w, b",
    },
    "reports its last epoch": {"end": "(print(epoch), (w, b))[1]"},
    "needs both classes": {"start": "w, b, high = np.zeros(2), 0, np.unique(y)[1]"},
    "columns": {"end": "2 * w.reshape(2, 1), np.array([2 * b])"},
    "single precision": {"start": "w, b = np.zeros(2, 'f4'), np.float32(0); X = X.astype('f4')"},
}
WRONG = [
    ("wrong-sign", {"update": "w -= r * e * x; b -= r * e"}),
    ("wrong-sign", {"update": "w += r * e * x; b -= r * e"}),
    ("wrong-sign", {"update": "w -= r * e * x; b += r * e"}),
    ("no-bias", {"update": "w += r * e * x"}),
    ("no-bias", {"update": "e = label - int(w @ x > 0); RULE"}),
    ("no-weights", {"update": "b += r * e"}),
    ("bias-rate", {"update": f"{PER_FEATURE}; b += r * e"}),
    ("bias-rate", {"update": "w += r * e * x; b += e", "rate": 0.1}),
    ("bias-rate", {"update": "w += r * e * x; b += e", "rate": 0.5}),
    ("assigned", {"update": "if e: w = r * e * x; b += r * e"}),
    ("assigned", {"update": "w += r * e * x; b = r * e"}),
    ("only-class-1", {"update": "if label * z <= 0: w += r * label * x; b += r * label"}),
    ("zero-one-labels", {"update": "e = label - np.sign(z); RULE"}),
    ("only-class-1", {"update": "if e > 0: RULE", "fires": ">"}),
    ("never-fires", {"update": SIGNED.replace("<=", "<")}),
    ("memorised", {"end": "[2, 1], -2"}),
    ("another-start", {"start": "w, b = X[0], 0", "update": "w += r * e * x; b += r * e"}),
    ("integer-weights", {"update": "w += r * e * x", "start": "w, b = np.zeros(2, int), 0"}),
    (
        "integer-weights",
        {"update": f"b += r * e\n            {PER_FEATURE}", "start": "w, b = np.array([0, 0]), 0"},
    ),
    ("errors-cancel", {"after": "if total == 0: break"}),
    ("errors-cancel", {"after": "if sum(y - (X @ w + b > 0)) == 0: break"}),
    ("early-return", {"after": "return w, b"}),
    ("early-return", {"update": "RULE; return w, b"}),
    ("early-return", {"update": "RULE\n            if e == 0: return w, b"}),
    ("ignores-epochs", {"epochs": "[0]"}),
    ("ignores-epochs", {"epochs": "range(10)"}),
    ("extra-epoch", {"epochs": "range(epochs + 1)"}),
    ("missing-epoch", {"epochs": "range(1, epochs)"}),
    ("always-updates", {"update": "w += r * t * x; b += r * t"}),
    (
        "batch",
        {"update": "pass", "after": "e = y - (X @ w + b > 0); w += r * e @ X; b += r * e.sum()"},
    ),
    ("skips-a-row", {"rows": "zip(X[:-1], y)"}),
    ("last-row-only", {"update": "pass", "after": "RULE"}),
    ("endless", {"after": "while wrong: pass"}),
    ("no-return", {"end": "None"}),
    ("early-return", {"update": "if e: RULE; return w, b", "end": "None"}),
    ("sometimes-returns", {"after": "if not wrong: return w, b", "end": "None"}),
    ("no-step", {"update": "e = label - z; RULE"}),
    ("no-step", {"update": "e = label - 1 / (1 + np.exp(-z)); RULE"}),
    *[("margin", {"update": SIGNED.replace("<= 0", test)}) for test in ("<= 1", "< 1") * 3],
    *[
        ("threshold", {"update": "e = label - int(z > 0.5); RULE", "rate": r})
        for r in (1, 0.1, 0.003)
    ],
    *[("tie-rule", {"fires": ">=", "rate": rate}) for rate in (1, 0.1, 0.003)],
    ("tie-rule", {"fires": ">=", "after": SHUFFLE}),
    *[("another-start", {"start": start}) for start in OTHER_STARTS],
    ("tie-rule", {"update": SIGNED, "after": "if ((X @ w + b >= 0) == y).all(): break", "rate": 1}),
    ("wrong-shape", {"end": "w * np.nan, b"}),
    ("error", {"rows": "((X[i], y[i]) for i in range(4))"}),
    ("unrepeatable", {"top": "v = np.zeros(2)", "end": "w + v.__iadd__(1), b"}),
    # No known mistake gives these results, so none may be named.
    ("", {"update": "e = label - int(z > 0.01 * r); RULE"}),
    ("", {"update": "w = w + r * e; b += r * e"}),
    ("", {"update": "w = w + r * e * x[::-1]; b += r * e"}),
    ("", {"update": "w = w + r * e * abs(x); b += r * e"}),
    ("", {"update": "RULE\n            if e: break"}),
    ("", {"rows": "zip(np.random.permutation(X), y)"}),
    ("", {"rows": "zip(X[:4], y)"}),
    ("", {"start": RANDOM, "end": "(print(epoch), (w, b))[1]"}),
    ("", {"rows": "zip(X.astype(int), y)"}),
    ("", {"epochs": "range(min(epochs, 100))", "fires": ">"}),
    ("", {"after": "if not e: break"}),
    ("", {"after": "if wrong <= len(y) // 4: break"}),
    ("", {"after": f"{SHUFFLE}\n        if total == 0: break", "rate": 1}),
    ("", {"after": "w = 0.99 * w"}),
    ("", {"update": "w -= r * e * x; b -= r * e", "rows": "zip(X[::-1], y[::-1])"}),
    (
        "",
        {
            "rows": "zip(X, (old := w.copy(), y)[1])",
            "after": "if (old == w).all(): break",
            "fires": ">",
        },
    ),
    ("", {"rows": "zip(X, (old := b, y)[1])", "after": "if old == b and epoch > 2: break"}),
    ("", {"update": SIGNED.replace("<=", "==")}),
    ("", {"update": SIGNED.replace("t * z <= 0", "(t * np.append(w * x, b) <= 0).any()")}),
]
RATES = (1, 0.1, 0.003)
STYLES = [{"rate": rate, "fires": fires} for rate in RATES for fires in (">", ">=")]


def log(when="epoch % every == 0", score="np.mean((X @ w + b > 0) == y)", **parts):
    parts = {"epochs": "range(1, epochs + 1)", "end": "log"} | parts
    parts["start"] = parts.get("start", "w, b = np.zeros(2), 0.0") + "; log = []"
    parts["after"] = parts.get("after", "pass") + f"\n        if {when}: log.append({score})"
    return fit(**parts).replace("fit(X, y, epochs=10)", "accuracy_log(X, y, epochs=100, every=20)")


RIGHT_LOGS = [
    *({"rate": rate} for rate in (1, 0.1, 0.3, 0.01)),
    {"update": SIGNED, "rate": 0.1},
    {"update": "e = t - np.sign(z); RULE"},
    {"update": "e = t - np.sign(z); RULE", "rate": 0.1},
    {"update": SIGNED, "end": "np.round(log, 2)"},
    {"epochs": "range(epochs)", "when": "(epoch + 1) % every == 0"},
    {"when": "True", "end": "log[every - 1 :: every]"},
]
BATCH = {"update": "pass", "after": "e = y - (X @ w + b > 0); w += e @ X; b += e.sum()"}
WRONG_LOGS = [
    *({"start": start} for start in OTHER_STARTS if "1e-9" not in start),
    {"start": "w, b = np.zeros(2), 0.1", "rate": 0.1},
    {"start": RANDOM, **BATCH},
    {"rows": "random.sample(list(zip(X, y)), len(y))"},
    {"rows": "sorted(zip(X, y), key=lambda row: row[1])"},
    {"rows": "zip(X[::-1], y[::-1])"},
    {"after": SHUFFLE},
    {"epochs": "range(epochs)"},
    {"when": "(epoch + 1) % every == 0"},
    {"when": "epoch % every == every - 1"},
    {"when": "epoch % 20 == 0"},
    {"rows": "(before := np.mean((X @ w + b > 0) == y), zip(X, y))[1]", "score": "before"},
    {"score": "1 - wrong / len(y)"},
    {"score": "np.mean((X @ w + b > 0) == y) * 100"},
    {"score": "np.sum((X @ w + b > 0) == y) / 4"},
    {"score": "0.5"},
    {
        "score": "max([*log, np.mean((X @ w + b > 0) == y)])",
        "when": "True",
        "end": "log[every - 1 :: every]",
    },
    {"update": "w += e * x"},
    {"update": "w += e * x; b += 2 * e"},
    BATCH,
    {"update": "RULE\n            if e: break"},
    {"rows": "zip(X[1:], y[1:])"},
    {"rows": "2 * list(zip(X, y))"},
    {"after": "if not wrong: break"},
    {"top": "kept = []", "end": "kept.extend(log) or kept"},
]
FIRES_AT_ZERO = "np.mean((X @ w + b >= 0) == y)"
WRONG_TIE_LOGS = [
    parts | {"rate": rate}
    for rate in (1, 0.1)
    for parts in (
        {"fires": ">=", "score": FIRES_AT_ZERO},
        {"fires": ">="},
        {"score": FIRES_AT_ZERO},
        {"update": SIGNED, "score": FIRES_AT_ZERO},
    )
]

STYLED_RIGHT = {
    name: fit(**parts, rate=rate) for (name, parts), rate in zip(RIGHT.items(), cycle(RATES))
}
STYLED_WRONG = [
    (mistake, fit(**style | parts)) for (mistake, parts), style in zip(WRONG, cycle(STYLES))
]
