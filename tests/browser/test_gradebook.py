"""A week's notebooks and work files, from each platform's zip to a CSV and feedback.

The exports are simulated. The notebooks are those that the build wrote.
"""

import json
import textwrap
import zipfile

import pytest
import yaml
from handins import finish, hand_in, work, zipped
from playwright.sync_api import expect

from perceptron_course.work.cells import PLACEHOLDER
from support import ROOT, Host, build, fence, press, small_course

FRONT = "---\nquestion: Why?\nminutes: 5\nneeds: Nothing\n---\n\n"
UNWRITTEN, LINE = "raise NotImplementedError", "return (-b - w[0] * x1) / w[1]"
STARTER = f"def boundary_x2(w, b, x1):\n    {UNWRITTEN}"
SOLVED = STARTER.replace(UNWRITTEN, LINE)
SOLUTION = fence(SOLVED, 'exec="1" source="above" solves="boundary"')
FIRST = f"""
## A line {{#exercise-boundary}}
{fence(STARTER, 'exercise="boundary"')}
??? solution "Solution"
{textwrap.indent(SOLUTION, "    ")}
## A reason {{#question-why}}

Why is it a line?

??? solution "Solution"

    It has no $x^2$, as [the next lesson](second.md) shows.
"""
ARGUMENT = "It is <img src=x> **linear**."
PDF = b"%PDF\xff"
RECEIPT = "Name: {name} ({id})\nAssignment: Week 1\n"
LAYOUTS = {
    "Canvas": "{slug}{late}_{id}_90{day}_{file}",
    "Moodle": "{name}_{id}_assignsubmission_file/{file}",
    "Brightspace": "{id}-255 - {name} - Sep {day}, 2026 926 PM/{file}",
    "Blackboard": "Week 1_{id}_attempt_2026-09-{day:02}-21-26-00_{file}",
    "Gradescope": "export/submission_7{id}/{file}",
}
NAMES = {11: "Ada King", 12: "Ada King", 13: "Bo Li", 14: "Cy Ng"}


def built(folder, solutions):
    pages = {"marking.md": (ROOT / "docs/marking.md").read_text("utf-8").partition("\n## ")[0]}
    for number, name in enumerate(("first", "second", "third", "later"), 1):
        question = fence(f'{{"Number": {number}}}', f'exec="1" question="{name}"')
        text = f"{FRONT}# {name.title()}\n\n## A number {{#question-{name}}}\n{question}"
        pages[f"lessons/{name}.md"] = text + (FIRST if name == "first" else "")
    settings = small_course(folder, pages) / "mkdocs.yml"
    settings.write_text(settings.read_text().replace("solutions: true", f"solutions: {solutions}"))
    result = build(folder)
    assert result.returncode == 0, result.stdout
    return folder / "site"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("week") / "course"
    with Host(built(folder, "true")) as host:
        yield host, folder / "site"


def notebook(site, lesson, typed):
    book = json.loads((site / f"lessons/{lesson}/{lesson}.ipynb").read_bytes())
    for before, after in ({"# Name: ": "# Name: Typed"} | typed).items():
        (cell,) = (cell for cell in book["cells"] if before in "".join(cell["source"]))
        cell["source"] = "".join(cell["source"]).replace(before, after)
    return json.dumps(book)


def export(platform, uploads):
    """`uploads` has a student's ID, the day of the month, a file's name and its contents."""
    files, records = {}, {}
    for number, day, file, content in uploads:
        name, late = NAMES[number], "_LATE" if number == 13 else ""
        facts = {"id": number, "name": name, "slug": name.lower().replace(" ", ""), "late": late}
        files[path := LAYOUTS[platform].format(day=day, file=file, **facts)] = content
        if platform == "Blackboard":
            files[path.replace(f"_{file}", ".txt")] = RECEIPT.format(**facts)
        if platform == "Gradescope":
            records[f"submission_7{number}"] = {":submitters": [{":name": name, ":sid": number}]}
            files["export/submission_metadata.yml"] = yaml.safe_dump(records)
    return zipped(files)


def feedback(page):
    with page.expect_download(timeout=120_000) as download:
        press(page, "Download feedback")
    with zipfile.ZipFile(download.value.path()) as archive:
        return [archive.read(name).decode() for name in archive.namelist()]


def marks(page, count):
    return {row["ID"]: row for row in finish(page, count).values()}


