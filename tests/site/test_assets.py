"""The folders under docs/assets depend one way: a feature may use only itself and shared/."""

import re

from support import ROOT

ASSETS = ROOT / "docs/assets"
RELATIVE_ADDRESS = re.compile(r"""["'`(](\.\.?/[^"'`)]+\.(?:js|css))\b""")


def test_no_folder_imports_from_another_but_shared():
    imports = [
        (path.relative_to(ASSETS), (path.parent / address).resolve().relative_to(ASSETS))
        for path in ASSETS.glob("*/**/*")
        if path.suffix in (".js", ".css")
        for address in RELATIVE_ADDRESS.findall(path.read_text("utf-8"))
    ]
    assert len(imports) > 50
    assert [(a, b) for a, b in imports if b.parts[0] not in (a.parts[0], "shared")] == []
