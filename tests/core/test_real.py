import numpy as np
import pytest

from perceptron_core import load, real
from perceptron_course.site import tables


@pytest.fixture(scope="module")
def files():
    return {path.rpartition("/")[2]: content for path, content in tables.export().items()}


def test_the_tables_are_those_their_sources_describe():
    penguins, loans, firms, digits = map(load, ["penguins", "loans", "firms", "digits"])
    assert np.unique(penguins["species"], return_counts=True)[1].tolist() == [152, 68, 124]
    assert penguins["sex"][:4].tolist() == ["male", "female", "female", ""]
    assert (len(loans), len(loans["approve"]), len(firms["return"])) == (59, 1989, 142)
    assert (digits["pixels"].shape, digits["pixels"].max()) == ((1797, 64), 16)
    assert digits["digit"][:10].tolist() == list(range(10))


def test_the_exported_files_give_the_same_arrays(files, tmp_path, monkeypatch):
    expected = {name: load(name) for name in real.PACKAGES}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    monkeypatch.setattr(real, "EXPORTED", tmp_path)
    monkeypatch.delattr(real, "_from_package")
    for name, table in expected.items():
        exported = load(name)
        assert list(exported) == list(table)
        for title, column in table.items():
            np.testing.assert_array_equal(exported[title], column, strict=True)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("penguins", [b"Gorman", b"CC0", b"Permission is hereby granted"]),
        ("loans", [b"Hunter", b"MIT License"]),
        ("firms", [b"Balys", b"MIT License"]),
        ("digits", [b"Alpaydin", b"BSD 3-Clause"]),
    ],
)
def test_each_table_travels_with_its_credit_and_licence(files, name, words):
    assert all(word in files[f"{name}-credit.txt"] for word in words)


def test_an_unknown_table_lists_the_choices():
    with pytest.raises(ValueError, match="choose from penguins"):
        load("iris")
