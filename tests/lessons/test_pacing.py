"""A student meets a task soon after each idea, and learns something from each wrong answer."""

import json
import re

import pytest
from bs4 import BeautifulSoup

from support import LESSONS

LONGEST_STRETCH = 1050
NOT_READ_IN_PASSING = "details, svg, .block, .control, .downloads, .headerlink, #saved-work"


def stretches(site, lesson):
    """The words of prose before each task, and after the last. A formula counts as one word."""
    page = BeautifulSoup((site / f"lessons/{lesson}/index.html").read_bytes(), "html.parser")
    for selector, text in ((NOT_READ_IN_PASSING, " "), ("math", " x "), (".task", "\0")):
        for part in page.article.select(selector):
            part.replace_with(text)
    return [len(re.findall(r"\w\S*", text)) for text in page.article.get_text(" ").split("\0")]


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_long_stretch_lacks_a_task(site, lesson):
    assert max(stretches(site, lesson)) <= LONGEST_STRETCH, stretches(site, lesson)


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_wrong_option_and_some_wrong_number_has_its_reason(site, lesson):
    tasks = json.loads((site / "assets/tasks.json").read_text("utf-8"))
    for task in (task for task in tasks if task["url"] == f"lessons/{lesson}/"):
        for field in task.get("fields", ()):
            wrong = {option for option, right in field.get("options", {}).items() if not right}
            explained = dict(field.get("reasons", ()))
            assert explained.keys() >= wrong, (task["id"], field["label"])
            assert explained or "options" in field, (task["id"], field["label"])
