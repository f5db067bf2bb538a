"""What the lessons on losses and digits compute, against arithmetic done another way."""

import io
import math
from contextlib import redirect_stdout

import numpy as np
import pytest
from edited import Edited
from sklearn.datasets import load_digits
from sklearn.linear_model import SGDClassifier
from threadpoolctl import threadpool_limits

from perceptron_core import plots
from support import blocks


def run(lesson):
    """The lesson's names, and the answer key of each question, without its reasons."""
    names, keys = {}, {}
    with redirect_stdout(io.StringIO()), plots.recording(), threadpool_limits(1):
        for step in blocks(lesson):
            if step.kind == "question":
                work, _, key = ("\n" + step.code).rpartition("\n{")
                exec(work, names)
                keys[step.name] = {
                    label: answer[0] if isinstance(answer, tuple) else answer
                    for label, answer in eval("{" + key, names).items()
                }
            elif step.kind != "exercise":
                exec(step.code, names)
    return names | {"keys": keys}


@pytest.fixture(scope="module")
def loss():
    return run("loss")


@pytest.fixture(scope="module")
def digits():
    return run("digits")


def ticked(key):
    return [[option for option, right in field.items() if right] for field in key.values()]


@pytest.mark.parametrize(
    ("name", "theirs"), [("perceptron", "perceptron"), ("hinge", "hinge"), ("logistic", "log_loss")]
)
def test_descend_takes_the_steps_of_scikit_learn(loss, name, theirs):
    X, y, rng = loss["X_noisy"], loss["y_noisy"], np.random.default_rng(0)
    order = np.concatenate([rng.permutation(len(X)) for _ in range(3)])
    settings = {"penalty": None, "learning_rate": "constant", "eta0": 0.25, "shuffle": False}
    library = SGDClassifier(theirs, **settings).partial_fit(X[order], y[order], classes=[0, 1])

    ours = loss["descend"](loss["A_noisy"], loss["derivatives"][name], [0.25] * 3)[-1]
    assert ours == pytest.approx([*library.coef_[0], *library.intercept_])


def test_the_corner_gives_the_known_runs_on_and(loss):
    assert {rule: v.tolist() for rule, v in loss["ends"].items()} == {
        "fire if z > 0": [2, 1, -2],
        "fire if z ≥ 0": [2, 1, -3],
        "a tie is wrong": [3, 2, -4],
        "a tie is right": [0, 0, 0],
    }


def test_the_answer_keys_on_losses(loss):
    keys = loss["keys"]
    # z = 1 - 2 + 0.5, and label 0 flips its sign.
    assert list(keys["three-losses"].values()) == [0.5, 0, 0, 0.5]
    assert ticked(keys["who-pulls"]) == [
        ["Perceptron", "Hinge", "Logistic"],
        ["Hinge", "Logistic"],
        ["Logistic"],
    ]
    assert ticked(keys["loss-curve"]) == [["A tenth of the rate"]]
    assert loss["logistic_loss"](-2) == pytest.approx(math.log(1 + math.e**2))


@pytest.mark.parametrize(
    ("rows", "epochs", "mistakes", "validation", "test"),
    [
        (20, 7, 52, [226, 293], [180, 234]),
        (100, 8, 102, [365, 359], [303, 305]),
        (300, 11, 232, [357, 366], [330, 329]),
        (1000, 45, 1222, [376, 382], [353, 354]),
    ],
)
def test_the_digit_reader_gives_the_reference_values(
    digits, rows, epochs, mistakes, validation, test
):
    pixels, y = load_digits(return_X_y=True)
    X = np.column_stack([pixels, np.ones(len(y))]).astype(np.int64)
    last, averaged = digits["fit"](digits["X_train"][:rows], digits["y_train"][:rows])

    def right(part):
        return [np.sum((X[part] @ W.T).argmax(1) == y[part]) for W in (last[-1], averaged[-1])]

    assert (len(last), right(slice(1000, 1400)), right(slice(1400, None))) == (
        epochs,
        validation,
        test,
    )

    # The dual form keeps no weights, only each row's scores and who has been corrected by whom.
    overlaps, scores = X[:rows] @ X[:rows].T, np.zeros((10, rows), dtype=np.int64)
    corrections, made = np.zeros((10, rows), dtype=np.int64), 0
    for row in list(range(rows)) * epochs:
        if (guess := scores[:, row].argmax()) != y[row]:
            corrections[[y[row], guess], row] += [1, -1]
            scores[[y[row], guess]] += np.outer([1, -1], overlaps[row])
            made += 1
    assert made == mistakes and (corrections @ X[:rows] == last[-1]).all()


def test_the_other_results_on_digits(digits):
    def right(W):
        return round(400 * digits["accuracy"](W, digits["X_val"], digits["y_val"]))

    assert digits["blank"].tolist() == [0, 32, 39]
    assert (right(digits["last"][0]), right(digits["W_sorted"])) == (318, 40)


def test_the_test_set_is_used_once():
    """With other images and labels in the test set, only the reported accuracy may change."""
    loading = 'pixels, y = digits["pixels"], digits["digit"]'
    spoilt = f"{loading}\npixels[1400:], y[1400:] = 16 - pixels[1400:], 9 - y[1400:]"
    before, after = Edited("digits", {}), Edited("digits", {loading: spoilt})

    changed = [code for code, text in before.values.items() if after.values[code] != text]
    assert changed == ["test_accuracy:.1%"]
    lines = zip(before.printed.splitlines(), after.printed.splitlines(), strict=True)
    assert [old.split()[:2] for old, new in lines if old != new] == [["test", "accuracy"]]


def test_the_answer_keys_on_digits(digits):
    keys = digits["keys"]
    # The scores start as 2, 6 and -1, and the row's squared length is 13.
    assert list(keys["ten-scores"].values()) == [1, 2, 6 - 13, -1 + 13]
    same_score, job = keys["three-jobs"].values()
    assert not same_score and ticked({"": job}) == [["Validation set"]]
    assert ticked(keys["overfit"]) == [["B"], ["C"]]
