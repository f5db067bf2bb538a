"""The wheel that the site serves, and the notebook cell that installs it.

It holds the two packages and none of the lessons' sources, which contain the solutions.
"""

import base64
import hashlib
import io
import posixpath
import tomllib
import zipfile
from pathlib import Path
from urllib.parse import quote

from packaging.version import Version

from .. import ROOT, bundle
from .edition import SHARED, Edition

CELL = """\
# Installs version {version} of the course's code, and the libraries that it uses.
from importlib.util import find_spec

found = find_spec("perceptron_core")
if not found or "-packages" in str(found.origin):  # A clone of the course keeps its own code.
    if not find_spec("pip"):  # As in an environment made by uv.
        import ensurepip

        ensurepip.bootstrap()
{install}"""
FROM_THE_SITE = '    %pip install --quiet --disable-pip-version-check "{project}[lessons] @ {url}"'
FROM_THE_CELL = """\
    import base64, pathlib, tempfile

    # This notebook's site has no address to install from, so here is its wheel.
    wheel = pathlib.Path(tempfile.mkdtemp(), "{name}")
    wheel.write_bytes(base64.b64decode("{data}"))
    %pip install --quiet --disable-pip-version-check "{{wheel}}[lessons]\""""


def wheel(edition: Edition, root: Path = ROOT) -> tuple[str, bytes]:
    """Its path in the site, and its bytes."""
    settings = tomllib.loads((root / "pyproject.toml").read_text("utf-8-sig"))
    project = settings["project"]
    files = bundle.sources(root)
    needs = [f"Requires-Python: {project['requires-python']}", "Provides-Extra: lessons"]
    needs += [f"Requires-Dist: {name}" for name in project["dependencies"]]
    needs += [
        f'Requires-Dist: {name}; extra == "lessons"'
        for name in project["optional-dependencies"]["lessons"]
    ]
    # pip skips a version that it has, and the code of `latest` changes between versions.
    label = hashlib.sha256(repr((sorted(files.items()), needs)).encode()).hexdigest()[:10]
    version = f"{Version(edition.version).public}+g{label}"
    stem = f"{project['name'].replace('-', '_')}-{version}"
    about = {
        "METADATA": [
            "Metadata-Version: 2.1",
            f"Name: {project['name']}",
            f"Version: {version}",
            *needs,
        ],
        "WHEEL": ["Wheel-Version: 1.0", "Root-Is-Purelib: true", "Tag: py3-none-any"],
        "entry_points.txt": ["[console_scripts]", *map(" = ".join, project["scripts"].items())],
        "LICENSE": (root / "LICENSE").read_text("utf-8-sig").splitlines(),
    }
    for name, lines in about.items():
        files[f"{stem}.dist-info/{name}"] = "".join(f"{line}\n" for line in lines).encode()
    # A published notebook must still install after `latest` has moved on.
    folder = SHARED if edition.publishing else "assets"
    return f"{folder}/{stem}-py3-none-any.whl", _pack(files, f"{stem}.dist-info/RECORD")


def install_cell(edition: Edition, path: str, data: bytes) -> str:
    """The first code cell of a downloaded notebook, in IPython's syntax, for what `wheel` gave."""
    name = posixpath.basename(path)
    if site := edition.home if edition.publishing else edition.served_at:
        project = name.partition("-")[0].replace("_", "-")
        install = FROM_THE_SITE.format(project=project, url=quote(site + path, safe=":/%[]"))
    else:
        install = FROM_THE_CELL.format(name=name, data=base64.b64encode(data).decode())
    return CELL.format(version=edition.version, install=install)


def _pack(files: dict[str, bytes], record: str) -> bytes:
    rows = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in sorted(files.items())]
    listing = "".join([*rows, f"{record},,\n"]).encode()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in [*sorted(files.items()), (record, listing)]:
            entry = zipfile.ZipInfo(name)  # Undated, to be repeatable.
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
