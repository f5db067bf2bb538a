"""A perceptron small enough to read: start with `model.py`, then `training.py`.

This import loads NumPy only. `perceptron_core.plots` adds Matplotlib, and
`perceptron_core.geometry` adds SciPy.
"""

from .datasets import blobs, gate, ring, simulated_market
from .model import Perceptron
from .real import load
from .run import Epoch, Run, Update
from .tables import Table, confusion_table
from .training import train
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
