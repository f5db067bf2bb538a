"""Measure the figures in docs/reference/speed.md. Name parts to run only those."""

import os
import platform
import sys

from . import building, checking, loading, marking, training, your_data

PARTS = {
    "training": training.measure,
    "building": building.measure,
    "loading": loading.measure,
    "checking": checking.measure,
    "marking": marking.measure,
    "your-data": your_data.measure,
}

print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in sys.argv[1:] or PARTS:
    for what, result in PARTS[name]():
        print(f"{what}: {result}", flush=True)
