"""Sorting a drop, on simulated exports that have each learning platform's layout."""

import json

import pytest
import yaml
from handins import work, zipped

from perceptron_course.marking import handins

WORK = work("typed", exercise_a="pass")
RECEIPT = "Name: {}\r\nAssignment: Lab 1\r\nDate Submitted: Monday\r\n\r\nFiles:\r\n"


def read(**drop):
    names = [name.replace("_", ".") for name in drop]
    return json.loads(handins.read_drop(names, [memoryview(d) for d in drop.values()]))


def rows(drop):
    return [(row["name"], row["problem"]) for row in drop["handIns"]]


def test_blackboards_receipts_give_names():
    export = {}
    for number in range(1000):
        attempt = f"Lab 1_s{number}_attempt_2030-01-31-09-00-00"
        export[f"{attempt}.txt"] = RECEIPT.format(f"Zoé {number} (s{number})")
        export[f"{attempt}_work.py.txt" if number else f"{attempt}_photo.JPG"] = WORK
    drop = read(class_zip=zipped(export))
    assert rows(drop) == [
        *((f"Zoé {number} (s{number})", "") for number in range(1, 1000)),
        ("Zoé 0 (s0)", "The student handed in no work file or notebook."),
    ]
    assert len(drop["setAside"]) == 1001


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


def senders(paths, zip_name="class_zip"):
    drop = read(**{zip_name: zipped(dict.fromkeys(paths, WORK))})
    return [hand_in["sender"] for hand_in in drop["handIns"]]


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("turingalan_LATE_103_9003_lab_1_2_x.py", "turingalan|103|yes|"),
        ("submissions/शर्माप्रिया_7_9003_a.py", "शर्माप्रिया|7|no|"),
        ("liada_8_text.html", "liada|8|no|"),
        ("Bo Li_11_assignsubmission_file/mine/a.py", "Bo Li|11||"),
        ("Week 1/Bo Li_11_assignsubmission_file_/a.py", "Bo Li|11||"),
        ("Bo Li_11_assignsubmission_file_a.py", "Bo Li|11||"),
        ("397-255 - Al - Bo Li - Sep 4, 2026 110 PM/a.py", "Al - Bo Li|397||2026-09-04 13:10:00"),
        ("397-255 - Bo - Sep 24, 2026 1205 AM - a - 2.py", "Bo|397||2026-09-24 00:05:00"),
        ("397-255 - Bo - 24 sept. 2026 2126/a.py", "Bo|397||"),
        ("Lab_bo_attempt_2030-01-31-09-00-05_a.py", "Lab_bo|||2030-01-31 09:00:05"),
        # A student cannot become another by what they call a file or a folder.
        ("bo_8_9_x_attempt_2030-01-31-09-00-00_a.py", "bo|8|no|"),
        ("Bo_11_assignsubmission_file/Al_12_assignsubmission_file/a.py", "Bo|11||"),
        ("1-2 - Bo - Sep 4, 2026 926 AM/Al_12_assignsubmission_a.py", "Bo|1||2026-09-04 09:26:00"),
    ],
)
def test_what_a_platform_says_in_a_path(path, said):
    (sender,) = senders([path], "submissions_zip")
    assert "|".join(sender[fact] for fact in ("name", "id", "late", "time")) == said


@pytest.mark.parametrize(
    "paths",
    [
        ["lab_1_20301234_ada.py", "lab_1_20305678_bo.py"],
        ["lab_1_2_ada.py", "lab_1_3_bo.py", "week_1_2_cy.py", "dee.py"],
        ["ada/lab_1_2_final.py", "bo/lab_1_2_final.py", "cy/week_1_2_final.py"],
        ["submission_1/ada.py", "submission_1/bo.py"],
    ],
)
def test_names_that_only_look_like_a_platforms_identify_nobody(paths):
    assert [sender["key"] for sender in senders(paths)] == [""] * len(paths)


def test_a_file_that_is_dropped_beside_canvass_zip_does_not_hide_its_students():
    export = zipped(
        dict.fromkeys(["libo_1_5_a.py", "libo_1_6_b.py", "libo_2_7_a.py", "al_3_8_a.py"], WORK)
    )
    keys = [one["sender"]["key"] for one in read(a_zip=export, b_py=WORK.encode())["handIns"]]
    assert [keys.index(key) for key in keys] == [0, 0, 2, 3, 4] and keys[4] == ""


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
