"""Fit a Matplotlib SVG into a page: unique ids, themed colours, no date and no global style."""

import re
from html import escape

SCREEN_PIXELS_PER_POINT = 1.55


def inline(svg: str, name: str, description: str) -> str:
    """`name` prefixes the ids. Each colour becomes a CSS variable that dark mode can override."""
    opening = re.search(r'<svg[^>]*viewBox="0 0 ([\d.]+) ([\d.]+)"[^>]*>', svg)
    assert opening
    body = re.sub(r"<(metadata|style)\b.*?</\1>|<!--.*?-->", "", svg[opening.end() :], flags=re.S)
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

    body = re.sub(r">\s+<", "><", re.sub(r"<[^>]+>", tidy, body)).strip()
    width, height = (round(float(side) * SCREEN_PIXELS_PER_POINT) for side in opening.groups())
    return (
        f'<svg class="plot" role="img" aria-label="{escape(description)}" width="{width}" '
        f'height="{height}" viewBox="0 0 {opening[1]} {opening[2]}">{body}'
    )
