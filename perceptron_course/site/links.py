"""Check links and anchors in the finished HTML, where raw tags and the notebook count too."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

LINK = re.compile(r"""<(?:a|img|link|script)\s(?:[^>]*?\s)?(?:href|src)=["']?([^"'\s>]*)""")
ID = re.compile(r"""<[^>]*\sid=["']([^"']+)""")


def problems(
    pages: Mapping[str, str], site: Path, unsure: Collection[str] = ()
) -> Iterator[tuple[str, str, str]]:
    """For pages given as `{path in the site: HTML}`, each fault's page, text and message.

    Links to the anchors of the `unsure` pages are not checked.
    """
    ids = {path: Counter(ID.findall(html)) for path, html in pages.items()}
    for path, html in pages.items():
        for anchor, count in ids[path].items():
            if count > 1 and not anchor.startswith("__"):
                yield path, f"#{anchor}", f"the anchor #{anchor} is defined {count} times."
        for link in dict.fromkeys(map(unescape, LINK.findall(html))):
            url = urlsplit(link)
            if url.scheme or url.netloc:
                continue
            target = (
                posixpath.join(posixpath.dirname(path), unquote(url.path)) if url.path else path
            )
            if (site / target).is_dir():
                target = posixpath.join(target, "index.html")
            target = posixpath.normpath(target)
            # A fragment with `=` holds settings, as in a playground link, and names no element.
            anchor = "" if "=" in url.fragment else unquote(url.fragment)
            if target.startswith(("/", "..")) or not (site / target).is_file():
                yield path, link, f"the link to {link} is dead."
            elif anchor and target in ids.keys() - unsure and anchor not in ids[target]:
                yield path, f"#{anchor}", f"the anchor of {link} does not exist."
