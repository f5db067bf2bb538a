"""Run actionlint: the one on PATH, or else conda-forge's, installed into .venv."""

import shutil
import subprocess
import sys
from pathlib import Path

VERSION = "1.7.12"
INSTALLERS = ("micromamba", "mamba", "conda")  # GitHub's runners have conda.


def actionlint() -> str:
    prefix = Path(sys.prefix, f"actionlint-{VERSION}")
    if found := shutil.which("actionlint") or shutil.which(prefix / "bin/actionlint"):
        return str(found)
    if not (installer := next(filter(shutil.which, INSTALLERS), None)):
        sys.exit(f"Install actionlint, or one of {', '.join(INSTALLERS)} to fetch it with.")
    options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
    command = [installer, "create", *options, "--prefix", str(prefix), f"actionlint={VERSION}"]
    subprocess.run(command, check=True)
    return str(prefix / "bin/actionlint")


if __name__ == "__main__":
    sys.exit(subprocess.call([actionlint()]))
