"""A name that passes from one block to another means one thing on the whole page."""

import ast
import symtable
from collections import defaultdict

import pytest

from perceptron_course.runtime.values import WITH_FORMAT
from perceptron_course.site.read.lesson import Box, Step, find
from perceptron_course.site.read.page import read_page
from support import LESSONS, REFERENCES, ROOT, fence


def symbols(table):
    yield from (symbol for symbol in table.get_symbols() if symbol.is_global())
    for inner in table.get_children():
        yield from symbols(inner)


def names(step):
    """What a step takes from other steps, and what it assigns. Imports are neither."""
    formatted = step.kind == "value" and WITH_FORMAT.fullmatch(step.code.strip())
    taken, made, imported = set(), set(), set()
    for statement in ast.parse((formatted[1] if formatted else step.code).strip()).body:
        used = list(symbols(symtable.symtable(ast.unparse(statement), "", "exec")))
        made |= {symbol.get_name() for symbol in used if symbol.is_assigned()}
        imported |= {symbol.get_name() for symbol in used if symbol.is_imported()}
        taken |= {symbol.get_name() for symbol in used if symbol.is_referenced()} - made - imported
    return taken, made


def muddles(source):
    page = read_page("lessons/page.md", source, REFERENCES)
    solutions = [box for box in find(Box, page.children) if box.kind == "solution"]
    box_of = {step: id(box) for box in solutions for step in find(Step, box.children)}
    steps = {step: names(step) for step in page.steps if step.kind not in ("exercise", "listing")}
    makers, found = defaultdict(list), set()
    for step, (taken, made) in steps.items():
        for name in taken & makers.keys():
            box, latest = box_of.get(step), box_of.get(makers[name][-1])
            if latest and not box:
                found.add(f"{name} comes from a solution")
            elif len(makers[name]) > 1 and not (box and box == latest):
                found.add(f"{name} has two meanings")
        for name in made:
            makers[name].append(step)
    return found


@pytest.mark.parametrize("page", ["numpy", *(f"lessons/{lesson}" for lesson in LESSONS)])
def test_no_name_changes_its_meaning(page):
    assert muddles((ROOT / f"docs/{page}.md").read_text("utf-8")) == set()


def test_muddles_are_found():
    assert muddles(fence("X = 1") + fence("X = 2") + "{{ X }}") == {"X has two meanings"}
    solution = '??? solution "S"' + fence("w = 1").replace("\n", "\n    ")
    assert muddles(f"{solution}\n\n{{{{ w:.1f }}}}") == {"w comes from a solution"}
