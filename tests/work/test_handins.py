"""Sorting a drop, on simulated exports that have the layout of Blackboard's and Gradescope's."""

import json

import pytest
import yaml
from handins import work, zipped

from perceptron_course.marking import handins

WORK = work("typed", exercise_a="pass")
RECEIPT = "Name: {}\r\nAssignment: Lab 1\r\nDate Submitted: Monday\r\n\r\nFiles:\r\n"


def read(present=0, **drop):
    names = [name.replace("_", ".") for name in drop]
    return json.loads(handins.read_drop(names, [memoryview(d) for d in drop.values()], present))


def rows(drop):
    return [(row["name"], row["problem"]) for row in drop["handIns"]]


def test_blackboards_receipts_give_names_and_count_against_no_limit():
    export = {}
    for number in range(handins.MOST_HAND_INS):
        attempt = f"Lab 1_s{number}_attempt_2030-01-31-09-00-00"
        export[f"{attempt}.txt"] = RECEIPT.format(f"Zoé {number} (s{number})")
        export[f"{attempt}_work.py.txt" if number else f"{attempt}_photo.JPG"] = WORK
    drop = read(class_zip=zipped(export))
    assert rows(drop) == [
        *((f"Zoé {number} (s{number})", "") for number in range(1, 1000)),
        ("Zoé 0 (s0)", "None of this student's files is work."),
    ]
    assert len(drop["setAside"]) == 1001
    assert "1,000 hand-ins" in read(present=1, class_zip=zipped(export))["refusal"]


@pytest.mark.parametrize("allow_unicode", [True, False])
def test_gradescopes_names_are_read_as_a_yaml_library_writes_them(allow_unicode):
    names = ["Ada King", "Émile O'Neil", '\'Iolani: "Io"', "李 😀", "No"]
    earlier = [{":submitters": [{":name": "An earlier partner"}]}]
    records = {
        f"submission_{n}": {":history": earlier, ":submitters": [{":name": name, ":sid": f"0{n}"}]}
        for n, name in enumerate(names)
    }
    records["submission_10"] = {":submitters": [{":email": "a", ":name": n} for n in "AB"], ":z": 0}
    metadata = yaml.safe_dump(records, allow_unicode=allow_unicode, explicit_start=True)
    export = {f"export/{folder}/mine/work.py": WORK for folder in [*records, "submission_11"]}
    drop = read(class_zip=zipped(export | {"export/submission_metadata.yml": metadata}))
    expected = [*(f"{name} (0{n})" for n, name in enumerate(names)), "A and B", "typed"]
    assert rows(drop) == [(name, "") for name in expected]


@pytest.mark.parametrize("stored", ["Zoé".encode(), "Zoe\u0301".encode(), "Zoé".encode("cp437")])
def test_a_name_in_a_zip_without_the_utf8_flag(stored):
    stand_in = "Q" * len(stored)
    data = zipped({f"{stand_in}/work.py": WORK}).replace(stand_in.encode(), stored)
    assert read(class_zip=data)["handIns"][0]["path"] == "Zoé/work.py"


def test_damaged_work_gets_a_row_and_other_files_do_not():
    export = {
        "cut.ipynb": '{"cells": [',
        "wide.py": WORK.encode("utf-16"),
        "huge.py": bytes(21_000_000),
        "long.py": work("", exercise_a="1" * 600_000),
        "inner.zip": zipped({"work.py": WORK}),
        "helper.py": "print(1)",
        "notes.txt": b"\xff",
        "a/.ipynb_checkpoints/work.py": WORK,
    }
    drop = read(class_ZIP=zipped(export), cut_zip=b"PK", empty_zip=zipped({}))
    said = ["damaged", "empty", "damaged", "UTF-8", "20 MB", "500,000", "inside a zip"]
    assert all(words in problem for words, (_, problem) in zip(said, rows(drop), strict=True))
    assert [path for path, _ in drop["setAside"]] == ["helper.py", "notes.txt"]


def test_the_limit_on_size_counts_only_work(monkeypatch):
    monkeypatch.setattr(handins, "MOST_MB_UNPACKED", 1)
    assert len(read(a_zip=zipped({"a.mp4": bytes(2_000_000), "a.py": WORK}))["handIns"]) == 1
    assert "1 MB of work" in read(a_zip=zipped({"a.py": bytes(2_000_000)}))["refusal"]
