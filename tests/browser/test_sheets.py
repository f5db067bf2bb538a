"""Each key is checked against its question as printed, in exact fractions."""

import hashlib
import json
import math
import re
from fractions import Fraction
from itertools import chain, combinations

import numpy as np
from playwright.sync_api import expect

from support import ROOT, press

SEEDS = [*range(250), *range(999_999, 0, -20_011)]
QUESTIONS = """async (seeds) => {
  const { QUESTIONS } = await import("../assets/shared/puzzles/questions.js");
  return JSON.stringify(seeds.flatMap((seed) => [false, true].map((fires) => [fires,
    Object.fromEntries(Object.entries(QUESTIONS).map(([kind, ask]) => [kind, ask(seed, fires)]))
  ])));
}"""
FROZEN = ROOT / "tests/samples/sheets-1.json"


def numbers(text):
    return [Fraction(n) for n in re.findall(r"-?\d+(?:[./]\d+)?", text.replace("−", "-"))]


def value(text):
    """A sum as printed, such as "[1, 2] − 0.5 × [3, 0]" or "2x₁ − 1" at x = [2, 7]."""
    for old, new in {"−": "-", "×": "*", "²": "**2", "[": "pair([", "]": "])"}.items():
        text = text.replace(old, new)
    text = re.sub(r"[\d.]+", r"Fraction('\g<0>')", re.sub(r"(\d)x", r"\1*x", text))
    names = {"Fraction": Fraction, "pair": np.array, "x1": 2, "x2": 7}
    return np.array(eval(text.replace("₁", "1").replace("₂", "2"), names)).tolist()


def worked_out(line):
    """The value of "name = sum = result", whose sides must agree."""
    first, *others = map(value, line.split(" = ")[1:])
    assert all(other == first for other in others), line
    return first


def net(weights, x):
    return weights[0] * x[0] + weights[1] * x[1] + weights[2]


def output(z, fires):
    return int(z >= 0 if fires else z > 0)


def updated(weights, row, rate, fires):
    error = row[2] - output(net(weights, row), fires)
    return [w + rate * error * x for w, x in zip(weights, [*row[:2], 1], strict=True)]


def cells(question, part):
    return [numbers(" ".join(row)) for row in question["table"][part]]


def distinct(rows):
    return len({tuple(row[:2]) for row in rows}) == len(rows)


def check_outputs(question, fires):
    weights, rows = numbers(question["asked"][0]), cells(question, "given")
    z = [net(weights, x) for x in rows]
    assert all(weights) and sorted(np.sign(z)) == [-1, 0, 1]
    assert cells(question, "answers") == [[n, output(n, fires)] for n in z]
    for n, line in zip(z, question["worked"], strict=True):
        arithmetic, words = line.split(". ")
        side = "a tie" if n == 0 else "above zero" if n > 0 else "below zero"
        assert worked_out(arithmetic) == n
        assert words == f"That is {side}, so ŷ = {output(n, fires)}."


def check_boundary(question, fires):
    weights = numbers(question["asked"][0])
    equation, solved, side = question["worked"]
    line, named = solved.removeprefix("So x₂ = ").split(":")
    slope, intercept = numbers(named)
    assert net(weights, [0, intercept]) == net(weights, [1, slope + intercept]) == 0
    assert value(re.search(": (.*) = 0", equation)[1]) == net(weights, [2, 7])
    assert value(line) == slope * 2 + intercept
    assert ("above" in side) == (net(weights, [0, intercept + 1]) > 0) != ("below" in side)
    assert 0 < abs(slope) != abs(intercept) and 0 < abs(intercept) <= 3
    assert question["drawings"][0]["weights"] == weights


