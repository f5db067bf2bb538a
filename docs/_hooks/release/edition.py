"""What this build is and where it lives, from CITATION.cff and the repository."""

import os
import platform
import re
import shutil
import subprocess
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml

LIBRARIES = ("NumPy", "SciPy", "Matplotlib", "pandas", "scikit-learn")
LOCAL_REQUIREMENT = "path/to/your/copy/of/the/course[lessons]"
BOOK = "perceptron-course.pdf"


@dataclass
class Edition:
    """
    Attributes:
        citation: The contents of CITATION.cff.
        repository: Its web address, or "" for a copy that is not on GitHub.
        home: The address under which all versions are published, or "".
        publishing: The folder being published, such as `latest` or `1.0.0`; or "".
        archived: Whether this version number has a permanent copy.
        has_book: Whether this build prints the PDF.
    """

    citation: dict[str, Any]
    repository: str
    home: str
    publishing: str
    archived: bool
    has_book: bool

    @property
    def version(self) -> str:
        return self.citation["version"]

    @property
    def released(self) -> date:
        return date.fromisoformat(self.citation["date-released"])

    @property
    def authors(self) -> list[str]:
        """An organisation's name, or "Family, Given"."""
        return [
            author.get("name")
            or ", ".join(author[part] for part in ("family-names", "given-names") if part in author)
            for author in self.citation["authors"]
        ]

    @property
    def url(self) -> str:
        """Where this build is read."""
        return self.home and f"{self.home}{self.publishing or 'latest'}/"

    @property
    def cited_url(self) -> str:
        """The permanent copy if there is one."""
        return self.home and f"{self.home}{self.version if self.archived else 'latest'}/"

    @property
    def requirement(self) -> str:
        """What a notebook's reader gives to pip."""
        tag = f"@v{self.version}" if self.publishing == self.version else ""
        from_repository = f"perceptron-core[lessons] @ git+{self.repository}{tag}"
        return from_repository if self.repository else LOCAL_REQUIREMENT

    @cached_property
    def libraries(self) -> str:
        versions = [f"{name} {version(name)}" for name in LIBRARIES]
        return ", ".join([f"Python {platform.python_version()}", *versions])


def read(root: Path) -> Edition:
    # BaseLoader keeps every value as typed: version 1.10 must not become 1.1.
    citation = yaml.load((root / "CITATION.cff").read_text("utf-8-sig"), yaml.BaseLoader)
    slug = os.environ.get("GITHUB_REPOSITORY") or _origin(root)
    home = os.environ.get("SITE_URL", "")
    if slug and not home:
        owner, name = slug.split("/")
        host = f"{owner.lower()}.github.io"
        home = f"https://{host}/{'' if name.lower() == host else name}"
    publishing = os.environ.get("MIKE_DOCS_VERSION", "")
    return Edition(
        citation,
        repository=slug and f"https://github.com/{slug}",
        home=home and home.rstrip("/") + "/",
        publishing=publishing,
        archived=citation["version"] in [publishing, *os.environ.get("COURSE_ARCHIVE", "").split()],
        has_book=bool(publishing or os.environ.get("COURSE_PDF")),
    )


def _origin(root: Path) -> str:
    if not ((root / ".git").exists() and shutil.which("git")):
        return ""
    command = ["git", "remote", "get-url", "origin"]
    remote = subprocess.run(command, cwd=root, capture_output=True, text=True).stdout.strip()
    match = re.search(r"github\.com[:/]([\w.-]+/[\w.-]+?)(\.git)?/?$", remote)
    return match[1] if match else ""
