"""Fit a Matplotlib SVG into a page: unique ids, themed colours, no date and no global style.

Text, dots and lines are sized by the CSS variable `--ink`. figures.css raises it as a figure
shrinks, so that they stay the size of the prose.
"""

import re
from html import escape, unescape
from statistics import fmean

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

EMS_PER_POINT = 0.09  # At full width, text of 10 points is the size of a caption.
HALF_CAPITAL = 0.36  # From the baseline to the middle of a line of text, in ems.
FONT_SIZE = r"(?<=font-size: )([\d.]+)px"
# A line of text that Matplotlib has not anchored, because it is one of several.
LOOSE_LINE = r'<text style="([^"]*)" transform="translate\(([-\d.]+) ([-\d.]+)\)">([^<]*)</text>'


def inline(svg: str, name: str, description: str) -> str:
    """`name` prefixes the ids. Each colour becomes a CSS variable that dark mode can override."""
    opening = re.search(r'<svg[^>]*viewBox="0 0 ([\d.]+) ([\d.]+)"[^>]*>', svg)
    assert opening
    body = re.sub(r"<(metadata|style)\b.*?</\1>|<!--.*?-->", "", svg[opening.end() :], flags=re.S)
    body = re.sub(r">\s+<", "><", body).strip()
    if '<g id="chart">' in body:  # Only `plots` leaves room for larger text.
        body = re.sub(r'<g id="key-\d+"', '<g class="key"', _scalable(body))
    used = dict.fromkeys(re.findall(r'(?:href="|url\()#([^")]+)', body))
    ids = {old: f"{name}-{number}" for number, old in enumerate(used)}

    def tidy(match: re.Match[str]) -> str:
        tag = re.sub(
            r' id="([^"]+)"', lambda m: f' id="{ids[m[1]]}"' if m[1] in ids else "", match[0]
        )
        tag = re.sub(r'(href="|url\()#([^")]+)', lambda m: f"{m[1]}#{ids[m[2]]}", tag)
        tag = re.sub(r"(?<=: )#([0-9a-f]{6})", r"var(--plot-\1, #\1)", tag)
        tag = re.sub(r"font-family: [^;\"]*;? ?", "", tag).replace("xlink:href", "href")
        return " ".join(re.sub(r"(\d\d\.\d\d)\d+", r"\1", tag).split())

    width, height = opening.groups()
    return (
        f'<svg class="plot" role="img" aria-label="{escape(description)}" '
        f'style="max-width: {float(width) * EMS_PER_POINT:.4g}em" viewBox="0 0 {width} {height}">'
    ) + re.sub(r"<[^>]+>", tidy, body)


def _scalable(body: str) -> str:
    """Make text and markers grow about their own anchors, and lines grow thicker."""
    body = re.sub(
        r'<text style="([^"]*)" x="([-\d.]+)" y="([-\d.]+)" transform="rotate\(-?0 [^>]*>'
        r"([^<]*)</text>",
        lambda m: _text(m[1], float(m[2]), [(float(m[3]), m[4])]),
        body,
    )
    body = re.sub(f"(?:{LOOSE_LINE})+", _anchored, body)
    body = re.sub(r'(<path d="[^"]*"[^>]* style=")([^"]*)', _thickened, body)
    return re.sub(r"<path (id=[^>]* style=\")", r"<path \1transform: scale(var(--ink, 1)); ", body)


def _thickened(path: re.Match[str]) -> str:
    style = path[2]
    if "stroke:" in style and "stroke-width" not in style:
        style += "; stroke-width: 1"
    lengths = r"(?:(?<=stroke-width: )|(?<=stroke-dasharray: ))[\d.,]+"
    return path[1] + re.sub(lengths, lambda m: " ".join(map(_ink, m[0].split(","))), style)


def _anchored(match: re.Match[str]) -> str:
    """Matplotlib starts each line where its own font would. Find the point that they share."""
    styles, starts, baselines, lines = zip(*re.findall(LOOSE_LINE, match[0]), strict=True)
    font = FontProperties(
        size=_size(styles[0]), weight="bold" if "font-weight" in styles[0] else "normal"
    )
    widths = [
        text_to_path.get_text_width_height_descent(unescape(t), font, False)[0] for t in lines
    ]
    places = {
        anchor: [float(start) + share * width for start, width in zip(starts, widths, strict=True)]
        for anchor, share in (("middle", 0.5), ("end", 1), ("start", 0))
    }
    anchor = min(places, key=lambda anchor: round(max(places[anchor]) - min(places[anchor]), 2))
    rows = list(zip(map(float, baselines), lines, strict=True))
    return _text(f"{styles[0]}; text-anchor: {anchor}", places[anchor][0], rows)


def _text(style: str, x: float, lines: list[tuple[float, str]]) -> str:
    """Lines with their baselines, placed by ems from the middle of them all."""
    middle = fmean(baseline for baseline, _ in lines) - HALF_CAPITAL * _size(style)
    scaled = re.sub(FONT_SIZE, lambda m: _ink(m[1]), style)
    return "".join(
        f'<text style="{scaled}" x="{x:.2f}" y="{middle:.2f}" '
        f'dy="{(baseline - middle) / _size(style):.2f}em">{line}</text>'
        for baseline, line in lines
    )


def _size(style: str) -> float:
    return float(re.findall(FONT_SIZE, style)[0])


def _ink(length: str) -> str:
    return f"calc({length}px * var(--ink, 1))"
