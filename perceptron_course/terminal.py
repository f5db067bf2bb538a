"""Check an answer in a file of your own, or in the one that "Download my work" gives you."""

import argparse
import multiprocessing
import re
import sys
from pathlib import Path

from .checker import SECONDS, check_source
from .tasks import TASKS

# Any other `# %%` line is a cell mark of the student's own.
HEADING = re.compile(
    r"^# %% ((?:exercise|question|edit|undo|unreadable)-\S+)(?: \(solved\))?[ \t]*$", re.MULTILINE
)
PASSED, FAILED = 70, 71  # Not 0 or 1, with which the student's code could end the process itself.


def answers_in(text: str, exercise: str) -> dict[str, str]:
    """Each exercise's code, with the file's line numbers. A file with no headings is one answer."""
    headings = list(HEADING.finditer(text))
    if not headings:
        return {exercise: text}
    if (count := sum(heading[1] == f"exercise-{exercise}" for heading in headings)) != 1:
        raise ValueError(f"has {count or 'no'} sections headed “# %% exercise-{exercise}”")
    ends = [heading.start() for heading in headings[1:]] + [len(text)]
    return {
        heading[1].removeprefix("exercise-"): "\n" * text.count("\n", 0, heading.start())
        + text[heading.start() : end]
        for heading, end in zip(headings, ends, strict=True)
        if heading[1].startswith("exercise-")
    }


def _report(exercise: str, answers: dict[str, str]) -> None:
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    verdict = check_source(exercise, answers[exercise], answers)
    print(verdict)
    sys.exit(PASSED if verdict.passed else FAILED)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m perceptron_course", description=__doc__)
    parser.add_argument("exercise", type=str.lower, choices=TASKS)
    parser.add_argument("file", type=Path, help="a Python file that holds your answer")
    parser.add_argument(
        "--seconds", type=int, default=SECONDS, help=f"the time limit (default: {SECONDS})"
    )
    arguments = parser.parse_args()
    if not 0 < arguments.seconds <= 3600:
        parser.error("--seconds must be from 1 to 3600")
    try:
        answers = answers_in(arguments.file.read_text(encoding="utf-8-sig"), arguments.exercise)
    except (OSError, UnicodeError) as error:
        parser.error(f"cannot read {arguments.file} as UTF-8 text: {error}")
    except ValueError as error:
        parser.error(f"{arguments.file} {error}")

    # Only a process of its own can be stopped whatever it is doing, on every system.
    process = multiprocessing.Process(target=_report, args=(arguments.exercise, answers))
    process.start()
    try:
        process.join(arguments.seconds)
        status = process.exitcode
    finally:
        process.kill()
    if status is None:
        print(f"Not yet. Your code was still running after {arguments.seconds} seconds.")
    elif status not in (PASSED, FAILED):
        print("Not yet. Your code ended Python before the check was over.")
    return 0 if status == PASSED else 1
