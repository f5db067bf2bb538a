"""The remote's gh-pages branch, changed without touching this clone's files, index or branches."""

import os
import subprocess
import tempfile
from pathlib import Path

PAGES = "refs/heads/gh-pages"


def git(*arguments: str, index: str = "") -> str:
    """With `index`, a scratch folder, Git keeps its index there and leaves line ends alone."""
    options = ["-c", "core.autocrlf=false"] if index else []
    settings = os.environ | ({"GIT_INDEX_FILE": f"{index}/index"} if index else {})
    command = ["git", *options, *arguments]
    return subprocess.check_output(command, env=settings, encoding="utf-8").strip()


def remote_commit(remote: str, ref: str) -> str:
    """The commit of a branch or a tag on the remote, or "" if the remote does not have it."""
    lines = git("ls-remote", remote, ref, f"{ref}^{{}}").splitlines()
    return lines[-1].split()[0] if lines else ""


def extract(tree: str, folder: Path) -> Path:
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as index:
        git(f"--work-tree={folder}", "read-tree", "--reset", "-u", tree, index=index)
    return folder


class Branch:
    """The gh-pages branch, as it was when fetched. `sizes` has each file's bytes, by path."""

    def __init__(self, remote: str) -> None:
        self.remote, self.head = remote, remote_commit(remote, PAGES)
        self.sizes: dict[str, int] = {}
        if self.head:
            git("fetch", "--quiet", "--no-tags", remote, PAGES)
            for line in git("ls-tree", "-rlz", "--full-tree", self.head).split("\0")[:-1]:
                about, _, path = line.partition("\t")
                self.sizes[path] = int(about.split()[-1])
        self.folders = sorted({path.partition("/")[0] for path in self.sizes if "/" in path})

    def push(self, files: Path, replacing: str, message: str) -> bool:
        """Drop one folder and add these files. False if someone else pushed first."""
        with tempfile.TemporaryDirectory() as index:
            inside = f"--work-tree={files}"
            git("read-tree", self.head or "--empty", index=index)
            git(inside, "rm", "-rfq", "--cached", "--ignore-unmatch", replacing, index=index)
            git(inside, "add", "--force", "--ignore-removal", ".", index=index)
            tree = git("write-tree", index=index)
        commit = git("commit-tree", tree, "-m", message, *(["-p", self.head] if self.head else []))
        try:
            git("push", "--quiet", self.remote, f"{commit}:{PAGES}")
        except subprocess.CalledProcessError:
            if remote_commit(self.remote, PAGES) == self.head:
                raise
            return False
        return True
