"""Check the answers in a saved notebook, the file from "Download my work", or a Python file."""

import argparse
import multiprocessing
import sys
from pathlib import Path

from .checker.catalogue import lesson_of
from .checker.judging import SECONDS
from .work.checking import check_exercise, check_question
from .work.reading import Answers, NotWork, is_notebook, read_work

PASSED, FAILED = 70, 71  # Not 0 or 1, with which the student's code could end the process itself.


def read_answers(text: str, task: str) -> Answers:
    """With the file's line numbers. A Python file with no headings is one answer, to `task`."""
    try:
        answers = read_work(text)
    except NotWork:
        if is_notebook(text) or not task.startswith("exercise-"):
            raise
        return Answers(code={task: text})
    for other, lines in answers.lines_above.items():
        if other in answers.code:
            answers.code[other] = "\n" * lines + answers.code[other]
    return answers


def report(task: str, answers: Answers, seconds: int) -> bool:
    """Print one task's verdict. False if it has not passed."""
    if task in answers.repeated:
        print("No verdict. The file has more than one answer to this task.")
        return False
    if task in answers.given:
        if task not in answers.keys:
            print("No verdict. Check this question on its page, or on the marking page.")
            return False
        print(verdict := check_question(answers.given[task], answers.keys[task]))
        return verdict.passed
    try:
        lesson_of(task.removeprefix("exercise-"))
    except ValueError as error:
        print(f"No verdict. {error}")
        return False
    # Only a process of its own can be stopped whatever it is doing, on every system.
    process = multiprocessing.Process(target=_report_exercise, args=(task, answers.code))
    process.start()
    try:
        process.join(seconds)
        status = process.exitcode
    finally:
        process.kill()
    if status is None:
        print(f"Not yet. Your code was still running after {seconds} seconds.")
    elif status not in (PASSED, FAILED):
        print("Not yet. Your code ended Python before the check was over.")
    return status == PASSED


def _report_exercise(task: str, code: dict[str, str]) -> None:
    _print_any_text()
    print(verdict := check_exercise(task, code))
    sys.exit(PASSED if verdict.passed else FAILED)


def _print_any_text() -> None:
    sys.stdout.reconfigure(errors="replace", line_buffering=True)  # type: ignore[union-attr]


def _task_id(name: str) -> str:
    if name.lower().startswith("question-"):
        return name.lower()
    try:
        lesson_of(exercise := name.lower().removeprefix("exercise-"))
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return f"exercise-{exercise}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m perceptron_course", description=__doc__)
    parser.add_argument(
        "task", type=_task_id, nargs="?", help="such as `and` or `question-bias` (default: all)"
    )
    parser.add_argument("file", type=Path, help="a .ipynb or .py file that holds your answers")
    parser.add_argument(
        "--seconds", type=int, default=SECONDS, help=f"the time limit (default: {SECONDS})"
    )
    arguments = parser.parse_intermixed_args()
    file, task = arguments.file, arguments.task
    if not 0 < arguments.seconds <= 3600:
        parser.error("--seconds must be from 1 to 3600")
    try:
        answers = read_answers(file.read_text(encoding="utf-8-sig"), task or "")
    except (OSError, UnicodeError) as error:
        parser.error(f"cannot read {file} as UTF-8 text: {error}")
    except ValueError as error:
        parser.error(f"{file}: {error}")
    if task in answers.written:
        parser.error(f"{task} has a written answer, which only a person can judge")
    answered = [*answers.code, *answers.given, *answers.repeated]
    if not answered or (task and task not in answered):
        parser.error(f"{file} has no answer to {task or 'any task'}")

    _print_any_text()
    if task:
        return 0 if report(task, answers, arguments.seconds) else 1
    passed = 0
    for task in answered:
        print(f"\n{task}")
        passed += report(task, answers, arguments.seconds)
    print(f"\n{passed} of the {len(answered)} answers in the file passed.")
    return 0 if passed == len(answered) else 1
