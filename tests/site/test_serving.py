import json
import re
from urllib.request import urlopen

import nbformat
from mkdocstrings import Inventory

from support import Server, fence, small_course

USES_CORE = "import perceptron_core\nprint('core says', perceptron_core.gate('AND')[1].sum())"
USES_FILE = "import pathlib\nprint(pathlib.Path('note.txt').read_text())"
CLOCK = "import time\nprint('ran at', time.time_ns())"
PAGE = "# Page\n" + fence(USES_CORE) + fence(USES_FILE) + fence(CLOCK)
# An edit to another page, a style or a script must not change these files. Each has this text.
KEPT = {
    "page/": "ran at",
    "lessons/draft/": ">4<",
    "deck/": ">4<",
    "api/": "perceptron_core.gate",
    "refers/": 'href="../api/#perceptron_core.gate"',
    "assets/_mkdocstrings.css": ".doc-",
}


def without_reloader(html):
    return re.sub(r"livereload\(\d+, \d+\)", "", html)


def test_edits_show_fresh_results_or_their_error(tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(USES_CORE)])
    pages = {"page.md": PAGE, "note.txt": "old note", "workbench.ipynb": json.dumps(notebook)}
    pages["lessons/draft.md"] = "# Draft\n\n## Part\n\nIt is {{ 2 + 2 }}."
    pages["deck.md"] = "---\nslides: lessons/draft.md\n---\n# Deck\n\nOn a slide: {{ 2 + 2 }}"
    pages["api.md"] = "# API\n\n::: perceptron_core.gate"
    pages["refers.md"] = "# Refers\n\n[By its other name][perceptron_core.datasets.gate]."
    pages |= {"mine.css": "/* old */", "mine.js": "/* old */"}
    folder = small_course(tmp_path, pages)
    with (folder / "mkdocs.yml").open("a") as settings:
        settings.write("draft_docs: lessons/draft.md\n")

    def edit(path, old, new):
        text = (folder / path).read_text("utf-8")
        assert old in text
        (folder / path).write_text(text.replace(old, new), "utf-8")

    with Server(folder) as server:
        server.wait_for("page/", "core says 1")
        unchanged = {path: server.wait_for(path, text) for path, text in KEPT.items()}

        edit("docs/index.md", "# Home\n", "# Home\n\nWelcome.\n")
        server.wait_for("", "Welcome.")
        for asset in ("mine.css", "mine.js"):
            edit(f"docs/{asset}", "old", "new")
            server.wait_for(asset, "new")
        for path, before in unchanged.items():
            assert without_reloader(server.wait_for(path, KEPT[path])) == without_reloader(before)
        with urlopen(f"{server.url}objects.inv") as response:
            assert "perceptron_core.gate" in Inventory.parse_sphinx(response)
        edit("docs/lessons/draft.md", "2 + 2", "2 + 3")
        server.wait_for("deck/", "is not in lessons/draft.md")
        edit("docs/deck.md", "2 + 2", "2 + 3")
        assert "did not build" not in server.wait_for("deck/", ">5<")

        edit("docs/page.md", "# Page\n", "# Page\n{{ 1 / 0 }}\n")
        assert "page.md, line 2" in server.wait_for("page/", "ZeroDivisionError")
        assert "ZeroDivisionError" not in server.wait_for("", "Home")
        edit("docs/page.md", "{{ 1 / 0 }}", "[link](gone.md)")
        server.wait_for("page/", "gone.md is dead")
        edit("docs/page.md", "[link](gone.md)", "{{ 6 * 7 }}")
        assert "did not build" not in server.wait_for("page/", ">42<")

        edit("docs/note.txt", "old", "new")
        server.wait_for("page/", "new note")

        edit("perceptron_core/datasets.py", "ones == inputs", "ones ===")
        assert "datasets.py" in server.wait_for("page/", "SyntaxError")
        edit("perceptron_core/datasets.py", "ones ===", "ones >= 0 * 12345")
        server.wait_for("page/", "core says 4")
        server.wait_for("workbench/", "core says 4")
        server.wait_for("api/", "12345")