def check_trace(question, fires):
    *weights, rate, _ = numbers(question["asked"][0])
    assert ("z ≥ 0" if fires else "z > 0") in question["asked"][0]
    rows, errors = cells(question, "given"), set()
    for row, answers, text in zip(
        rows, cells(question, "answers"), question["worked"], strict=True
    ):
        z, weights = net(weights, row), updated(weights, row, rate, fires)
        errors.add(error := row[2] - output(z, fires))
        assert answers == [z, output(z, fires), *weights]
        _, z_line, verdict, w_line, b_line = text.split("\n")
        assert [worked_out(z_line), *worked_out(w_line), worked_out(b_line)] == [z, *weights]
        assert numbers(verdict) == [output(z, fires), *([error] if error else [])]
        assert ("wrong" in verdict, "tie" in verdict) == (error != 0, z == 0)
    assert errors == {-1, 0, 1} and distinct(rows)


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def check_separability(question, fires):
    for asked, proof, drawing in zip(
        question["asked"][1:], question["worked"], question["drawings"], strict=True
    ):
        classes = [
            [numbers(pair) for pair in re.findall(r"\[.*?\]", half)]
            for half in asked.split("Class 1")
        ]
        rows = [[*x, label] for label in (0, 1) for x in classes[label]]
        assert distinct(rows) and sorted(map(len, classes)) == [2, 3]
        assert sorted(drawing["points"]) == sorted(rows) and np.abs(rows).max() <= 3
        if "Not separable" in proof:
            *ends, crossing = map(numbers, re.findall(r"\[.*?\]", proof))
            for (a, b), members in zip((ends[:2], ends[2:]), classes, strict=True):
                assert a in members and b in members and turn(a, b, crossing) == 0
                assert min(a, b) < crossing < max(a, b)
            assert [end[:2] for pair in drawing["segments"] for end in pair] == ends
            assert turn(*ends[:3]) != 0
        else:
            weights = numbers(proof)[:3]
            zeros, ones = ([net(weights, x) for x in members] for members in classes)
            assert max(zeros) < 0 < min(ones) and numbers(proof)[3:] == [*zeros, 0, *ones, 1]
            assert drawing["weights"] == weights
            assert any(turn(*three) for three in combinations(rows, 3))


def check_bound(question, fires):
    given = numbers(question["asked"][0])
    weights, rows = given[:3], [given[at : at + 3] for at in range(3, len(given), 3)]
    squares = [x1**2 + x2**2 + 1 for x1, x2, _ in rows]
    scores = [net(weights, row) * (1 if row[2] else -1) for row in rows]
    assert min(scores) > 0 and distinct(rows) and sum(row[2] for row in rows) == 2
    radius, scored, scaled, result = question["worked"]
    assert numbers(radius) == [*squares, max(squares)]
    assert numbers(scored) == [1, 0, *scores]
    *parts, squared, length, gamma = numbers(scaled)
    assert parts == weights and squared == length**2 == sum(w**2 for w in weights)
    assert gamma == min(scores) / length
    bound, made, learned = max(squares) / gamma**2, 0, [0, 0, 0]
    while any(row[2] != output(net(learned, row), fires) for row in rows):
        for row in rows:
            made += row[2] != output(net(learned, row), fires)
            learned = updated(learned, row, 1, fires)
    formula, sign, rest = re.fullmatch(r"\(R/γ\)² = (.*) ([=≈]) (.*)", result).groups()
    rounded, most, counted = numbers(rest)
    assert value(formula) == bound and abs(rounded - bound) <= Fraction(1, 200)
    assert (sign == "=") == (rounded == bound)
    assert counted == made <= most == math.floor(bound) == math.floor(rounded)


CHECKS = {
    "outputs": check_outputs,
    "boundary": check_boundary,
    "trace": check_trace,
    "separability": check_separability,
    "bound": check_bound,
}


def given_numbers(question):
    """What makes a question the same one, however it is worded."""
    asked = " ".join([*question["asked"], *chain(*question.get("table", {}).get("given", []))])
    return " ".join(re.findall(r"\[.*?\]|(?<=[by] = )−?[\d.]*\d|(?<=rate )[\d.]*\d", asked))


