"""Publish to the gh-pages branch: this checkout as `latest`, or the tag in TAG, once only."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from click import ClickException
from mkdocs.utils.yaml import yaml_load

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


def build(source: Path, site: Path, **release: object) -> None:
    settings = json.dumps({"INHERIT": "mkdocs.yml", "extra": {"release": release}})
    command = [sys.executable, "-m", "mkdocs", "build", "--config-file", "-", "--site-dir", site]
    subprocess.run(list(map(str, command)), input=settings, text=True, cwd=source, check=True)


def guard_addresses(old: Path, new: Path) -> None:
    with Path("mkdocs.yml").open("rb") as file:
        retired = (yaml_load(file).get("extra") or {}).get("retired") or []
    if not (isinstance(retired, list) and all(isinstance(entry, str) for entry in retired)):
        raise ClickException("In mkdocs.yml, `retired` must be a list of addresses.")
    if lost := vanished(old, new, retired):
        raise ClickException(
            "Links to these published addresses would break. Bring them back or, if you mean to "
            "drop them, add them to mkdocs.yml:\n\nextra:\n  retired:\n"
            + "".join(f"    - {address}\n" for address in lost)
        )


def arrange(files: Path, folder: str, branch: Branch) -> None:
    """Around the built `folder`, lay out what else the branch gains."""
    (files / folder / edition.SHARED).rename(files / edition.SHARED)
    for path in branch.sizes:
        if path.startswith(f"{edition.SHARED}/"):  # A published version may rely on it.
            (files / path).unlink(missing_ok=True)
    (files / ".nojekyll").touch()
    if "latest" not in branch.folders:
        (files / "index.html").write_text(REDIRECT.format(folder))
    versions = sorted({folder, *branch.folders} - {edition.SHARED}, reverse=True)
    listed = [{"version": version, "title": version, "aliases": []} for version in versions]
    (files / "versions.json").write_text(json.dumps(listed, indent=2))
    kept = sum(size for path, size in branch.sizes.items() if not path.startswith(f"{folder}/"))
    if kept + sum(file.stat().st_size for file in files.rglob("*")) > MOST_BYTES:
        raise ClickException("The site would pass the 1 GB that GitHub Pages allows.")


def attempt(source: Path, folder: str, remote: str, scratch: Path) -> bool:
    """Build on top of what is published now. False if that changed meanwhile."""
    branch, files = Branch(remote), scratch / "files"
    if folder != "latest" and folder in branch.folders:
        raise ClickException(f"Version {folder} is published already and never changes.")
    project = edition.github_project(Path.cwd(), remote)
    pages = [path.removesuffix("index.html") for path in branch.sizes if "/index.html" in path]
    build(source, files / folder, folder=folder, archive=pages, project=project)
    if folder in branch.folders:
        guard_addresses(extract(f"{branch.head}:{folder}", scratch / "old"), files / folder)
    arrange(files, folder, branch)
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
