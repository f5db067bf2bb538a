"""From a table of your own to a tested perceptron, for the workbench and the "Your data" page."""

from .analysis import Split, split
from .examples import Examples, choose
from .reading import read_csv
from .sheet import Sheet

__all__ = ["Examples", "Sheet", "Split", "choose", "read_csv", "split"]
