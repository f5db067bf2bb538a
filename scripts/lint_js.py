"""Check the JavaScript with Biome and strict TypeScript, at the versions in package.json."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from perceptron_course.site.release import vendor
from perceptron_course.site.release.vendor import ROOT

TOOLS = ("@biomejs/biome", "typescript")
# These predate the checks. Take a file off the list when you rewrite it.
EXEMPT = {"docs/assets/shared/numbers.js"}


def scripts_in(places: list[Path]) -> list[str]:
    found = (file for place in places for file in [place, *place.rglob("*")])
    names = {
        file.resolve().relative_to(ROOT).as_posix()
        for file in found
        if file.suffix in (".js", ".mjs")
    }
    return sorted(names - EXEMPT)


def biome_passes(modules: Path, files: list[str], fix: bool) -> bool:
    command = ["node", str(modules / "@biomejs/biome/bin/biome"), "check", "--error-on-warnings"]
    return subprocess.run([*command, *["--write"] * fix, *files], cwd=ROOT).returncode == 0


def types_pass(modules: Path, files: list[str]) -> bool:
    project = {
        "extends": str(ROOT / "tsconfig.json"),
        "compilerOptions": {"paths": {"*": [f"{modules}/@types/*", f"{modules}/*"]}},
        "include": [],
        "files": [str(ROOT / file) for file in files],
    }
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "tsconfig.json").write_text(json.dumps(project))
        command = ["node", str(modules / "typescript/bin/tsc"), "--pretty", "false", "-p", scratch]
        result = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8")
    # tsc follows imports, so it also reports on scripts that it was not asked about.
    others = tuple({*scripts_in([ROOT / "docs"]), *EXEMPT} - set(files))
    reports = re.findall(r"^\S.*\n(?: .*\n)*", result.stdout, re.MULTILINE)
    faults = [report for report in reports if not report.startswith(others)]
    print("".join(faults) or f"tsc checked {len(files)} files.")
    return not faults and (result.returncode == 0 or bool(reports))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("places", nargs="*", type=Path, default=[ROOT / "docs", ROOT / "tests"])
    parser.add_argument("--fix", action="store_true", help="format, and apply Biome's safe fixes")
    arguments = parser.parse_args()
    if not (files := scripts_in(arguments.places)):
        parser.error("there is no JavaScript to check there")
    pins = vendor.pinned("dependencies") | {n: vendor.pinned("devDependencies")[n] for n in TOOLS}
    if not (modules := vendor.npm_packages(tuple(pins.items()))):
        sys.exit("Could not install Biome and TypeScript. They need npm and, once, a network.")
    typed = [file for file in files if not file.startswith("tests/")]
    passes = [biome_passes(modules, files, arguments.fix), not typed or types_pass(modules, typed)]
    sys.exit(not all(passes))


if __name__ == "__main__":
    main()
