"""A student's first visit in Firefox, and in WebKit, the engine of Safari."""

import shutil

import engines
import pytest
from tools import unavailable

from support import blocks

LAB = "learning-from-mistakes"
# How to start each engine, and the programs that it needs: one from each group.
ENGINES = {
    "Firefox": (engines.firefox, [("firefox-esr", "firefox")]),
    "WebKit": (engines.webkit, [("WebKitWebDriver",), ("xvfb-run",)]),
}
CONTROL_END = "\ue009\ue010"


@pytest.fixture(params=ENGINES)
def tab(request, host, browser_tools, tmp_path):
    start, needs = ENGINES[request.param]
    programs = [next(filter(None, map(shutil.which, names)), None) for names in needs]
    if not all(programs):
        wanted = " and ".join(names[0] for names in needs)
        unavailable(f"The {request.param} test did not run. It needs {wanted} on PATH.")
    with start(programs[0], tmp_path, host.url) as tab:
        tab.send("SetWindowRect", width=1280, height=900)
        yield tab
        tab.screenshot(tmp_path / "last.png")


def box(tab, selector):
    return tab.evaluate("arguments[0].getBoundingClientRect().toJSON()", tab.wait(selector))


def test_a_first_visit(tab, host):
    tab.send("Navigate", url=f"{host.url}lessons/{LAB}/")

    # Maths renders: in the course's font, with a subscript that is smaller and lower.
    assert tab.evaluate("document.fonts.load('1em \"Course Math\"').then((fonts) => fonts.length)")
    base, subscript = (box(tab, f"msub > :nth-child({place})") for place in (1, 2))
    assert subscript["bottom"] > base["bottom"] + 1 and 0 < subscript["width"] < base["width"]

    # Run and a redraw: an edit to a figure's code changes its picture.
    figure = "#figure-and-weights"
    block = f"{figure} + details .block"
    tab.click(f"{figure} + details summary")
    tab.click(f"{block} [data-action=edit]")
    line = '\ue007fig = plots.weights({"mine": [6 * 7]}, ["typed"]); print(6 * 8)'
    for keys in (CONTROL_END, line):
        tab.type(f"{block} .cm-content", keys)
    tab.click(f"{block} [data-action=run]")
    tab.wait(f"{block} .output", "48")
    tab.wait(f"{figure}.redrawn svg[data-painted]", "42")
    assert box(tab, f"{figure} svg[data-painted]")["width"] > 200

    # Check fails the starter and passes the solution.
    task = "#exercise-and"
    tab.click(f"{task} [data-action=check]")
    tab.wait(f"{task} .verdict[data-result=fail]")
    solution = next(step.code for step in blocks(LAB) if step.solves == "and")
    paste = "(arguments[0].value = arguments[1], arguments[0].dispatchEvent(new Event('input')))"
    tab.evaluate(paste, tab.wait(f"{task} textarea"), solution)
    tab.click(f"{task} [data-action=check]")
    tab.wait(f"{task} .verdict[data-result=pass]")

    # Saved work is there after a reload.
    tab.send("Refresh")
    tab.wait(task, "Solved")
    assert tab.evaluate("arguments[0].value", tab.wait(f"{task} textarea")) == solution
    assert "typed" in tab.evaluate("arguments[0].value", tab.wait(f"{block} textarea"))

    # The playground steps through AND, and its address keeps the place.
    tab.send("Navigate", url=f"{host.url}playground/")
    tab.wait("[data-part=ending]", "epoch 6 has no mistakes, after 10 updates")
    tab.click("[data-action=mistake]")
    tab.wait("[data-part=arithmetic]", "w = [0, 0] + 1 × [1, 1] = [1, 1]")
    engines.until(lambda: tab.evaluate("location.hash.includes('step=4')"), "the address")
    assert box(tab, "[data-part=plane]")["height"] > 300
