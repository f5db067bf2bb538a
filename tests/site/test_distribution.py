"""Installing without a clone, and publishing."""

import hashlib
import io
import re
import shutil
import site as python_site
import sys
import venv

import pytest
from pypdf import PdfReader

from _hooks.release import edition
from support import HOME, LESSONS, ROOT, Server, build, call, fence, small_course, succeed

GIT = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid")


def commit(folder):
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
        succeed(*GIT, *arguments, cwd=folder)


def digests(folder):
    files = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {path.relative_to(folder): hashlib.sha256(path.read_bytes()).digest() for path in files}


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_install_builds_the_same_site_outside_the_checkout(site, tmp_path, route):
    source = tmp_path / "source"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".git", ".venv", "site", ".*cache"))
    commit(source)
    venv.create(tmp_path / "env")
    tools = tmp_path / "env/bin"
    pip = [sys.executable, "-m", "pip", "--python", str(tools / "python"), "install", "--no-deps"]
    if route == "wheel":
        succeed(sys.executable, "-m", "pip", "wheel", "--no-deps", str(source), cwd=tmp_path)
        succeed(*pip, f"{next(tmp_path.glob('*.whl'))}[site]", cwd=tmp_path)
    else:
        succeed(*pip, f"perceptron-core[site] @ git+file://localhost{source}", cwd=tmp_path)
    shutil.rmtree(source)
    # Borrow the dependencies. The .pth file there that leads to the checkout stays unread.
    (libraries,) = tmp_path.glob("env/lib/*/site-packages")
    (libraries / "borrowed.pth").write_text(python_site.getsitepackages()[0])

    templates = {"JUPYTER_PATH": f"{sys.prefix}/share/jupyter"}

    succeed(tools / "perceptron-course", "my course", "--no-serve", cwd=tmp_path)
    succeed(tools / "python", "-m", "mkdocs", "build", cwd=tmp_path / "my course", **templates)
    ours, theirs = digests(site), digests(tmp_path / "my course/site")
    assert [path for path in ours | theirs if ours.get(path) != theirs.get(path)] == []


def test_the_site_holds_no_local_path(site):
    places = [str(place).encode() for place in (site.parent, ROOT, sys.prefix)]
    files = [path for path in site.rglob("*") if path.is_file()]
    assert [path for path in files if any(place in path.read_bytes() for place in places)] == []


def test_the_command_serves_an_existing_copy_and_refuses_other_folders(tmp_path):
    command = shutil.which("perceptron-course", path=f"{sys.prefix}/bin")
    copy = small_course(tmp_path / "copy", {"index.md": "# My own edit"})
    before = digests(copy / "docs")
    with Server(tmp_path, [command, "copy", "--port"]) as server:
        server.wait_for("", "My own edit")
    assert before.items() <= digests(copy / "docs").items()

    (tmp_path / "other").mkdir()
    (tmp_path / "other/mkdocs.yml").write_text("mine")
    for target, message in (("other", "not empty"), ("other/mkdocs.yml", "cannot use")):
        result = call(command, target, "--no-serve", cwd=tmp_path)
        assert result.returncode != 0
        assert message in result.stdout
    assert [path.read_text() for path in (tmp_path / "other").iterdir()] == ["mine"]


def test_publishing_keeps_a_tagged_version_untouched(tmp_path, browser_tools):
    version = edition.read(ROOT).version
    lesson = "# One\n" + fence("print('first edition')")
    folder = small_course(
        tmp_path / "a", {"lessons/one.md": lesson, "cite.md": "<!-- citations -->"}
    )
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    shutil.copy(ROOT / "Makefile", folder)
    commit(folder)
    succeed("git", "init", "-q", "--bare", "pages.git", cwd=tmp_path)
    succeed("git", "remote", "add", "origin", str(tmp_path / "pages.git"), cwd=folder)
    for setting in GIT[2::2]:
        succeed("git", "config", *setting.split("="), cwd=folder)

    def publish(*settings):
        installed = ["--old-file=.venv/publish.stamp", f"BIN={sys.prefix}/bin", "CONSTRAINTS="]
        return call("make", "publish", *installed, *settings, cwd=folder)

    def published(command, path):
        return succeed("git", command, f"gh-pages:{path}", cwd=tmp_path / "pages.git")

    for settings in ([], [f"TAG=v{version}"]):
        result = publish(*settings)
        assert result.returncode == 0, result.stdout
    assert "no permanent copy" in published("show", "latest/cite/index.html")
    tagged = published("rev-parse", version)
    (folder / "docs/lessons/one.md").write_text(lesson.replace("first", "second"))
    assert "published already" in publish(f"TAG=v{version}").stdout
    assert "CITATION.cff says" in publish("TAG=v99.0").stdout
    assert publish().returncode == 0

    assert published("rev-parse", version) == tagged
    page = published("show", "latest/lessons/one/index.html")
    assert "second edition" in page
    assert f'rel="canonical" href="{HOME}latest/lessons/one/"' in page
    assert "perceptron-course.pdf" in page
    assert "perceptron-course.pdf" in published("ls-tree", "latest")
    assert f"{HOME}{version}/lessons/one/" in published("show", "latest/cite/index.html")
    assert "latest" in published("show", "index.html")


def test_the_book(site, tmp_path, browser_tools):
    shutil.copytree(site.parent, tmp_path / "a", ignore=shutil.ignore_patterns("site"))
    result = build(tmp_path / "a", COURSE_PDF="1")
    assert result.returncode == 0, result.stdout
    data = (tmp_path / "a/site/perceptron-course.pdf").read_bytes()
    assert b"file:" not in data
    book = PdfReader(io.BytesIO(data))
    pages = [" ".join(page.extract_text().split()) for page in book.pages]
    assert not any(page.images for page in book.pages), "figures must be vectors"
    assert not re.search(r"Run Stop|Download|\\mathbf", " ".join(pages))

    def listed(title):
        return int(re.search(rf"{title} ?(\d+)", " ".join(pages[1:4]))[1])

    for lesson in LESSONS:
        text = (ROOT / f"docs/lessons/{lesson}.md").read_text("utf-8")
        title = re.search("^# (.*)", text, re.MULTILINE)[1]
        assert re.match(rf"[\d ]*Lesson \d {title}", pages[listed(title) - 1])
    with_solution = [n for n, text in enumerate(pages, 1) if "prediction = int(w @ x" in text]
    assert min(with_solution) >= listed("Hints and solutions")
