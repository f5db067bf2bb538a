"""Publish this checkout to the gh-pages branch: as `latest`, or once only as the version in TAG."""

import os
import subprocess
import sys
from pathlib import Path

from _hooks.release import edition

PAGES = "refs/heads/gh-pages"
DRAFT = f"publishing-{os.getpid()}"  # A local gh-pages branch is the owner's, and is left alone.
ATTEMPTS = 3


def git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], text=True)


def mike(*arguments: str, archive: list[str]) -> None:
    tools = Path(sys.executable).parent
    path = f"{tools}{os.pathsep}{os.environ['PATH']}"  # mike looks for mkdocs there.
    settings = os.environ | {"PATH": path, "COURSE_ARCHIVE": " ".join(archive)}
    subprocess.run([tools / "mike", *arguments, "--branch", DRAFT], env=settings, check=True)


def attempt(remote: str, folder: str) -> bool:
    """Build on top of what is published now. False if the push was refused."""
    archive = []
    if git("ls-remote", remote, PAGES):
        git("fetch", remote, f"{PAGES}:refs/heads/{DRAFT}")
        archive = git("ls-tree", "-d", "--name-only", DRAFT).split()
    if folder != "latest" and folder in archive:
        sys.exit(f"Version {folder} is published already and never changes. Tag a new version.")
    mike("deploy", folder, archive=archive)
    if "latest" not in archive:
        mike("set-default", folder, archive=archive)
    return subprocess.run(["git", "push", remote, f"{DRAFT}:{PAGES}"]).returncode == 0


def main() -> None:
    tag, version = os.environ.get("TAG"), edition.read(Path.cwd()).version
    if tag and tag.removeprefix("v") != version:
        sys.exit(f"The tag is {tag}, but CITATION.cff says version {version}. Make them agree.")
    for _ in range(ATTEMPTS):  # A tag and main are often pushed together, and race.
        try:
            if attempt(os.environ.get("REMOTE") or "origin", version if tag else "latest"):
                return
        except subprocess.CalledProcessError:
            break
        finally:
            git("update-ref", "-d", f"refs/heads/{DRAFT}")
    sys.exit("Nothing was published. The cause is above.")


if __name__ == "__main__":
    main()
