"""When Python is downloaded, how much of it, and that a page runs only its own build's code."""

import gzip
import io
import shutil
import zipfile

import pytest
from editing import write
from playwright.sync_api import expect

from perceptron_course.site import fingerprint
from support import Host, build, fence, press, small_course

FILLER = "\n\nA paragraph." * 80
CODE = "from perceptron_core import gate, plots, train\nprint(train(*gate('AND')).mistakes)"
PAGES = {"page.md": f"# Page\n{fence(CODE)}", "long.md": f"# Long{FILLER}\n{fence(CODE)}{FILLER}"}
PAGES["deck.md"] = "---\nslides: page.md\n---\n\n# Deck\n"
UNUSED_MODULES = """
import inspect, tomllib, xml.etree.ElementTree as xml
import numpy as np
print(tomllib.loads("a = 1"), xml.fromstring("<a>b</a>").text, "é".encode("mac_roman"))
print(np.polynomial.Polynomial([1, 2])(3), np.fft.fft([1, 1]).real)
print(inspect.getsource(tomllib.loads).startswith("def loads("), np.polynomial.__doc__ is not None)
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory, browser_tools):
    folder = small_course(tmp_path_factory.mktemp("loading"), PAGES)
    result = build(folder)
    assert result.returncode == 0, result.stdout
    return folder


@pytest.fixture
def host(course):
    with Host(course / "site") as host:
        yield host


def has_sent(host, name):
    return any(name in path for path in list(host.sent))


def run(page, code=None, ending="Finished."):
    block = page.locator("[data-runnable]")
    if code:
        write(block, code)
    press(block, "Run")
    expect(block.get_by_role("status")).to_contain_text(ending, timeout=120_000)
    return block.locator("samp").text_content()


def test_python_loads_once_code_has_been_on_screen_for_a_moment(visit, host):
    page = visit("long/", save_data=False)
    page.evaluate("""async () => {
      document.querySelector("[data-runnable]").scrollIntoView();
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      scrollTo(0, 0);
    }""")
    page.wait_for_timeout(2000)
    assert not has_sent(host, "pyodide")
    with page.expect_response("**/course.zip.gz"):
        page.locator("[data-runnable]").scroll_into_view_if_needed()


@pytest.mark.parametrize("options", [{"save_data": True}, {"save_data": False, "has_touch": True}])
def test_a_phone_or_a_browser_that_saves_data_waits_for_the_first_run(visit, host, options):
    page = visit("page/", **options)
    page.wait_for_timeout(2000)
    assert not has_sent(host, "pyodide")
    assert run(page) == "10\n"
    with page.expect_request("**/pyodide.mjs"):  # This reader has the files now.
        page.goto(f"{host.url}long/")


def test_each_module_is_sent_once_but_for_the_core(course):
    archives = list(course.glob("site/assets/**/*.zip.gz"))
    assert len(archives) == 4
    for archive in archives:
        names = set(zipfile.ZipFile(io.BytesIO(gzip.decompress(archive.read_bytes()))).namelist())
        assert any(name.endswith(".pyc") for name in names)
        assert not {name for name in names if f"{name}c" in names}
        assert all(name.startswith("perceptron_core/") for name in names if "__pycache__" in name)


def test_modules_that_the_course_does_not_use_come_when_they_are_imported(visit, host):
    page = visit("page/")
    assert "def train(" in run(page, f"{CODE}\nimport inspect\nprint(inspect.getsource(train))")
    assert not has_sent(host, "/rest-")
    host.refused.append("/rest-")
    run(page, UNUSED_MODULES, ending="Could not download rest-")
    host.refused[:] = ["nothing"]
    assert run(page) == "{'a': 1} b b'\\x8e'\n7.0 [2. 0.]\nTrue True\n"


def test_a_page_loads_nothing_of_ours_from_an_address_that_another_build_has(visit, host):
    run(visit("page/"))
    shared = [path.partition("/assets/")[2] for path in host.sent if "/assets/" in path]
    versioned = ("vendor/", "javascripts/", "stylesheets/", "_mkdocstrings.css")
    assert [path for path in shared if not path.startswith(versioned)] == []
    (program,) = (path for path in host.sent if "program.json" in path)
    assert "/assets-" in program


@pytest.mark.parametrize(
    "changed",
    [
        "assets/shared/python/worker.js",
        "assets/course.zip.gz",
        "assets/tasks.json",
        "long/program.json",
    ],
)
def test_a_page_from_before_an_update_asks_for_a_reload(visit, host, course, tmp_path, changed):
    page = visit("page/")
    (old,) = (folder.name for folder in host.site.glob("assets-*"))
    site = shutil.copytree(host.site, tmp_path / "site", ignore=shutil.ignore_patterns(old))
    html = (site / "page/index.html").read_text("utf-8")
    (site / "page/index.html").write_text(html.replace(old, "assets"), "utf-8")
    with (site / changed).open("ab") as file:
        file.write(b"\n")
    fingerprint.apply(site, course / "docs")
    host.site, host.refused[:] = site, ["nothing"]

    run(page, ending="reload the page")
    page.reload()
    assert old not in page.content()
    expect(page.get_by_text("did not load")).to_be_hidden()

    # A browser may still have the old page, and no longer its scripts.
    page.route(page.url, lambda route: route.fulfill(body=html, content_type="text/html"))
    page.reload()
    expect(page.get_by_text("did not load")).to_be_visible()


def test_a_deck_whose_scripts_are_gone_says_so(visit, host):
    expect(visit("deck/").get_by_text("did not load")).to_be_hidden()
    host.refused.append("/assets-")
    expect(visit("deck/").get_by_text("did not load")).to_be_in_viewport()


def test_addresses_without_folders_are_refused(tmp_path):
    folder = small_course(tmp_path, {})
    with (folder / "mkdocs.yml").open("a") as settings:
        settings.write("use_directory_urls: false\n")
    result = build(folder)
    assert result.returncode and "Remove `use_directory_urls: false`" in result.stdout
