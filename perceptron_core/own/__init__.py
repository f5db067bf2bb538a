"""From a table of your own to a tested perceptron, for the workbench and the "Your data" page."""

from .analysis import Split, split
from .examples import Examples, choose
from .messages import TableError
from .reading import read_table
from .sheet import Sheet

__all__ = ["Examples", "Sheet", "Split", "TableError", "choose", "read_table", "split"]
