"""What this build is and where it lives, from CITATION.cff and the repository."""

import os
import platform
import re
import shutil
import subprocess
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

from . import cff

LIBRARIES = ("NumPy", "SciPy", "Matplotlib", "pandas", "scikit-learn")
# Beside the published versions, for the files that they share. It is only ever added to.
SHARED = "shared"
COLAB = "https://colab.research.google.com/github/{project}/blob/gh-pages/{folder}/"


@dataclass
class Edition(cff.Citation):
    """
    Attributes:
        repository: Its web address, or "" for a copy that is not on GitHub.
        home: The address under which all versions are published, or "".
        publishing: The folder being published, such as `latest` or `1.0.0`; or "".
        archive: The pages that are published already, such as `1.0.0/lessons/x/`.
        has_book: Whether this build prints the PDF.
        served_at: The address of `mkdocs serve`, or "" for any other build.
        versioned: Whether `home` has a folder for each version. If not, this build is at `home`.
        in_colab: The address under which Colab opens this build's notebooks, or "".
    """

    repository: str
    home: str
    publishing: str
    archive: list[str]
    has_book: bool
    served_at: str = ""
    versioned: bool = True
    in_colab: str = ""

    @property
    def slug(self) -> str:
        """The title, for file names and keys."""
        plain = unicodedata.normalize("NFKD", self.title).encode("ascii", "ignore").decode()
        words = re.findall("[a-z0-9]+", plain.lower().replace("'", ""))
        return "-".join(words).removeprefix("the-") or "course"

    @property
    def book(self) -> str:
        return f"{self.slug}.pdf"

    @property
    def url(self) -> str:
        """Where this build is read."""
        folder = f"{self.publishing or 'latest'}/" if self.versioned else ""
        return self.home and self.home + folder

    def is_archived(self, page: str = "") -> bool:
        """Whether this version's permanent copy has the page. It lacks any added since."""
        return self.publishing == self.version or f"{self.version}/{page}" in self.archive

    def cited(self, page: str) -> str:
        """The page's address, in the permanent copy if that has it."""
        copy = f"{self.home}{self.version}/" if self.is_archived(page) else self.url
        return self.home and copy + page

    @cached_property
    def libraries(self) -> str:
        versions = [f"{name} {version(name)}" for name in LIBRARIES]
        return ", ".join([f"Python {platform.python_version()}", *versions])


def read(
    root: Path, extra: Mapping[str, Any] | None = None, served_at: str = "", site_url: str = ""
) -> Edition:
    """`extra` is MkDocs' setting. `make pdf` adds `pdf` to it, and `make publish` `release`."""
    extra = extra or {}
    citation, release = cff.read(root / "CITATION.cff"), extra.get("release", {})
    project = release.get("project") or github_project(root)
    publishing = release.get("folder", "")
    return Edition(
        **vars(citation),
        repository=project and f"https://github.com/{project}",
        home=home_of(project, site_url),
        publishing=publishing,
        archive=release.get("archive", []),
        has_book=bool(publishing or extra.get("pdf")),
        served_at=served_at,
        versioned=bool(publishing or not site_url),
        in_colab=COLAB.format_map(release) if release.get("project") else "",
    )


def home_of(project: str, site_url: str = "") -> str:
    """The course's address: `SITE_URL`, MkDocs' `site_url`, or else that of GitHub Pages."""
    home = os.environ.get("SITE_URL") or site_url
    if project and not home:
        owner, name = project.split("/")
        host = f"{owner.lower()}.github.io"
        home = f"https://{host}/{'' if name.lower() == host else name}"
    return home and home.rstrip("/") + "/"


def github_project(root: Path, remote: str = "origin") -> str:
    """`OWNER/REPOSITORY`, or "" for a copy that is not on GitHub."""
    if project := os.environ.get("GITHUB_REPOSITORY"):
        return project
    if not ((root / ".git").exists() and shutil.which("git")):
        return ""
    command = ["git", "ls-remote", "--get-url", remote]
    address = subprocess.run(command, cwd=root, capture_output=True, text=True).stdout.strip()
    match = re.search(r"github\.com(?::\d+/|[:/])([\w.-]+/[\w.-]+?)(\.git)?/?$", address)
    return match[1] if match else ""
