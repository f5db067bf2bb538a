"""Publish to the gh-pages branch: this checkout as `latest`, or the tag in TAG, once only."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from click import ClickException
from mkdocs.config import load_config

from perceptron_course.site.release import edition

from .addresses import vanished
from .branch import Branch, extract, git, remote_commit

ATTEMPTS = 3
MOST_BYTES = 10**9  # GitHub Pages' limit.
REDIRECT = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Redirecting</title>
<script>location.replace("{0}/" + location.search + location.hash)</script>
<noscript><meta http-equiv="refresh" content="0; url={0}/"></noscript>
<a href="{0}/">Go to the course</a>
"""
# Added to the page for a missing address. It goes on only to a page that exists, so it cannot loop.
FIND_THE_PAGE = """\
<script type="module">
  const [root, folder] = {0};
  const address = root + folder + location.pathname.slice(root.length) + location.search;
  if ((await fetch(address, {{ method: "HEAD" }})).ok) location.replace(address + location.hash);
</script>
"""


def tagged_source(tag: str, remote: str, folder: Path) -> Path:
    if tag not in git("tag").splitlines():
        raise ClickException(f"There is no tag {tag} in this clone. Make it, or fetch it.")
    commit = git("rev-parse", f"refs/tags/{tag}^{{commit}}")
    if remote_commit(remote, f"refs/tags/{tag}") not in ("", commit):
        raise ClickException(f"The tag {tag} names one commit here and another on {remote}.")
    source = extract(commit, folder)
    if tag.removeprefix("v") != (version := edition.read(source).version):
        raise ClickException(f"The tag is {tag}, but its CITATION.cff says version {version}.")
    if (source / "constraints.txt").read_text() != Path("constraints.txt").read_text():
        raise ClickException(f"{tag} pins other libraries. Check it out, and publish from there.")
    return source


def build(source: Path, site: Path, home: str = "", **release: object) -> None:
    settings = json.dumps(
        {"INHERIT": "mkdocs.yml", "site_url": home, "extra": {"release": release}}
    )
    # An older tag reads only the variable. The build runs pip and npm, so it gets no token.
    env = os.environ | {"SITE_URL": home, "GH_TOKEN": ""}
    command = [sys.executable, "-m", "mkdocs", "build", "--config-file", "-", "--site-dir", site]
    subprocess.run(
        list(map(str, command)), input=settings, text=True, cwd=source, env=env, check=True
    )


def guard_addresses(old: Path, new: Path) -> None:
    retired = load_config("mkdocs.yml").plugins["course"].config["retired"]
    if lost := vanished(old, new, retired):
        raise ClickException(
            "Links to these published addresses would break. Bring them back or, if you mean to "
            "drop them, add these lines to the list `retired`, under `course` in mkdocs.yml:\n\n"
            + "".join(f"        - {address}\n" for address in lost)
        )


def arrange(files: Path, folder: str, branch: Branch, home: str) -> None:
    """Add what goes beside the built `folder`: shared files, the redirect and the 404 page."""
    (files / folder / edition.SHARED).rename(files / edition.SHARED)
    for path in branch.sizes:
        if path.startswith(f"{edition.SHARED}/"):  # A published version may rely on it.
            (files / path).unlink(missing_ok=True)
    (files / ".nojekyll").touch()
    if folder == "latest" or "latest" not in branch.folders:
        (files / "index.html").write_text(REDIRECT.format(folder))
        # GitHub Pages serves only the 404.html at the root.
        script = FIND_THE_PAGE.format(json.dumps([urlsplit(home).path or "/", f"{folder}/"]))
        missing = (files / folder / "404.html").read_text("utf-8")
        (files / "404.html").write_text(missing.replace("</head>", f"{script}</head>", 1), "utf-8")
    kept = sum(size for path, size in branch.sizes.items() if not path.startswith(f"{folder}/"))
    if kept + sum(file.stat().st_size for file in files.rglob("*")) > MOST_BYTES:
        raise ClickException("The site would pass the 1 GB that GitHub Pages allows.")


def attempt(source: Path, folder: str, remote: str, scratch: Path) -> bool:
    """Build on top of what is published now. False if that changed meanwhile."""
    branch, files = Branch(remote), scratch / "files"
    if folder != "latest" and folder in branch.folders:
        raise ClickException(f"Version {folder} is published already and never changes.")
    project = edition.github_project(Path.cwd(), remote)
    if not (home := edition.home_of(project, load_config("mkdocs.yml").site_url or "")):
        raise ClickException(
            f"The remote {remote} is not on GitHub, so the site's address is not known. Notebooks "
            "and citations need it. Set it in mkdocs.yml, as in site_url: https://example.edu/course/"
        )
    pages = [path.removesuffix("index.html") for path in branch.sizes if "/index.html" in path]
    build(source, files / folder, home=home, folder=folder, archive=pages, project=project)
    if folder in branch.folders:
        guard_addresses(extract(f"{branch.head}:{folder}", scratch / "old"), files / folder)
    arrange(files, folder, branch, home)
    return branch.push(files, replacing=folder, message=f"Publish {folder}")


def publish(tag: str, remote: str, scratch: Path) -> None:
    source = tagged_source(tag, remote, scratch / "tag") if tag else Path.cwd()
    folder = tag.removeprefix("v") or "latest"
    for number in range(ATTEMPTS):  # A tag and main are often pushed together, and race.
        if attempt(source, folder, remote, scratch / str(number)):
            print(f"Published {folder} to the gh-pages branch of {remote}.")
            return
    raise ClickException("Others kept pushing to gh-pages. Try again.")


def main() -> None:
    tag, remote = os.environ.get("TAG", ""), os.environ.get("REMOTE") or "origin"
    with tempfile.TemporaryDirectory() as scratch, suppress(subprocess.CalledProcessError):
        try:
            return publish(tag, remote, Path(scratch))
        except ClickException as refusal:
            refusal.show()
    sys.exit("Nothing was published. The cause is above.")


if __name__ == "__main__":
    main()
