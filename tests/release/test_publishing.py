"""`make publish`, with a bare repository for GitHub. All but the last two use a stand-in build."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from click import ClickException
from playwright.sync_api import expect, sync_playwright

from perceptron_course.site.release import chromium, edition
from scripts import publish
from support import ROOT, call, cut_off, fence, press, small_course, succeed

VERSION = edition.read(ROOT).version
TAG = f"v{VERSION}"
ADDRESS = "site_url: https://example.edu/course\n"
SETTINGS = f"{ADDRESS}site_name: x\ndocs_dir: pages\nplugins:\n  - course:\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def add_remote(clone):
    succeed("git", "init", "-q", "--bare", "-b", "gh-pages", "../pages.git", cwd=clone)
    succeed("git", "remote", "add", "origin", str(clone.parent / "pages.git"), cwd=clone)


def published(clone):
    shutil.rmtree(web := clone.parent / "web", ignore_errors=True)
    succeed("git", "clone", "-q", "pages.git", "web", cwd=clone.parent)
    files = (path for path in web.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(web).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def clone(tmp_path, monkeypatch, commit):
    """A tagged repository whose build copies `pages/`."""
    files = {
        "CITATION.cff": (ROOT / "CITATION.cff").read_text("utf-8"),
        "constraints.txt": "a==1",
        "mkdocs.yml": SETTINGS,
        "pages/404.html": "<head></head>",
        "pages/index.html": "tagged",
        "pages/a/index.html": '<article><h2 id="x"></h2><figure id="y"><svg id="z"></svg></figure>',
        "pages/a/a.ipynb": "",
        "pages/shared/python-1": "one",
    }
    write(folder := tmp_path / "clone", files)
    commit(folder, TAG)
    add_remote(folder)
    monkeypatch.chdir(folder)
    monkeypatch.setattr(publish, "build", lambda a, b, **_: shutil.copytree(a / "pages", b))
    return folder


@pytest.fixture
def run(clone, tmp_path_factory):
    return lambda tag="": publish.publish(tag, "origin", tmp_path_factory.mktemp("scratch"))


def test_a_version_is_its_tag_and_never_changes(clone, run, commit):
    write(clone, {"pages/index.html": "later", "pages/b.css": ""})
    commit(clone)
    write(clone, {"pages/index.html": "unsaved\r\n", "pages/shared/python-1": "changed"})
    succeed("git", "config", "core.autocrlf", "true", cwd=clone)
    before = succeed("git", "status", "--porcelain", cwd=clone)
    run(TAG)
    first = published(clone)
    assert first[f"{VERSION}/index.html"] == b"tagged"
    assert f"{VERSION}/b.css" not in first
    assert f'"{VERSION}/"' in first.pop("index.html").decode()
    run()
    (clone / "pages/b.css").rename(clone / "b.css")
    (clone / "pages/shared/python-1").rename(clone / "pages/shared/python-2")
    run()
    (clone / "b.css").rename(clone / "pages/b.css")
    (clone / "pages/shared/python-2").rename(clone / "pages/shared/python-1")

    now = published(clone)
    assert f'"{VERSION}/"' in first.pop("404.html").decode()
    assert first.items() <= now.items()
    assert now["latest/index.html"] == b"unsaved\r\n"
    assert "latest/b.css" not in now
    assert [path for path in sorted(now) if "python" in path] == [
        "shared/python-1",
        "shared/python-2",
    ]
    assert b'"latest/"' in now["index.html"]
    assert b'"latest/"' in now["404.html"]
    assert succeed("git", "status", "--porcelain", cwd=clone) == before
    with pytest.raises(ClickException, match="published already"):
        run(TAG)


def test_a_doubtful_tag_is_refused(clone, run, commit):
    def refused(tag, message):
        with pytest.raises(ClickException, match=message):
            run(tag)

    refused("v99", "no tag v99")
    succeed("git", "push", "-q", "origin", TAG, cwd=clone)
    write(clone, {"constraints.txt": "a==2"})
    refused(TAG, "pins other libraries")
    commit(clone, "v99")
    refused("v99", f"says version {VERSION}")
    succeed("git", "tag", "--force", TAG, cwd=clone)
    refused(TAG, "one commit here and another")
    assert succeed("git", "ls-remote", "--heads", "origin", cwd=clone) == ""


def test_publishing_needs_an_address_and_a_tag_gets_the_present_one(
    clone, run, commit, monkeypatch
):
    write(clone, {"mkdocs.yml": SETTINGS.removeprefix(ADDRESS)})
    commit(clone, "--force", TAG)
    for tag in ("", TAG):
        with pytest.raises(ClickException, match="site_url"):
            run(tag)
    assert succeed("git", "ls-remote", "--heads", "origin", cwd=clone) == ""
    write(clone, {"mkdocs.yml": SETTINGS})
    plain, homes = publish.build, []
    monkeypatch.setattr(publish, "build", lambda a, b, home, **_: homes.append(home) or plain(a, b))
    run(TAG)
    assert homes == ["https://example.edu/course/"]
    assert b'"/course/"' in published(clone)["404.html"]


def test_an_address_vanishes_only_on_purpose(clone, run):
    def refusal():
        with pytest.raises(ClickException) as caught:
            run()
        return caught.value.message.partition("\n\n")[2]

    run()
    before = published(clone)
    write(clone, {"pages/a/index.html": '<p id="x">'})
    (clone / "pages/a/a.ipynb").unlink()
    assert yaml.safe_load(refusal()) == ["/a/#y", "/a/a.ipynb"]
    shutil.rmtree(clone / "pages/a")
    advice = refusal()
    assert yaml.safe_load(advice) == ["/a/"]
    assert published(clone) == before
    write(clone, {"mkdocs.yml": f"{SETTINGS}      retired:\n{advice}"})
    run()
    assert "latest/a/index.html" not in published(clone)


def test_two_publishers_race_and_both_win(clone, run, monkeypatch):
    plain, archives = publish.build, []

    def overtaken(source, site, folder, archive, **_):
        plain(source, site)
        archives.append(archive)
        if len(archives) == 1:
            run(TAG)

    monkeypatch.setattr(publish, "build", overtaken)
    run()
    assert {"latest/index.html", f"{VERSION}/index.html"} <= set(published(clone))
    assert archives[-1] == [f"{VERSION}/a/", f"{VERSION}/"]


def test_a_site_too_large_for_pages_is_refused(clone, run, monkeypatch):
    monkeypatch.setattr(publish, "MOST_BYTES", 150_000)
    write(clone, {"pages/big": "x" * 100_000})
    run()
    run()
    (clone / "pages/big").rename(clone / "pages/shared/big")
    run()
    write(clone, {"pages/big": "x" * 100_000})
    with pytest.raises(ClickException, match="1 GB"):
        run()


@pytest.mark.parametrize("has_pages", ["true", "false"])
def test_the_workflow_asks_for_a_pages_build(tmp_path, has_pages):
    workflow = yaml.safe_load((ROOT / ".github/workflows/course.yml").read_text("utf-8"))
    job = workflow["jobs"]["publish"]
    assert job["permissions"]["pages"] == "write"
    assert "needs" not in job, "An adapted course must not wait for tests of the original one."
    write(tmp_path, {"gh": f'#!/bin/sh\necho "$*" >> calls; echo {has_pages}'})
    (tmp_path / "gh").chmod(0o755)
    path = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    output = succeed("bash", "-ec", job["steps"][-1]["run"], cwd=tmp_path, PATH=path)
    asked = "api --method POST repos/Someone/fork/pages/builds" in (tmp_path / "calls").read_text()
    assert (asked, "Settings > Pages" in output) == (has_pages == "true", has_pages == "false")


def test_the_workflow_runs_by_hand_and_never_installs_while_it_holds_the_token(tmp_path):
    workflow = yaml.safe_load((ROOT / ".github/workflows/course.yml").read_text("utf-8"))
    assert "workflow_dispatch" in workflow[True]  # YAML reads the key `on` as true.
    write(tmp_path, {"pyproject.toml": "", "constraints.txt": ""})  # Nothing is installed here.
    shutil.copy(ROOT / "Makefile", tmp_path)
    plans = {True: "", False: ""}
    for step in workflow["jobs"]["publish"]["steps"]:
        for command in re.findall(r"(?m)^ *(make .*)", step.get("run", "")):
            plan = succeed(*command.split(), "--dry-run", cwd=tmp_path)
            plans["GH_TOKEN" in step.get("env", {})] += plan
    assert plans[True].count("scripts.publish") == plans[False].count("pip install") == 2
    assert "pip" not in plans[True]


def test_a_missing_library_stops_publishing(tmp_path, monkeypatch, capfd):
    folder = small_course(tmp_path / "clone", {})
    for name, value in cut_off(tmp_path / "cache").items():
        monkeypatch.setenv(name, value)
    with pytest.raises(subprocess.CalledProcessError):
        publish.build(folder, tmp_path / "site", folder="latest")
    assert "Cannot publish without the npm packages" in capfd.readouterr().err


def test_a_real_version_runs_its_own_core_on_the_shared_python(
    tmp_path, commit, web, browser_tools
):
    lesson = "# One\n\n$\\boxed{x}$\n"
    lesson += fence("from perceptron_core.mark import MARK\n\nprint(MARK * 2)")
    pages = {"lessons/one.md": lesson, "cite.md": "# Citing\n\n<!-- citations -->"}
    folder = small_course(tmp_path / "clone", pages)
    write(folder, {"perceptron_core/mark.py": "MARK = 'tagged'"})
    commit(folder, TAG)
    write(folder, {"perceptron_core/mark.py": "MARK = 'edited'"})
    add_remote(folder)
    installed = ["--old-file=.venv/publish.stamp", f"BIN={Path(sys.executable).parent}"]
    result = call("make", "publish", f"TAG={TAG}", *installed, cwd=folder, SITE_URL=web)
    assert result.returncode == 0, result.stdout

    files = published(folder)
    assert b"taggedtagged" in files[f"{VERSION}/lessons/one/index.html"]
    assert f"{web}{VERSION}/lessons/one/".encode() in files[f"{VERSION}/cite/index.html"]
    assert files[f"{VERSION}/{edition.read(ROOT).book}"].startswith(b"%PDF")
    large = [path for path in files if path.endswith((".wasm", ".whl", ".zip.gz", ".zip"))]
    large = [path for path in large if not path.endswith("/course.zip.gz")]  # Its own core.
    assert len(large) >= 4 and {path.partition("/")[0] for path in large} == {"shared"}
    (wheel,) = (path for path in large if "perceptron" in path)
    assert (web + wheel.replace("+", "%2B")).encode() in files[f"{VERSION}/lessons/one/one.ipynb"]
    with sync_playwright() as playwright, chromium.launch(playwright) as browser:
        page = browser.new_page()
        page.goto(web)
        page.wait_for_url(f"{web}{VERSION}/")
        page.goto(f"{web}{VERSION}/lessons/one/")
        # Chromium draws no box for math-core's MathML unless the style sheet does.
        expect(page.locator("menclose")).to_have_css("border-top-style", "solid")
        press(page, "Run")
        expect(page.locator(".block [role=status]")).to_contain_text("Finished", timeout=90_000)
