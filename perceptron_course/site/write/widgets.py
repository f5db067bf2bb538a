"""The HTML of code blocks, exercises, questions and controls."""

import json
from functools import cache
from html import escape
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

# These come last in a row of buttons, so that the others do not move when they appear.
LATER = ("Reset", "Undo reset", "Stop")


@cache
def listing(code: str) -> str:
    lexer = get_lexer_by_name("python", stripnl=False)
    spans = highlight(code, lexer, HtmlFormatter(nowrap=True)).removesuffix("\n")
    # The theme measures every `pre > code` on load, which is slow on a phone. The span hides it.
    return f'<div class="highlight"><pre tabindex="0"><span><code>{spans}</code></span></pre></div>'


def output(text: str) -> str:
    hidden = "" if text else " hidden"
    return f'<pre class="output" tabindex="0"{hidden}><samp>{escape(text)}</samp></pre>'


def scrolling(table: str) -> str:
    """A wide table scrolls, by keyboard too."""
    rows = table.removeprefix("<table>")
    return f'<div class="scroll" tabindex="0"><table class="data">{rows}</div>'


def control(name: str, settings: str, step: int | None = None) -> str:
    """`step` is the place of its settings in the page's program, which a reader's run follows."""
    data = f'data-control="{name}" data-settings="{escape(settings)}"'
    place = "" if step is None else f' data-settings-step="{step}"'
    return f'<div class="control needs-js" {data}{place}></div>'


def buttons(*labels: str) -> str:
    """Those that do not apply yet are hidden."""
    row = "".join(
        f'<button type="button" data-action="{label.split()[0].lower()}"'
        f"{' hidden' * (label in LATER)}>{label}</button>"
        for label in labels
    )
    return f'<div class="controls needs-js">{row}<span role="status"></span></div>'


def code_block(
    code: str,
    printed: str = "",
    *,
    runnable: bool = False,
    output_first: bool = False,
    attributes: str = "",
    highlighted: str = "",
) -> str:
    """`highlighted` is the code's HTML, if the Markdown renderer has made it already."""
    row = buttons("Run", "Edit", "Copy", *LATER) if runnable else buttons("Copy")
    shown = highlighted or listing(code)
    parts = [shown + row, output(printed) if printed or runnable else ""]
    flags = " data-runnable" * runnable + attributes
    body = "".join(reversed(parts) if output_first else parts)
    return f'<div class="block" data-language="python"{flags}>{body}</div>'


def exercise(name: str, starter: str) -> str:
    """The listing shows until the text area over it has focus, and in print."""
    return (
        f'<div class="block" data-exercise="{name}">{listing(starter)}'
        f'<textarea class="needs-js" aria-label="Your Python code" rows="{starter.count(chr(10))}" '
        'wrap="off" spellcheck="false" autocapitalize="off" autocomplete="off">'
        f"{escape(starter.rstrip())}</textarea>"
        f"{buttons('Check', 'Run', 'Copy', *LATER)}{output('')}"
        '<div class="verdict needs-js" aria-live="polite"></div></div>'
    )


def question(name: str, fields: list[dict[str, Any]]) -> str:
    return (
        f'<form class="answers" data-question="{name}" data-fields="{escape(json.dumps(fields))}">'
        f"{''.join(map(_field, fields))}"
        '<div class="controls needs-js"><button data-action="check">Check</button>'
        '<span role="status"></span></div>'
        '<div class="verdict needs-js" aria-live="polite"></div></form>'
    )


def written(anchor: str) -> str:
    """The box of a question that asks for an argument."""
    return (
        f'<div class="answers" data-written="{anchor}"><label class="needs-js">Your answer'
        '<textarea rows="4" maxlength="20000"></textarea></label><div class="controls needs-js">'
        "<small>It is saved with your work. A person reads it, so there is no Check.</small>"
        "</div></div>"
    )


def _field(field: dict[str, Any]) -> str:
    label = escape(field["label"])
    if "number" in field:
        return (
            f'<label class="field">{label} <input name="{label}" '
            f'data-answer="{field["number"]!r}" autocomplete="off" maxlength="60"></label>'
        )
    kind = "radio" if sum(field["options"].values()) == 1 else "checkbox"
    options = "".join(
        f'<label><input type="{kind}" name="{label}" value="{escape(option)}"'
        f"{' data-right' * right}> {escape(option)}</label>"
        for option, right in field["options"].items()
    )
    return f'<fieldset class="field"><legend>{label}</legend>{options}</fieldset>'