@pytest.mark.parametrize("platform", LAYOUTS)
def test_a_week_gives_one_row_and_one_feedback_file_for_each_student(visit, course, platform):
    host, site = course
    first = notebook(
        site, "first", {"Number: ": "Number: 1", UNWRITTEN: LINE, PLACEHOLDER: ARGUMENT}
    )
    uploads = [
        (11, 9, "first.ipynb", first),
        (11, 9, "second.ipynb", notebook(site, "second", {"Number: ": "Number: 2"})),
        (11, 9, "third.ipynb", notebook(site, "third", {"Number: ": "Number: 0"})),
        (11, 9, "work.py", work("Typed", exercise_boundary=SOLVED, question_later="# Number: 4")),
        (12, 9, "work.py", work("Typed", question_third="# Number: 3")),
        (12, 9, "cut.ipynb", '{"cells": ['),
        # The latest is neither first nor last in the zip, nor last when dates are sorted as text.
        (13, 8, "a.py", work("Typed", question_first="# Number: 7", question_third="# Number: 3")),
        (13, 10, "b.py", work("Typed", question_first="# Number: 1")),
        (13, 9, "c.py", work("Typed", question_first="# Number: 8")),
        (14, 9, "first.pdf", PDF),
    ]
    page = visit("marking/", host=host)
    hand_in(page, {"week.zip": export(platform, uploads)})
    assert [marks(page, 4)["11"][column] for column in ("Right", "Out of")] == ["4", "5"]
    for lesson in ("First", "Second", "Third"):
        page.locator("#lessons").get_by_label(lesson).check()
    rows = marks(page, 4)

    has_times = platform in ("Brightspace", "Blackboard")
    tasks = ["question-first", "exercise-boundary", "question-second", "question-third"]
    head = ["Row", "Student", "ID", "Late", "File", "Right", "Out of", "Note"]
    assert list(rows["11"]) == head + tasks
    assert {id: [row[column] for column in ["Right", *tasks]] for id, row in rows.items()} == {
        "11": ["3", "1", "1", "1", "0"],
        "12": ["1", "", "", "", "1"],
        "13": ["2", "1", "", "", "1"] if has_times else ["", "not marked", "", "", "1"],
        "14": ["", "", "", "", ""],
    }
    assert rows["13"]["Student"] in ("Bo Li", "Bo Li (13)", "boli")
    late = ["no", "no", "yes", "no"] if platform == "Canvas" else [""] * 4
    assert [row["Late"] for row in rows.values()] == late
    assert "Several" not in rows["11"]["Note"]
    assert "cut.ipynb. The notebook is damaged" in rows["12"]["Note"]
    assert "Several attempts at 1 of" in rows["13"]["Note"]
    assert ("not known which is the latest" in rows["13"]["Note"]) != has_times
    assert "no work file or notebook" in rows["14"]["Note"]
    assert rows["14"]["File"].endswith("first.pdf")

    ada, namesake, bo, cy = feedback(page)
    assert "Right: 3 of 4" in ada and "Not answered" not in ada and "Later" not in ada
    assert f"Your answer:\n    {ARGUMENT}\n\nModel answer:\n    It has no $x^2$, as the" in ada
    assert "Right: 1 of 4" in namesake and "Model answer" not in namesake
    assert ("Right: 2 of 4" in bo, "Right: " in bo, "Number: 8" not in bo) == (has_times,) * 3
    assert "no work file or notebook" in cy

    press(page, "A reason: written answer")
    expect(page.locator("#answer .answer")).to_have_text(ARGUMENT)
    expect(page.locator("#model math")).to_be_visible()
    expect(page.locator("#model a")).to_have_attribute("href", f"{host.url}lessons/second/")


def test_a_later_zip_joins_a_students_row_and_a_typed_name_does_not(visit, course):
    page = visit("marking/", host=course[0])
    one, two = work("", question_first="# Number: 1"), work("boli", question_second="# Number: 2")
    hand_in(page, {"submissions.zip": export("Canvas", [(13, 1, "a.py", one)])})
    assert marks(page, 1)["13"]["Right"] == "1"
    hand_in(page, {"submissions.zip": export("Canvas", [(13, 2, "b.py", two)]), "c.py": two})
    rows = marks(page, 2)
    assert (rows["13"]["Right"], rows[""]["Right"]) == ("2", "1")
    assert rows[""]["Note"] == "Not joined with row 1, which has the same name."


def test_a_model_answer_that_is_held_back_is_shown_nowhere(visit, serve, tmp_path):
    page = visit("marking/", host=serve(built(tmp_path / "course", "false")))
    hand_in(page, {"a.py": work("Ada", question_why='# "Written answer": "It is flat."')})
    assert finish(page, 1)["a.py"]["Right"] == "0"
    (text,) = feedback(page)
    assert "It is flat." in text and "Model answer" not in text
    press(page, "A reason: written answer")
    expect(page.locator("#model")).to_contain_text("holds the model answer back")
