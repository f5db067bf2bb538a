"""The course is an ordinary Material site: its Markdown, hooks, drafts and settings all work."""

import json

import pytest
import yaml
from bs4 import BeautifulSoup
from pages import MATERIAL

from support import build, fence, small_course

HOOK = """
def on_page_markdown(markdown, **_):
    return markdown.replace("TYPED", "7")

def on_page_content(html, **_):
    return html.replace("RENDERED", "by a hook")

def on_page_context(context, page, **_):
    page.content = page.content.replace("LATE", "by a later hook")
"""


def ask(name):
    return f"## Sum {{#question-{name}}}\n" + fence('{"Sum": 2}', f'exec="1" question="{name}"')


PAGES = {
    "index.md": "# Home\n\n<!-- lessons -->\n\n<!-- decks -->\n\n:smile:",
    "material.md": f"# Page\n{MATERIAL}",
    "lessons/réseau.md": f"# Net\n{fence('print(TYPED * 6)')}\nRENDERED, LATE.\n\n{ask('a')}",
    "lessons/draft.md": f"# Unreleased\n\n{ask('b')}",
    "lessons/week 1.md": f"# Week\n\nSee [lesson 9](draft.md#question-b).\n{fence('x = 1')}",
    "slides/draft.md": "---\nslides: ../lessons/draft.md\n---\n# Unreleased",
}


def change_settings(folder, change):
    settings = yaml.safe_load((folder / "mkdocs.yml").read_text("utf-8"))
    change(settings)
    (folder / "mkdocs.yml").write_text(yaml.safe_dump(settings))


def built(folder):
    result = build(folder)
    assert result.returncode == 0, result.stdout
    return folder / "site"


def page(site, path):
    return BeautifulSoup((site / path / "index.html").read_bytes(), "html.parser")


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = small_course(tmp_path_factory.mktemp("ordinary"), PAGES)
    (folder / "hook.py").write_text(HOOK)
    lessons = ["lessons/réseau.md", {"Later": ["lessons/draft.md"]}, "lessons/week 1.md"]
    more = {
        "nav": ["index.md", "material.md", {"Lessons": lessons}],
        "draft_docs": "lessons/draft.md",
        "hooks": ["hook.py"],
        "copyright": "&copy; A <b>College</b>",
    }
    change_settings(folder, lambda settings: settings.update(more))
    return built(folder)


def test_materials_syntax_renders_as_on_a_stock_site(small, tmp_path):
    ours = yaml.safe_load((small.parent / "mkdocs.yml").read_text("utf-8"))
    extensions = [name for name in ours["markdown_extensions"] if name != "pymdownx.emoji"]
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/material.md").write_text(PAGES["material.md"], "utf-8")
    (tmp_path / "LICENSE-LESSONS").write_bytes((small.parent / "LICENSE-LESSONS").read_bytes())
    (tmp_path / "mkdocs.yml").write_text(
        yaml.safe_dump(
            {"site_name": "A", "theme": "material", "markdown_extensions": extensions}
        ).replace(
            "markdown_extensions:\n",
            "markdown_extensions:\n- pymdownx.emoji:\n"
            "    emoji_index: !!python/name:material.extensions.emoji.twemoji\n"
            "    emoji_generator: !!python/name:material.extensions.emoji.to_svg\n",
        )
    )
    stock, course = (page(site, "material").article for site in (built(tmp_path), small))
    table = course.select_one("table.data")
    del table["class"]
    table.parent.unwrap()  # The one difference: a table has a frame in which to scroll.

    def content(article):
        return [" ".join(part.prettify().split()) for part in article.h1.find_next_siblings()]

    assert len(content(stock)) > 15
    assert content(course) == content(stock)


def test_an_emoji_needs_no_other_host(small):
    home = page(small, "").article
    assert "😄" in home.text and not home.select("img[src^=http]")


def test_a_hook_changes_the_code_that_runs_and_the_page(small):
    lesson = page(small, "lessons/réseau")
    assert lesson.samp.text == "42\n"
    assert "by a hook, by a later hook." in lesson.article.text


def test_the_copyright_is_shown(small):
    assert page(small, "").select_one(".md-copyright b").text == "College"


@pytest.mark.parametrize("name", ["réseau", "week 1"])
def test_any_name_has_its_program_and_its_notebook_beside_it(small, name):
    assert {file.name for file in (small / "lessons" / name).iterdir()} == {
        "index.html",
        "program.json",
        f"{name}.ipynb",
    }


def test_a_draft_is_absent_and_the_numbers_stay(small):
    texts = [
        file for file in small.rglob("*") if file.suffix in (".html", ".json", ".ipynb", ".xml")
    ]
    leaks = (b"Unreleased", b"draft/", b"question-b")
    assert [file for file in texts if any(leak in file.read_bytes() for leak in leaks)] == []
    assert [task["id"] for task in json.loads((small / "assets/tasks.json").read_bytes())] == [
        "question-a"
    ]
    week = page(small, "lessons/week 1")
    assert "See lesson 2." in week.article.text
    assert week.select_one(".md-nav--primary .md-nav__link--active").text.strip() == "3. Week"
    assert week.select_one(".md-footer__link--prev")["href"] == "../r%C3%A9seau/"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"extra": {"solutions": False}}, "move `solutions`"),
        ({"plugins": ["markdown-exec", {"course": {"solution": False}}]}, "solution"),
        ({"plugins": ["markdown-exec", {"course": {"solutions": "false"}}]}, "bool"),
    ],
)
def test_a_slip_in_the_settings_never_publishes_the_solutions(tmp_path, change, words):
    folder = small_course(tmp_path, {})
    change_settings(folder, lambda settings: settings.update(change))
    result = build(folder)
    assert result.returncode != 0 and words in result.stdout
