"""Measure the figures in docs/reference/speed.md. Name parts to run only those."""

import argparse
import os
import platform
from pathlib import Path

from . import building, checking, loading, marking, running, training, your_data

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*")
parser.add_argument("--site", type=Path, help="a built site, for the parts loading and running")
options = parser.parse_args()

PARTS = {
    "training": training.measure,
    "building": building.measure,
    "loading": lambda: loading.measure(options.site),
    "running": lambda: running.measure(options.site),
    "checking": checking.measure,
    "marking": marking.measure,
    "your-data": your_data.measure,
}

print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in options.parts or PARTS:
    for what, result in PARTS[name]():
        print(f"{what}: {result}", flush=True)
