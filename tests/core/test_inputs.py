import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from perceptron_core import Perceptron, Table, blobs, confusion_table, gate, load, pocket, train

X, y = gate("AND")
LEARNED = Perceptron([2, 1], -2)


@pytest.mark.parametrize("kind", [bool, np.uint8, np.int8, np.uint64, np.float16, float, object])
def test_any_numeric_type_gives_the_same_run(kind):
    rows, labels = X.astype(kind), y.astype(kind)
    rows.flags.writeable = labels.flags.writeable = False
    assert train(rows, labels).model == LEARNED


def test_lists_frames_and_column_vectors():
    frame = pd.DataFrame({"a": X[:, 0].astype(bool), "b": pd.array(X[:, 1], dtype="Int64")})
    for rows, labels in ((X.tolist(), y.tolist()), (frame, pd.Series(y)), (X, y[:, None])):
        assert train(rows, labels).model == LEARNED
        assert LEARNED.accuracy(rows, labels) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: train(X, 2 * y - 1), r"\+ 1\) // 2"),
        (lambda: train(X, y + 1), "pick one class"),
        (lambda: train(X, ["a", "b", "a", "b"]), "text"),
        (lambda: train(X.astype(str), y), "text"),
        (lambda: train([[np.nan]], [1]), "NaN"),
        (lambda: train([[np.inf]], [1]), "infinity"),
        (lambda: train([[None]], [1]), "missing"),
        (lambda: train(pd.DataFrame({"a": [pd.NA], "b": [1]}), [1]), "missing"),
        (lambda: train(np.ma.masked_equal(X, 0), y), "NaN"),
        (lambda: train([[1j]], [1]), "real number"),
        (lambda: train([[10**400]], [1]), "overflow"),
        (lambda: train(X * 1e200, y), "overflow"),
        (lambda: train([[1e308], [-1e308]], [1, 0]), "overflow"),
        (lambda: train([[1e308, 1e308]], [1], learning_rate=1e-100), "overflow"),
        (lambda: train([[1e10]], [1], start=Perceptron([1e308], 0)), "overflow"),
        (lambda: train([[1, 1]], [1], start=Perceptron([1e308, 1e308], 0)), "overflow"),
        (lambda: train(sparse.csr_matrix(X), y), r"sparse matrix: .* X.toarray\(\)"),
        (lambda: LEARNED.predict(sparse.csr_array(X)), "sparse matrix"),
        (lambda: train((row for row in X), y), "X is a generator"),
        (lambda: train({"a": [1]}, [1]), "X is a dict"),
        (lambda: train(X, y, fire_at_zero=y), "True or False"),
        (lambda: blobs(seed="1"), "seed must be a whole number"),
        (lambda: load(["penguins"]), "Unknown table"),
        (lambda: Table(["a"], [1, 2]), "list of rows"),
        (lambda: confusion_table(y, y, classes=["a"]), "classes must be two names"),
        (lambda: train(X * 10, y, learning_rate=1e308), "overflow"),
        (lambda: Perceptron([1e200], 0).predict([[1e200]]), "overflow"),
        (lambda: train([], []), "empty"),
        (lambda: train([[1, 2], [3]], [0, 1]), "ragged"),
        (lambda: train([1, 2], [0, 1]), "reshape"),
        (lambda: train(X, y[:3]), "4 rows but y has 3"),
        (lambda: train(X, X), "one label per row"),
        (lambda: train(X, y, learning_rate=0), "above 0"),
        (lambda: train(X, y, learning_rate=-1), "above 0"),
        (lambda: train(X, y, learning_rate=np.nan), "NaN"),
        (lambda: train(X, y, max_epochs=0), "whole number"),
        (lambda: train(X, y, seed=1.5), "whole number"),
        (lambda: train(X, y, fire_at_zero="False"), "True or False"),
        (lambda: train(X, y, start=[1, 1]), "must be a Perceptron"),
        (lambda: train(X, y, start=Perceptron([1], 0)), "one weight per feature"),
        (lambda: LEARNED.predict([[1, 2, 3]]), "rows of 2 features"),
        (lambda: pocket(LEARNED), "Pass the run"),
        (lambda: gate("ANT"), "choose from AND"),
        (lambda: gate("AND", inputs=64), "too large"),
        (lambda: Table(["a"], [[1, 2]]), "one per header"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_bad_input_names_cause_and_remedy(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_model_is_immutable():
    weights = np.array([2.0, 1.0])
    model = Perceptron(weights, -2)
    weights[0] = 9
    with pytest.raises(AttributeError):
        model.bias = 0
    with pytest.raises(ValueError, match="read-only"):
        model.weights[0] = 0
    assert {model} == {LEARNED}


def test_tables_keep_text_as_text():
    assert "<td>&lt;b&gt;</td>" in Table(["a"], [["<b>"]])._repr_html_()


def test_confusion_table_has_truth_down_the_side():
    assert confusion_table([0, 0, 0, 1], [1, 1, 0, 1]).rows == [["0", 1, 2], ["1", 0, 1]]
