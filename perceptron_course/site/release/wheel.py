"""The wheel that a downloaded notebook installs.

It holds the code that the browser gets, and none of the lessons' sources, which have the solutions.
"""

import hashlib
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from hatchling.builders.wheel import WheelBuilder
from packaging.version import Version

from .edition import SHARED, Edition

COPIED_FIELDS = ("name", "requires-python", "dependencies", "scripts")


@dataclass
class Wheel:
    """
    Attributes:
        path: Its place in the site.
        data: Its bytes.
        url: Where pip can fetch it, or "" for a site whose address is not known.
        requirement: What to ask pip for, to get exactly this wheel.
        libraries: The requirements in the `lessons` extra.
    """

    path: str
    data: bytes
    url: str
    requirement: str
    libraries: list[str]


def build(edition: Edition, root: Path, files: dict[str, bytes]) -> Wheel:
    """`files` is what the wheel holds, by path. `root` has pyproject.toml and the licence."""
    whole = tomllib.loads((root / "pyproject.toml").read_text("utf-8-sig"))["project"]
    project = {field: whole[field] for field in COPIED_FIELDS}
    # pip skips a version that it has, and the code of `latest` changes between versions.
    label = hashlib.sha256(repr((sorted(files.items()), project)).encode()).hexdigest()[:10]
    project["version"] = f"{Version(edition.version).public}+g{label}"
    packages = sorted({name.partition("/")[0] for name in files})
    settings = {"build": {"ignore-vcs": True, "packages": packages}}
    with tempfile.TemporaryDirectory() as folder:
        for name, content in (files | {"LICENSE": (root / "LICENSE").read_bytes()}).items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        builder = WheelBuilder(folder, config={"project": project, "tool": {"hatch": settings}})
        (file,) = map(Path, builder.build(directory=folder, versions=["standard"]))
        data = file.read_bytes()
    # A published notebook must still install after `latest` has moved on.
    path = f"{SHARED if edition.publishing else 'assets'}/{file.name}"
    site = edition.home if edition.publishing else edition.served_at
    return Wheel(
        path,
        data,
        url=site and quote(site + path, safe=":/%[]"),
        requirement=f"{project['name']}=={project['version']}",
        libraries=whole["optional-dependencies"]["lessons"],
    )
