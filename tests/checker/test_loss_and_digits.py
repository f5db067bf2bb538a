"""Right answers in other styles pass, and each usual mistake is named."""

import pytest

from perceptron_course import check_source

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
        ("chooses-by-test", "return te.argmax(), te.max()"),
        ("chooses-by-training", "return tr.argmax(), te[tr.argmax()]"),
        ("reports-validation", "return va.argmax(), va.max()"),
        ("reports-best-test", "return va.argmax(), te.max()"),
    ],
}


@pytest.mark.parametrize(
    ("exercise", "mistake", "body"),
    [(exercise, *answer) for exercise, answers in ANSWERS.items() for answer in answers],
)
def test_verdict(exercise, mistake, body):
    verdict = check_source(exercise, f"import numpy as np\ndef {HEADS[exercise]}:\n    {body}")
    assert (verdict.passed, verdict.mistake) == (mistake is PASS, mistake or ""), verdict
