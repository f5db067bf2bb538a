"""How long the marking page takes over a class, from the drop to the last mark."""

import json
import random
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from perceptron_course.command import write_copy
from perceptron_course.site.release import chromium
from support import LESSONS, Host, blocks, build

STUDENTS = 120
SLIPS = ((" + ", " - "), (" > ", " < "), (" - ", " + "), (" == ", " != "))


def measure() -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as scratch:
        write_copy(copy := Path(scratch))
        build(copy).check_returncode()
        yield from mark_a_class(copy / "site", STUDENTS)


def mark_a_class(site: Path, students: int) -> Iterator[tuple[str, str]]:
    tasks = json.loads((site / "assets/tasks.json").read_text("utf-8"))
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        with zipfile.ZipFile(export := Path(scratch, "class.zip"), "w") as archive:
            for student in range(students):
                archive.writestr(f"{student}/perceptron-work.py", _hand_in(student, tasks))
        with Host(site) as host, chromium.launch(playwright) as browser:
            page = browser.new_page()
            page.goto(f"{host.url}marking/")
            start = time.perf_counter()
            page.set_input_files("#files", export)
            finished = f"Finished: {students} of {students} hand-ins."
            expect(page.locator("#marker [role=status]")).to_have_text(finished, timeout=3_600_000)
            seconds = time.perf_counter() - start
            states = ("right", "wrong", "stopped")
            right, wrong, stopped = (page.locator(f"#marks td.{s}").count() for s in states)
    yield (
        f"Marking {students} simulated hand-ins of {len(tasks)} tasks",
        f"{seconds:.0f} s ({right} right, {wrong} wrong, {stopped} with no verdict)",
    )


def _hand_in(student: int, tasks: list[dict]) -> str:
    """Every task answered: each exercise by its solution, one in three with a slip made in it."""
    rng = random.Random(student)
    solutions = {f"exercise-{s.solves}": s.code for lesson in LESSONS for s in blocks(lesson)}
    sections = []
    for task in tasks:
        body = solutions.get(task["id"], "")
        if body and rng.random() < 1 / 3:
            body = body.replace(*rng.choice(SLIPS), 1)
        for field in task.get("fields") or []:
            answer = rng.choice(list(field["options"])) if "options" in field else field["number"]
            body += f"# {field['label']}: {answer}\n"
        sections.append(f"# %% {task['id']}\n{body}\n")
    return "\n".join([f"# Name: Student {student}", *sections])
