"""Give a build's scripts and data addresses of their own, so that no page runs another's code.

A host or a browser may keep any file for a while, and an open page downloads some files late. So
pages load a copy of `assets` whose name has the hash of its contents. Scripts find each other, the
worker and the data by relative addresses, which stay inside that copy.
"""

import hashlib
import re
from pathlib import Path

from mkdocs.utils import write_file

GENERATED = ("assets/course.zip.gz", "assets/tasks.json")
TAG = re.compile(r"""(<(?:script|link)\b[^>]*?\s(?:src|href)=["'](?:[^"':]*/)?)assets/([^"'?#]+)""")


def apply(site: Path, docs: Path) -> None:
    """Call this on the finished site. Each page's program.json keeps its path, inside the copy."""
    ours = [path.relative_to(docs).as_posix() for path in docs.glob("assets/**/*")]
    programs = [path.relative_to(site).as_posix() for path in site.rglob("program.json")]
    # A build with --dirty still has its earlier copies.
    programs = [path for path in programs if not re.match(r"assets-[0-9a-f]{12}/", path)]
    files = {
        path.removeprefix("assets/"): (site / path).read_bytes()
        for path in sorted([*ours, *programs, *GENERATED])
        if (site / path).is_file()
    }
    hashes = [(path, hashlib.sha256(content).digest()) for path, content in files.items()]
    folder = f"assets-{hashlib.sha256(repr(hashes).encode()).hexdigest()[:12]}"

    def moved(tag: re.Match[str]) -> str:
        return f"{tag[1]}{folder}/{tag[2]}" if tag[2] in files else tag[0]

    for page in site.rglob("*.html"):
        html = page.read_bytes().decode(errors="surrogateescape")
        page.write_bytes(TAG.sub(moved, html).encode(errors="surrogateescape"))
    for path, content in files.items():
        write_file(content, str(site / folder / path))