def fingerprints(sheets):
    texts = {kind: [given_numbers(sheet[kind]) for _, sheet in sheets] for kind in CHECKS}
    return {
        kind: {"first": all_of[:4], "all": hashlib.sha256("\n".join(all_of).encode()).hexdigest()}
        for kind, all_of in texts.items()
    }


def test_every_key_is_right_and_every_seed_keeps_its_sheet(visit):
    sheets = json.loads(visit("assets/icon.svg").evaluate(QUESTIONS, SEEDS))
    for fires, sheet in sheets:
        assert list(sheet) == list(CHECKS)
        for kind, question in sheet.items():
            CHECKS[kind](question, fires)
    # Instructors keep seeds. Never make this sample again: fix the code.
    assert fingerprints(sheets) == json.loads(FROZEN.read_text("utf-8"))

    for kind in CHECKS:
        different = {given_numbers(sheet[kind]) for fires, sheet in sheets if fires}
        assert len(different) > len(SEEDS) * (0.4 if kind == "boundary" else 0.95)
    verdicts = [
        ["Not" in proof for proof in sheet["separability"]["worked"]] for _, sheet in sheets
    ]
    for pattern in ([True, True], [True, False], [False, True], [False, False]):
        assert 0.15 < verdicts.count(pattern) / len(sheets) < 0.35


def test_a_sheet_and_its_key_print_apart(visit):
    page = visit("sheets/#seed=7&tie=fire")
    sheet = page.locator("#sheet")
    [_, (_, questions)] = json.loads(page.evaluate(QUESTIONS, [7]))

    def lines(selector):
        return [line.replace("\xa0", " ") for line in sheet.locator(selector).all_text_contents()]

    def printed_pages():
        page.emulate_media(media="print")
        expect(sheet.locator("h2")).to_be_visible()
        expect(page.locator("article :is(form, h1, #links-to-a-sheet):visible")).to_have_count(0)
        count = page.pdf(format="Letter").count(b"/Type /Page\n")  # Shorter than A4.
        page.emulate_media(media="screen")
        return count

    expect(sheet).to_contain_text("A neuron fires when z ≥ 0.")
    assert lines(".asked p") == [line for q in questions.values() for line in q["asked"]]
    tables = [questions[kind]["table"] for kind in ("outputs", "trace")]
    assert lines("td:not(:empty)") == [c for t in tables for row in t["given"] for c in row]
    expect(sheet.locator(".worked p, .line, .region")).to_have_count(0)
    assert sheet.locator(".lettered").evaluate_all(
        "(all) => all.map((e) => e.firstChild.data)"
    ) == ["(a)", "(b)"]
    assert sheet.locator(".greek").count() == sheet.text_content().count("γ") > 0
    assert printed_pages() == 2

    page.get_by_label("Show").select_option("key")
    assert lines(".worked p") == [line for q in questions.values() for line in q["worked"]]
    rows = [row for t in tables for row in zip(t["given"], t["answers"], strict=True)]
    assert lines("td") == [cell for given, answers in rows for cell in given + answers]
    assert printed_pages() in (2, 3)

    page.get_by_label("Outputs").uncheck()
    page.locator("#links-to-a-sheet a").dispatch_event("click")
    expect(page).to_have_url(re.compile("ask=boundary,"))
    page.reload()
    expect(sheet.locator("h2")).to_have_text("The perceptron: key to sheet 7")
    assert lines(".asked p")[0] == questions["boundary"]["asked"][0]
    press(page, "New seed")
    expect(sheet.locator("h2")).to_contain_text(f"sheet {page.get_by_label('Seed').input_value()}")
    page.go_back()
    expect(page.get_by_label("Seed")).to_have_value("7")

    for seed in ("<b>1", "1.5", "1000000", "", "1&show=key"):
        page.get_by_label("Seed").fill(seed)
        expect(page.get_by_role("alert")).to_have_text(re.compile("The seed must be from 0"))
        expect(sheet).to_be_empty()
