"""The cells of a notebook in which a student answers: how the build writes them, and how to read
them back. Saved notebooks depend on this format, which docs/marking.md describes.
"""

import base64
import json
import re
import zlib
from itertools import pairwise

from .questions import Field, Given

NAME_CELL = "# Type your name on the next line, after the colon.\n# Name: "
NAME = re.compile(r"^[ \t]*# *Name:(.*)", re.MULTILINE)
HEADING = re.compile(r"^[ \t]*(?:# |\*\*)Answer to ((?:exercise|question)-[^\s*]+)", re.MULTILINE)
WRITTEN = re.compile(r"^[ \t]*\*\*Answer to question-\S+( \(keep this line\))?", re.MULTILINE)
PLACEHOLDER = "*Double-click here, and type your answer in place of this sentence.*"
OPTION = re.compile(r"\[\s*(?P<tick>\S?)\s*\]\s*(?P<option>.*)")
KEY = re.compile(r"""key=["']([\w=-]+)["']""")
IMPORT = "from perceptron_course.work.checking import check_cell"


def heading(task: str) -> str:
    return f"# Answer to {task} (keep this line)"


def written_heading(task: str) -> str:
    return f"**Answer to {task}** (keep this line)"


def task_of(source: str) -> str:
    """The id of the task that a cell answers, or ""."""
    match = HEADING.search(source)
    return match[1] if match else ""


def write_question(task: str, fields: list[Field]) -> str:
    """A form made of comments, so that nothing typed in it can be a syntax error."""
    lines = [heading(task)]
    if any("number" in field for field in fields):
        lines.append("# Type each number after its colon.")
    if any("options" in field for field in fields):
        lines.append("# To choose an option, type an x between its brackets.")
    for field in fields:
        lines += ["", f"# {field['label']}{'' if 'options' in field else ': '}"]
        lines += [f"#   [ ] {option}" for option in field.get("options", ())]
    # Encoded only so that the student does not see the right answers by accident.
    key = base64.urlsafe_b64encode(zlib.compress(json.dumps(fields).encode())).decode()
    return "\n".join([*lines, "", IMPORT, f'check_cell("{task}", key="{key}")'])


def read_question(source: str) -> Given:
    comments = re.findall(r"^[ \t]*#[ \t]*(\S.*?)[ \t]*$", source, re.MULTILINE)
    given, label = [], ""
    for line, following in pairwise([*comments, ""]):
        if option := OPTION.fullmatch(line):
            if option["tick"]:
                given.append((label, option["option"]))
        elif OPTION.fullmatch(following):
            label = line
        elif ":" in line:
            name, _, typed = line.rpartition(":")
            given.append((name.strip(), typed.strip()))
    return given


def read_key(key: str) -> list[Field]:
    try:
        return json.loads(zlib.decompress(base64.urlsafe_b64decode(key)))
    except (ValueError, zlib.error):
        raise ValueError("The question's key was changed. Copy it from a new notebook.") from None
