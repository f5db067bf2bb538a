"""A perceptron small enough to read: start with `perceptron.py`.

This import loads NumPy only. Matplotlib loads when `perceptron_core.plots` paints a figure.
"""

from .datasets import blobs, gate, ring, simulated_market
from .perceptron import Perceptron, train
from .real import load
from .run import Epoch, Run, Update
from .tables import Table, confusion_table
from .variants import averaged, pocket

__all__ = [
    "Epoch",
    "Perceptron",
    "Run",
    "Table",
    "Update",
    "averaged",
    "blobs",
    "confusion_table",
    "gate",
    "load",
    "pocket",
    "ring",
    "simulated_market",
    "train",
]
