"""What the search index holds, and how it ranks: a term finds its definition first.

Material takes each typed word as a prefix, ignores a title's length, and boosts only whole pages.
"""

import json
import re
from functools import lru_cache
from pathlib import Path

from bs4 import BeautifulSoup

from . import maths
from .rendered import remove

GLOSSARY = "reference/glossary/#"
API = "reference/api/#perceptron_"
ENTRY_POINT = f"{API}core.train"
TERM_BOOST = 10  # Enough to pass a page whose own title has the word.


@lru_cache(maxsize=64)
def searchable(html: str) -> str:
    """A page's prose without solutions, its formulas as one types them, and a section per term."""
    page = BeautifulSoup(re.sub(r"(?s)<(svg|pre)\b.*?</\1>", "", html), "html.parser")
    remove(page, "figure[data-step], .source, .block, .answers, .formula, .downloads, .solution")
    for formula in page.select("math"):
        formula.replace_with(maths.spoken(formula))
    for term in page.select("dt[id]"):
        term.name = "h3"
    for task in page.select(".task[id]"):
        task.find_all()[0]["id"] = task["id"]
        page.append(task.extract())  # The text that goes on after it belongs to an earlier heading.
    for wrapper in page.select(".task, dl, dd"):  # Material ends a section where its parent ends.
        wrapper.unwrap()
    return str(page)


def rank(site: Path) -> None:
    file = site / "search/search_index.json"
    index = json.loads(file.read_text("utf-8"))
    for entry in index["docs"]:
        if entry["location"].startswith(API):
            entry |= _name_and_summary(entry["title"], entry["text"])
        if entry["location"].startswith(GLOSSARY):
            entry["boost"] = _term_boost(entry["title"].lower().split(", "))
        elif entry["location"] == ENTRY_POINT:
            entry["boost"] = TERM_BOOST**2
    file.write_text(json.dumps(index, separators=(",", ":")), "utf-8")


def _name_and_summary(signature: str, documentation: str) -> dict[str, str]:
    """Options move to the text. In a title, they would outrank the glossary's terms."""
    name, _, parameters = BeautifulSoup(signature, "html.parser").text.partition("(")
    text = "".join(documentation.partition("</p>")[:2])
    if options := re.findall(r"(\w+)=", parameters):
        text += f"<p>Options: {', '.join(options)}</p>"
    return {"title": f"<code>{name}</code>", "text": text}


def _term_boost(spellings: list[str]) -> float:
    # "Loss" must beat "Hinge loss" when one word is typed, and lose when both are.
    brevity = 2.5 ** (1 / len(re.split("[ -]", spellings[0])))
    # One prefix matches "standardise" and "standardize", and must not count twice. The power
    # is a little over 1, so that "Standard deviation" still beats them when it is typed in full.
    alike = sum(spelling[:4] == spellings[0][:4] for spelling in spellings)
    return TERM_BOOST * brevity / alike**1.15
